package users

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func account(t *testing.T, spec string) (*Account, error) {
	t.Helper()
	user := &strimzi.KafkaUser{}
	if err := json.Unmarshal([]byte(`{"metadata": {"name": "u"}, "spec": {`+spec+`}}`), user); err != nil {
		t.Fatal(err)
	}
	return NewAccount(user)
}

func rules(list string) string { return `"authorization": {"type": "simple", "acls": [` + list + `]}` }

func TestBadSpecsNameTheField(t *testing.T) {
	for spec, want := range map[string]string{
		rules(`{"resource": {"type": "topic"}, "operations": ["Read"]}`):                       "acls[0].resource.name",
		rules(`{"resource": {"type": "cluster"}}`):                                             "acls[0].operations is missing",
		rules(`{"resource": {"type": "cluster"}, "operations": ["Produce"]}`):                  `has "Produce"`,
		rules(`{"resource": {"type": "cluster"}, "operation": "All", "host": "a.example"}`):    "acls[0].host",
		rules(`{"resource": {"type": "cluster"}, "operation": "All", "permission": "deny"}`):   "acls[0].permission is not a known field",
		`"quotas": {"producerByteRate": "1MB"}`:                                                "quotas.producerByteRate",
		`"authentication": {"type": "scram-sha-512", "pasword": {"valueFrom": {"a": "mine"}}}`: "authentication.pasword",
	} {
		if _, err := account(t, spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", spec, err, want)
		}
	}
}

func TestACLsOfOthersAreLeftAlone(t *testing.T) {
	w, err := account(t, `"authentication": {"type": "tls"}, `+rules(`
		{"resource": {"type": "topic", "name": "a", "patternType": "prefix"}, "operations": ["read", "IdempotentWrite"]},
		{"resource": {"type": "cluster"}, "operation": "Alter", "type": "deny"}`))
	if err != nil {
		t.Fatal(err)
	}
	read := acl{kmsg.ACLResourceTypeTopic, "a", kmsg.ACLResourcePatternTypePrefixed, "*", kmsg.ACLOperationRead, kmsg.ACLPermissionTypeAllow}
	extra := read
	extra.name = "b"
	c, err := Plan(w, &Snapshot{acls: map[string]map[acl]bool{"User:CN=u": {read: true, extra: true}, "User:u": {extra: true}}})
	if err != nil || len(c.addAllow) != 1 || c.addAllow[0].operation != kmsg.ACLOperationIdempotentWrite || len(c.dropAllow) != 1 || c.dropAllow[0] != extra ||
		len(c.addDeny) != 1 || c.addDeny[0].name != "kafka-cluster" || c.addDeny[0].operation != kmsg.ACLOperationAlter || len(c.dropDeny) != 0 {
		t.Errorf("changes %+v", c)
	}
}

func TestAPasswordIsWrittenOnlyWhenKafkaMayLackIt(t *testing.T) {
	w := &Account{Name: "u", SCRAM: true}
	var secret map[string][]byte
	expect := func(what string, supplied []byte, inKafka, written bool) {
		t.Helper()
		var err error
		if secret, err = w.SetPassword(supplied, secret, inKafka); err != nil || (w.Password != nil) != written {
			t.Fatalf("%s: written = %t, error %v", what, w.Password != nil, err)
		}
	}
	expect("new", nil, true, true)
	first := string(secret[passwordKey])
	expect("settled", nil, true, false)
	if expect("lost by Kafka", nil, false, true); string(w.Password) != first {
		t.Error("the password changed")
	}
	secret[passwordKey] = []byte("edited")
	expect("edited by hand", nil, true, true)
	if expect("supplied", []byte(`a"b\`), true, true); !strings.HasSuffix(string(secret[jaasKey]), `password="a\"b\\";`) {
		t.Errorf("%s", secret[jaasKey])
	}
	if _, err := w.SetPassword([]byte("hunter2\n"), secret, true); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a final line break: %v", err)
	}
}
