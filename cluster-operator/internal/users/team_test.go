package users

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

func permitOfA(t *testing.T) teams.Permit {
	list, err := teams.Parse("a: {topics: [a.], groups: [b.], users: [a-], quotas: {producerByteRate: 100}}")
	if err != nil {
		t.Fatal(err)
	}
	return list.Permit(&strimzi.Kafka{}, "a", teams.NewTaken([]string{"a.a", "b.a"}, nil))
}

// allows is Kafka's rule for reading: an ACL that allows matches, and none that denies.
func allows(acls map[acl]bool, kind kmsg.ACLResourceType, name string) (allowed bool) {
	for a := range acls {
		matches := a.name == name || a.name == "*" && a.pattern == kmsg.ACLResourcePatternTypeLiteral ||
			a.pattern == kmsg.ACLResourcePatternTypePrefixed && strings.HasPrefix(name, a.name)
		if !matches || a.resourceType != kind {
			continue
		}
		if a.permission == kmsg.ACLPermissionTypeDeny {
			return false
		}
		allowed = true
	}
	return allowed
}

func TestNoRulesReachBeyondATeam(t *testing.T) {
	r, permit, passed := rand.New(rand.NewPCG(5, 6)), permitOfA(t), 0
	pick := func(words string) string { return strings.Fields(words)[r.IntN(len(strings.Fields(words)))] }
	const someNames = "* a a. a. a_ a.a a.aa a.b a.* b b. b.a __consumer_offsets kafka-cluster"
	for range 3000 {
		var list []string
		for range 1 + r.IntN(3) {
			list = append(list, fmt.Sprintf(`{"type": %q, "operation": "Read", "resource": {"type": %q, "name": %q, "patternType": %q}}`,
				pick("allow allow allow deny"), pick("topic topic topic group transactionalId cluster"), pick(someNames), pick("literal prefix")))
		}
		spec := rules(strings.Join(list, ",")) + `, "quotas": {"` + pick("producerByteRate consumerByteRate") + `": ` + pick("1 100 101") + "}"
		a, err := account(t, spec)
		if err != nil {
			t.Fatal(err)
		}
		// Kafka holds the spec as it is, as if the team had once had more.
		asked, _ := account(t, spec)
		kafka := &Snapshot{acls: map[string]map[acl]bool{"User:u": asked.acls}, quotas: map[[2]string]float64{}}
		for key, value := range asked.quotas {
			kafka.quotas[[2]string{"u", key}] = value
		}
		refusal := a.CheckTeam(permit)
		a.Confine(permit)
		if want, got := compare(a, kafka).Effects(), Confinement("u", permit, kafka).Effects(); fmt.Sprint(want) != fmt.Sprint(got) {
			t.Fatalf("%s: the spec leads to %v, and what Kafka holds to %v", spec, want, got)
		}
		if rate := a.quotas[quotaKeys[0]]; rate == 0 || rate > 100 || refusal == nil && asked.quotas[quotaKeys[0]] > 100 {
			t.Fatalf("%s: the quota is %v", spec, rate)
		}
		for word, kind := range resourceTypes {
			for name := range strings.FieldsSeq(someNames) {
				own := word == "topic" && strings.HasPrefix(name, "a.") && name != "a.a" || word == "group" && strings.HasPrefix(name, "b.")
				switch before, after := allows(asked.acls, kind, name), allows(a.acls, kind, name); {
				case after && (!own || !before):
					t.Fatalf("%s reaches the %s %s", spec, word, name)
				case refusal == nil && own && before != after:
					t.Fatalf("%s passes, and loses the %s %s", spec, word, name)
				case refusal == nil && before && !own && name != "a.a":
					t.Fatalf("%s passes, and asks for the %s %s", spec, word, name)
				}
			}
		}
		if refusal == nil {
			passed++
		}
	}
	if passed < 100 {
		t.Errorf("only %d specs passed", passed)
	}
}

func TestATeamsUserHasALimitOnACLs(t *testing.T) {
	var list []string
	for i := range maxTeamACLs/2 + 1 {
		list = append(list, fmt.Sprintf(`{"operations": ["Read", "Write"], "resource": {"type": "topic", "name": "a.%d"}}`, i))
	}
	if a, _ := account(t, rules(strings.Join(list, ","))); !strings.Contains(fmt.Sprint(a.CheckTeam(permitOfA(t))), "this has 252") {
		t.Error(a.CheckTeam(permitOfA(t)))
	}
}

func TestNamesInKafka(t *testing.T) {
	const scram, tls, external = strimzi.AuthenticationSCRAM, strimzi.AuthenticationTLS, strimzi.AuthenticationTLSExternal
	for _, c := range []struct{ authentication, name, want string }{
		{scram, "A_b@c", "is A_b@c"}, {tls, "A b_c", "is CN=A b_c"}, {external, "A", "is CN=A"}, {external, "CN=A,O=B", "is CN=A,O=B"}, {"", "ANONYMOUS", "is ANONYMOUS"},
		{"", "", "1 to 255"}, {"", strings.Repeat("a", 256), "1 to 255"}, {tls, strings.Repeat("a", 65), "at most 64"}, {"", "a\n", "line break"}, {"", " a", "space"},
		{"", "*", "every user"}, {"", "User:a", "leave out"}, {external, "CN=k-kafka,O=io.strimzi", "organisation"},
		{scram, "CN=a", "SCRAM"}, {scram, "é", "SCRAM"}, {tls, "a,O=b", "certificate's name"}, {tls, "CN=a", "without CN="},
	} {
		user := &strimzi.KafkaUser{}
		user.Name, user.Annotations, user.Spec.Authentication.Type = "u", map[string]string{names.AnnotationUsername: c.name}, c.authentication
		a, err := NewAccount(user)
		if err == nil && "is "+a.Name != c.want || err != nil && (!strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), names.AnnotationUsername)) {
			t.Errorf("%+v: account %+v, error %v", c, a, err)
		}
	}
}

func TestNamesAndPasswordsStayTextInTheProperties(t *testing.T) {
	a := &Account{Name: `a" password="b`, SCRAM: true}
	secret, err := a.SetPassword([]byte(`é\ "; x=y #`), nil, false)
	if err != nil {
		t.Fatal(err)
	}
	data, err := ClientData(strimzi.Listener{Name: "l"}, []strimzi.ListenerStatus{{Name: "l", BootstrapServers: "h:1"}}, SCRAMCredentials(secret))
	if err != nil {
		t.Fatal(err)
	}
	read, err := launch.ReadProperties(string(data[PropertiesKey]))
	if want := `required username="a\" password=\"b" password="é\\ \"; x=y #";`; err != nil || len(read) != 4 ||
		!strings.HasSuffix(read["sasl.jaas.config"], want) || read["security.protocol"] != "SASL_PLAINTEXT" || data[ClusterCAKey] != nil {
		t.Errorf("read %q, error %v", read, err)
	}
}
