package exporter

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

type sample struct {
	File, Refused string
	Restarts      bool
}

// The scenario TestJavaAgreesWithTheChecks has the real exporter judge the same files.
func samples(t testing.TB) (all []sample) {
	text, err := os.ReadFile("testdata/files.yaml")
	if err == nil {
		err = yaml.UnmarshalStrict(text, &all)
	}
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestCheck(t *testing.T) {
	for _, s := range samples(t) {
		reloadable, err := Check(s.File)
		if (err != nil) != (s.Refused != "") || !strings.Contains(fmt.Sprint(err), s.Refused) || err == nil && reloadable == s.Restarts {
			t.Errorf("%s\ngives %t, %v", s.File, reloadable, err)
		}
	}
}

func FuzzCheck(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.File)
	}
	f.Add(`[^\w-`)
	f.Fuzz(func(t *testing.T, file string) {
		for _, check := range []func(string) (bool, error){Check, checkPattern} {
			if sure, err := check(file); err != nil && (sure || len(err.Error()) > 4<<10) {
				t.Errorf("got %t with %v", sure, err)
			}
		}
	})
}
