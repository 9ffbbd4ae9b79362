package pki

import (
	"errors"
	"os"
	"slices"
	"testing"

	"sigs.k8s.io/yaml"
)

// frozenIssuer is a cluster of withIssuer's at one moment: its Secrets, the issuer's CA, and the requests that are open.
type frozenIssuer struct {
	Secrets  map[string]Secret `json:"secrets"`
	Issuer   map[string][]byte `json:"issuer"`
	Requests []string          `json:"requests"`
}

func requestNames(step Step) (all []string) {
	for _, request := range step.Requests {
		all = append(all, request.Name)
	}
	slices.Sort(all)
	return all
}

// Never edit a file: see docs/development.md for adding another.
func TestStoredSecretsOfAnIssuerOpenUnchanged(t *testing.T) {
	for file, restarts := range map[string]int{"issuer-at-rest.yaml": 0, "issuer-renewing.yaml": 1} {
		t.Run(file, func(t *testing.T) {
			var frozen frozenIssuer
			text, err := os.ReadFile("testdata/" + file)
			if err := errors.Join(err, yaml.UnmarshalStrict(text, &frozen)); err != nil {
				t.Fatal(err)
			}
			w := withIssuer(t)
			w.Secrets = frozen.Secrets
			for name := range w.loaded {
				w.loaded[name] = []Secret{w.Secrets[name]}
			}
			w.install(company, &issuer{key: must(parseKey(frozen.Issuer[keyKey])), cert: parseCertificates(frozen.Issuer[certKey])[0]})
			step := must(Next(&w.State))
			if len(step.Writes)+len(step.Restarts) > 0 || !slices.Equal(requestNames(step), frozen.Requests) {
				t.Errorf("it leads to %d writes, %d restarts and the requests %v", len(step.Writes), len(step.Restarts), requestNames(step))
			}
			w.expectIssued(company)
			w.expectRestarts(restarts)
		})
	}
}
