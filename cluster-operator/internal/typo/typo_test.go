package typo

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func TestWhatWasMeant(t *testing.T) {
	schema := SchemaOf[strimzi.UserSpec]()
	for path, want := range map[string]string{
		"quota":                         "spec.quotas",
		"authorisation":                 "spec.authorization",
		"acls":                          "spec.authorization.acls",
		"producer_byte_rate":            "spec.quotas.producerByteRate",
		"authorization.acls[3].hots":    "spec.authorization.acls[].host",
		"authorization.acls[0].name":    "spec.authorization.acls[].resource.name",
		"authentication.tpye":           "spec.authentication.type",
		"owner":                         "",
		strings.Repeat("quotas", 10000): "",
	} {
		if got := schema.Explain(nil, []string{path})[0].Meant; got != want {
			t.Errorf("%.50s: %q, want %q", path, got, want)
		}
	}
}

func TestOneWrongLetterIsANearMiss(t *testing.T) {
	known, random := strings.Fields("cleanup.policy retention.ms retention.bytes segment.ms partitions host"), rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		word := known[random.IntN(len(known))]
		i, letter := random.IntN(len(word)-1), string(rune('a'+random.IntN(26)))
		wrong := []string{word[:i] + word[i+1:], word[:i] + letter + word[i:], word[:i] + letter + word[i+1:], word[:i] + word[i+1:i+2] + word[i:i+1] + word[i+2:]}[random.IntN(4)]
		if got := Nearest(wrong, known); got != word {
			t.Fatalf("%s: %q, want %s", wrong, got, word)
		}
	}
}
