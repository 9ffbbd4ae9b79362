package teams

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

const twoTeams = `shop:
  topics: [shop.]
  groups: [shop.]
  users: [shop-]
  transactionalIds: [shop.]
  quotas: {producerByteRate: 1000}
billing:
  topics: [billing.]
  users: [billing-]
`

func kafkaWith(list string) *strimzi.Kafka {
	k := &strimzi.Kafka{ObjectMeta: metav1.ObjectMeta{Namespace: "platform", Name: "k", Annotations: map[string]string{names.AnnotationTeams: list}}}
	k.Spec.Kafka.Authorization = &strimzi.Authorization{Type: "simple", SuperUsers: []string{"CN=ops-admin"}}
	return k
}

func parsed(t *testing.T, text string) List {
	t.Helper()
	list, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func expectError(t *testing.T, what string, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("%.200q: error %v, want %q", what, err, want)
	}
}

func TestABadListNamesItsMistake(t *testing.T) {
	repeated := "a: {users: [a-], groups: &many [" + strings.Repeat("a., ", 600) + "], transactionalIds: *many}"
	for text, want := range map[string]string{
		"{}": "",
		"a: {users: [a-], quotas: &small {requestPercentage: 0.5}}\nb: {users: [b-], quotas: *small}": "",
		`a: {users: ["system:serviceaccount:a:"]}`:                                                    "",
		"":                   "write {}",
		"# a: {users: [a-]}": "write {}",
		"null":               "must be a map",
		"[a, b]":             "must be a map",
		"a: {users: [a-]":    "line 1",
		"a:\ntopics: [a.]":   "line 1: a must be a map",
		"a: {users: [a-]}\n---\nb: {users: [b-]}":            "remove any ---",
		"  a: {users: [a-]}\nb: {users: [b-]}":               "check the indentation",
		"a: {users: [a-]}\na: {users: [b-]}":                 "line 2: the list has a twice",
		"a: {users: [a-], users: [b-]}":                      "a has users twice",
		"A: {users: [a-]}":                                   "not the name of a namespace",
		`"*": {users: [a-]}`:                                 "not the name of a namespace",
		"a: {Users: [a-]}":                                   "did you mean users?",
		"a: {users: [a-], b: {users: [b-]}}":                 "unknown field a.b",
		"a: {}":                                              "remove its entry",
		"a: {users: a-}":                                     "must be a list",
		"a: {users: [[a-]]}":                                 "not text",
		`a: {topics: [""]}`:                                  "no prefix",
		`a: {topics: ["*"]}`:                                 "no prefix",
		`a: {topics: [a.*]}`:                                 "no prefix",
		"a: {topics: [__]}":                                  "no prefix",
		"a: {topics: [shop]}":                                "no prefix",
		"a: {topics: [a. b.]}":                               "no prefix",
		`a: {topics: ["a:"]}`:                                "no prefix",
		"a: {users: [CN=a-]}":                                "no prefix",
		"a: {users: [a-]}\nb: {users: [a-b-]}":               `"a-" in a.users overlaps the prefix "a-b-" in b.users`,
		"a: {topics: [a.]}\nb: {topics: [a_b.]}":             "for the same",
		"a: {users: [a.]}\nb: {users: [a_]}":                 "",
		"a: {users: [a-], quotas: {producer: 1}}":            "write one of producerByteRate",
		"a: {users: [a-], quotas: 1}":                        "must be a map",
		"a: {users: [a-], quotas: {consumerByteRate: 1MB}}":  "write a number",
		"a: {users: [a-], quotas: {consumerByteRate: 0}}":    "write a number",
		"a: {users: [a-], quotas: {requestPercentage: NaN}}": "write a number",
		"a: {users: [a-], quotas: {consumerByteRate: 1.5}}":  "whole number",
		"a: {users: [" + strings.Repeat("a", 100) + "-]}":    "at most 100",
		"{}" + strings.Repeat(" ", maxText):                  "at most 16384",
		repeated:                                             "more than 1000 prefixes",
	} {
		_, err := Parse(text)
		expectError(t, text, err, want)
	}
}

func TestWhichEditsAreCarriedOut(t *testing.T) {
	last := parsed(t, twoTeams)
	for _, c := range []struct{ from, to, want string }{
		{"shop:", "shpo:", "take it from shop in one edit"},
		{"[shop-]", "[shpo-]", `"shpo-" in place of "shop-"`},
		{"topics: [shop.]", "topics: [shop.eu.]", "in place of"},
		{"billing:", "platform:", "own namespace"},
		{"[shop-]", "[shop-, ops-]", "covers the super user ops-admin"},
		{"[shop-]", "[shop-, store-]", ""},
		{"  groups: [shop.]\n", "", ""},
		{"billing:\n  topics: [billing.]\n  users: [billing-]\n", "", ""},
		{"billing:\n  topics: [billing.]\n  users: [billing-]\n", "audit: {users: [audit-]}", ""},
		{"1000", "10", ""},
	} {
		text := strings.Replace(twoTeams, c.from, c.to, 1)
		list, err := InForce(kafkaWith(text), last)
		if expectError(t, c.to, err, c.want); (len(Effects(last, list)) == 0) != (c.want != "") {
			t.Errorf("%q: effects %v", c.to, Effects(last, list))
		}
	}
}

