package certmanager

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

func TestAnswerOf(t *testing.T) {
	const approved, signed = `{type: Approved, status: "True"}`, `certificate: bGVhZg==, ca: Y2E=`
	for status, want := range map[string]struct {
		message, certificates string
		refused               bool
	}{
		``:                               {message: "nothing has approved it"},
		`conditions: [` + approved + `]`: {message: "no issuer has taken it up"},
		`conditions: [{type: Ready, status: "False", reason: Pending, message: not found}], ` + signed:           {message: "Pending: not found"},
		`conditions: [` + approved + `, {type: Ready, status: "True", reason: Issued}], ` + signed:               {certificates: "leafca"},
		`conditions: [{type: Ready, status: "False", reason: Failed, message: sealed}]`:                          {message: "Failed: sealed", refused: true},
		`conditions: [{type: Ready, status: "True"}, {type: Denied, status: "True", reason: Policy}], ` + signed: {message: "Denied: Policy", refused: true},
		`conditions: [{type: InvalidRequest, status: "True", message: too long}]`:                                {message: "too long", refused: true},
		`conditions: [{type: InvalidRequest, status: "False"}]`:                                                  {message: "nothing has approved it"},
		`certificate: "*"`: {message: "cannot be read", refused: true},
	} {
		var object unstructured.Unstructured
		if err := yaml.Unmarshal([]byte("status: {"+status+"}"), &object.Object); err != nil {
			t.Fatal(err)
		}
		got := AnswerOf(&object)
		if !strings.Contains(got.Message, want.message) || got.Refused != want.refused || string(got.Certificate)+string(got.CA) != want.certificates {
			t.Errorf("%s: %+v", status, got)
		}
	}
}
