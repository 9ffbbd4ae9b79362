package ledger

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/ballast-kafka/ballast/services/api/roll"
)

// Each file is a ledger that a release wrote in the midst of its work. Never edit one.
func TestStoredLedgersOpenWhole(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.yaml")
	if len(files) == 0 {
		t.Fatal("no stored ledger was found")
	}
	for _, file := range files {
		var book roll.KafkaRoll
		var stored, rewritten struct{ Ledger map[string]any }
		text, err := os.ReadFile(file)
		if err == nil {
			err = yaml.UnmarshalStrict(text, &book)
		}
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		if !book.Ledger.UnderWay() || book.Ledger.Format > roll.Format {
			t.Errorf("%s has format %d, and no restart under way", file, book.Ledger.Format)
		}
		for r := range All(&book.Ledger) {
			unknown := slices.ContainsFunc(r.Requests, func(q roll.Request) bool { return q.Action == "" || strength(q.Action) < 0 })
			if unknown || r.State.Finished() != (r.FinishedAt != nil) || r.State.UnderWay() && r.StoppedAt == nil {
				t.Errorf("%s: the words of %+v are not understood", file, r)
			}
		}
		Tidy(&book.Ledger)
		again, err := yaml.Marshal(book)
		if err != nil || yaml.Unmarshal(text, &stored) != nil || yaml.Unmarshal(again, &rewritten) != nil {
			t.Fatalf("%s cannot be written back: %v", file, err)
		}
		delete(stored.Ledger, "summary")
		delete(rewritten.Ledger, "summary")
		if !reflect.DeepEqual(stored, rewritten) {
			t.Errorf("%s is written back as\n%s", file, again)
		}
	}
}