func TestAMissingAnnotationRevokesUnlessItSeemsMisplaced(t *testing.T) {
	last := parsed(t, twoTeams)
	for rest, want := range map[string]string{
		`"metadata": {"annotations": {"example.com/teams": "x", "ballast.io/rolls": "x"}}`: "",
		`"metadata": {"annotations": {"ballast.io/team": "x"}}`:                            "ballast.io/team looks like a typo",
		`"metadata": {"annotations": {"strimzi.io/teams": "x"}}`:                           "looks like a typo",
		`"metadata": {"annotations": {"ballast.io/teams": ""}}`:                            "write {}",
		`"annotations": {"ballast.io/teams": "x"}`:                                         "indentation",
		`"spec": {"ballast.io/teams": "x"}`:                                                "indentation",
	} {
		k := &strimzi.Kafka{}
		if err := json.Unmarshal([]byte("{"+rest+"}"), k); err != nil {
			t.Fatal(err)
		}
		list, err := InForce(k, last)
		if expectError(t, rest, err, want); list.Permit(k, "shop", Taken{}).Revoked() != (want == "") {
			t.Errorf("%s: the list is %v", rest, list)
		}
	}
	if list, _ := InForce(kafkaWith("oops"), nil); list.Permit(kafkaWith(""), "shop", Taken{}).Revoked() {
		t.Error("a team is revoked by a list that has never been read")
	}
}

func TestTeamsNeedKafkasACLs(t *testing.T) {
	for spec, want := range map[string]string{
		`"authorization": {"type": "simple"}`: "",
		`"listeners": []`:                     "spec.kafka.authorization",
		`"authorization": {"type": "opa"}`:    "spec.kafka.authorization",
		`"authorization": {"type": "simple"}, "config": {"allow.everyone.if.no.acl.found": "TRUE "}`: "must remove that",
		`"authorization": {"type": "simple"}, "config": {"allow.everyone.if.no.acl.found": false}`:   "",
	} {
		k := &strimzi.Kafka{}
		if err := json.Unmarshal([]byte(`{"spec": {"kafka": {`+spec+`}}}`), k); err != nil {
			t.Fatal(err)
		}
		expectError(t, spec, parsed(t, twoTeams).Permit(k, "shop", Taken{}).Closed(), want)
	}
}

func TestNamesThatAPrefixDoesNotGive(t *testing.T) {
	k := kafkaWith("")
	k.Name = "ops-k"
	permit := parsed(t, "a: {topics: [a.], users: [ops-, cluster-]}").Permit(k, "a", NewTaken([]string{"a.x.y", "a.z", "b.x"}, map[string]string{"CN=ops-own": "platform"}))
	for name, want := range map[string]string{
		"ops-a": "", "CN=ops-a": "", "CN=CN=ops-a": "must start", "ops-admin": "super user", "CN=ops-admin": "super user", "ops-own": "namespace platform",
		"CN=cluster-operator": "Ballast", "CN=ops-k-kafka": "nodes", "ops-k": "nodes", "CN=ops-a,O=x": "only letters", "ops-*": "only letters", "ops-a\n": "only letters",
	} {
		expectError(t, name, permit.User(name), want)
	}
	for name, want := range map[string]string{"a.x": "", "a_x": "must start", "a.x.y": "owner's", "a.x_y": "collides"} {
		expectError(t, name, permit.Topic(name), want)
	}
	if got := fmt.Sprint(permit.OwnersTopics("a."), permit.OwnersTopics("a.z"), permit.OwnersTopics("a.q")); got != "[a.x.y a.z] [a.z] []" {
		t.Errorf("the owner's topics are %s", got)
	}
}

func TestARosterForgetsANameOnlyWhenThatIsSafe(t *testing.T) {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	r := ParseRoster(`{"a": {}, "CN=b": {"certifiedUntil": "2030-01-02T00:00:00Z"}, "c": {}}`)
	r.Enter("CN=b", now)
	for _, step := range []struct {
		after time.Duration
		want  string
	}{{0, "true true true"}, {lingering - 1, "true true true"}, {lingering, "false true true"}, {25 * time.Hour, "false false true"}} {
		r = ParseRoster(r.String())
		for name := range r {
			r.Leave(name, name == "c", now.Add(step.after))
		}
		if got := fmt.Sprint(r.Has("a"), r.Has("CN=b"), r.Has("c")); got != step.want {
			t.Errorf("after %s: %s", step.after, r)
		}
	}
	if r.Enter("c", time.Time{}); r.String() != `{"c":{}}` {
		t.Errorf("a name that came back: %s", r)
	}
	for i := range MaxUsers + 10 {
		name := fmt.Sprintf("CN=%0255d", i)
		if r.Enter(name, now); r.Has(name) {
			r.Leave(name, true, now)
		}
	}
	if len(r) != MaxUsers || len(r.String()) > 900<<10 {
		t.Errorf("a full roster has %d names in %d bytes", len(r), len(r.String()))
	}
}
