package log4j

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// The scenario TestJavaAgreesWithTheChecks has the real Log4j judge the same files.
func samples(t testing.TB) (all []struct{ File, Refused, Warned string }) {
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
	for _, sample := range samples(t) {
		warnings, err := Check(sample.File)
		if (err != nil) != (sample.Refused != "") || !strings.Contains(fmt.Sprint(err), sample.Refused) ||
			err == nil && ((warnings != nil) != (sample.Warned != "") || !strings.Contains(fmt.Sprint(warnings), sample.Warned)) {
			t.Errorf("%s\ngives %v, %q", sample.File, err, warnings)
		}
	}
}

// The verdict is short, and the same each time: one that changed would be written to the status again and again.
func FuzzCheck(f *testing.F) {
	for _, sample := range samples(f) {
		f.Add(sample.File)
	}
	f.Add(strings.Repeat("a.", 5000) + "type=x")
	f.Add("logger.a=INFO\nlogger.a.=x\nlogger.a.name=a")
	f.Fuzz(func(t *testing.T, file string) {
		first := fmt.Sprint(Check(file))
		for range 4 {
			if again := fmt.Sprint(Check(file)); again != first || len(first) > 16<<10 {
				t.Fatalf("first %s, and then %s", first, again)
			}
		}
	})
}
