package plugin

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	manifests "github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
)

func TestAdoptChecksFiles(t *testing.T) {
	f, dir := newFixture(t, nil), t.TempDir()
	write := func(name, text string) string {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	clean := manifests.StrimziManifest(t)
	want := f.expect("adopt -f "+write("a.yaml", clean), 0, "Kafka default/events", "3 Kafka pods", "Nothing blocks.")
	if got := f.expect("adopt -f "+write("a.yaml", "\ufeff"+strings.ReplaceAll(clean, "\n", "\r\n")), 0); got != want {
		t.Errorf("as Windows saves it, the file gives\n%s", got)
	}
	write("b.yaml", strings.NewReplacer("events", "other", "name: node", "name: pool", "  kafka:", "  kafkaExporter: {}\n  kafka:").Replace(clean))
	f.expect("adopt -f "+dir, exitBlocked, "Kafka default/other", "spec.kafkaExporter runs", "1 of 2 clusters")
	f.expect("adopt -o json -f "+dir, exitBlocked, `"cluster": "other"`, `"problem": "spec.kafkaExporter`)
	f.expect("adopt -f "+write("c.yaml", manifests.Documents(clean)[1]), exitError, "the files have no Kafka")
	f.expect("adopt -f "+dir+"/missing.yaml", exitError, "missing.yaml")
}

func TestATakeOverNeedsItsClusterNamed(t *testing.T) {
	f := newFixture(t, nil)
	for _, line := range []string{"adopt --start", "adopt --finish", "release", "adopt k --start --finish", "adopt k -f x.yaml"} {
		f.expect(line, exitUsage)
	}
}
