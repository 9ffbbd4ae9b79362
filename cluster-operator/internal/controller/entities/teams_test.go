//go:build apiserver

package entities

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const (
	readsShop = `authorization: {type: simple, acls: [{resource: {type: topic, name: shop., patternType: prefix}, operations: [Read]}]}`
	shopUser  = "{" + scram + ", " + readsShop + "}"
	shopACL   = "acl:shop-u:ALLOW:READ:PREFIXED:shop.:*"
	shopLogin = "password:shop-u quota:shop-u:producer_byte_rate"
	shopTopic = "topic:shop.t:1:map[]"
	shopHolds = shopACL + " " + shopLogin + " " + shopTopic
)

// team is a world in another namespace, whose resources are for the owner's cluster a.
type team struct {
	*world
	owner *world
}

func (w *world) newTeam() team {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "team-"}}
	w.must(w.kube.Create(w.Context(), namespace))
	own := *w
	own.namespace = namespace.Name
	*w.requests = append(*w.requests, requestFor(own.namespace, w.namespace+"/a"), requestFor(own.namespace, "a"))
	w.Cleanup(func() { w.reconciler.read.passwords.Sweep(own.key(w.namespace+"/a"), true) })
	return team{&own, w}
}

// newShop is a team that has a topic and a user.
func newShop(t *testing.T) (*world, team) {
	w := newWorld(t)
	shop := w.newTeam()
	w.patch("Kafka", "a", "spec: {kafka: {authorization: {type: simple}}}")
	w.list(shop.entry())
	shop.put(kindTopic, "shop.t", "", "{}")
	shop.put(kindUser, "shop-u", "", shopUser)
	w.holds(w.a, shopHolds)
	return w, shop
}

func TestATeamsPasswordComesFromItsOwnNamespace(t *testing.T) {
	w, shop := newShop(t)
	w.must(w.kube.Create(t.Context(), &corev1.Secret{ObjectMeta: w.meta("vault"), Data: map[string][]byte{"it": []byte("the owner's")}}))
	for _, name := range []string{"vault", w.namespace + "/vault", "../../" + w.namespace + "/secrets/vault"} {
		shop.put(kindUser, "shop-v", "", "{authentication: {type: scram-sha-512, password: {valueFrom: {secretKeyRef: {name: "+name+", key: it}}}}}")
		shop.expect(kindUser, "shop-v", reasonSecret)
		w.holds(w.a, shopHolds)
	}
}

func (t team) entry() string {
	return t.namespace + ": {topics: [shop.], users: [shop-], quotas: {producerByteRate: 100}}\n"
}

func (t team) put(kind, name, annotations, spec string) {
	t.Helper()
	t.annotated(kind, name, "ballast.io/cluster-namespace: "+t.owner.namespace+", "+annotations, spec)
}

func (w *world) annotated(kind, name, annotations, spec string) {
	w.Helper()
	w.apply(fmt.Sprintf("{kind: %s, metadata: {name: %s, labels: {strimzi.io/cluster: a}, annotations: {%s}}, spec: %s}", kind, name, annotations, spec))
	w.settle()
}

func (w *world) patch(kind, name, merge string) {
	w.Helper()
	text, err := yaml.YAMLToJSON([]byte(merge))
	w.must(err)
	w.must(w.kube.Patch(w.Context(), w.object(kind, name), client.RawPatch(types.MergePatchType, text)))
}

func (w *world) list(text string) {
	w.Helper()
	w.patch("Kafka", "a", fmt.Sprintf("metadata: {annotations: {ballast.io/teams: %q}}", text))
	w.settle()
}

func (w *world) events(reason string) (count int) {
	var events eventsv1.EventList
	w.must(w.kube.List(w.Context(), &events, client.InNamespace(w.namespace)))
	return len(slices.DeleteFunc(events.Items, func(e eventsv1.Event) bool { return e.Reason != reason }))
}

func (w *world) removeConfigMap(name string) {
	w.must(w.kube.Delete(w.Context(), &corev1.ConfigMap{ObjectMeta: w.meta(name)}))
}

func TestAStoredTypoInTheListChangesNothing(t *testing.T) {
	w, shop := newShop(t)
	writes := w.a.writes
	typos := []string{"", "{", strings.Replace(shop.entry(), "users", "user", 1), strings.Replace(shop.entry(), "shop-", "shpo-", 1), "x" + shop.entry()}
	for _, text := range typos {
		w.list(text)
		shop.expect(kindUser, "shop-u", ready)
	}
	w.patch("Kafka", "a", "metadata: {annotations: {ballast.io/teams: null, ballast.io/team: x}}")
	if w.settle(); w.a.writes != writes || w.events("TeamsRefused") != len(typos)+1 {
		t.Errorf("%d writes to Kafka, and %d Events", w.a.writes-writes, w.events("TeamsRefused"))
	}
	shop.put(kindTopic, "shop.more", "", "{}")
	shop.expect(kindTopic, "shop.more", ready)

	// With no list to go by, nothing is made, revoked or deleted.
	w.removeConfigMap(listName("a"))
	shop.put(kindUser, "shop-v", "", shopUser)
	shop.remove(kindTopic, "shop.more")
	shop.expect(kindUser, "shop-u", reasonNotPermitted, "has a mistake", "!revoked")
	w.holds(w.a, shopACL+" "+shopLogin+" topic:shop.more:1:map[] "+shopTopic)
	shop.remove(kindUser, "shop-v")
	w.list(shop.entry())
	w.holds(w.a, shopHolds)
}

func TestRevocationNeedsNothingOfTheTeams(t *testing.T) {
	for name, dodge := range map[string]func(team){
		"as it is":     func(team) {},
		"paused":       func(s team) { s.put(kindUser, "shop-u", "strimzi.io/pause-reconciliation: 'true'", shopUser) },
		"with a typo":  func(s team) { s.put(kindUser, "shop-u", "", strings.Replace(shopUser, "acls", "acl", 1)) },
		"relabelled":   func(s team) { s.annotated(kindUser, "shop-u", "", shopUser) },
		"roster lost":  func(s team) { s.owner.removeConfigMap(rosterName("a", s.namespace)); s.settle() },
		"not recorded": func(s team) { s.patch(kindUser, "shop-u", "metadata: {finalizers: null, annotations: null}") },
		"gone": func(s team) {
			s.patch(kindUser, "shop-u", "metadata: {finalizers: null}")
			s.must(s.kube.Delete(s.Context(), s.object(kindUser, "shop-u")))
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, shop := newShop(t)
			dodge(shop)
			w.holds(w.a, shopHolds)
			w.list("{}")
			shop.remove(kindTopic, "shop.t")
			shop.expect(kindTopic, "shop.t", "gone")
			w.holds(w.a, shopTopic)
		})
	}
}

func TestRevocationWaitsForKafkaAndCanBeUndone(t *testing.T) {
	w, shop := newShop(t)
	password := string(shop.secret("shop-u").Data["password"])
	w.a.down = true
	w.list("{}")
	shop.expect(kindUser, "shop-u", reasonNotPermitted, "not revoked yet")
	if result, err := w.reconciler.users(t.Context(), requestFor(shop.namespace, w.namespace+"/a")); err != nil || result.RequeueAfter != retryInterval {
		t.Errorf("result %+v, error %v", result, err)
	}
	w.a.down = false
	w.settle()
	shop.expect(kindUser, "shop-u", "This user is revoked")
	w.list(shop.entry())
	shop.expect(kindUser, "shop-u", ready)
	shop.expect(kindTopic, "shop.t", ready)
	if w.holds(w.a, shopHolds); string(shop.secret("shop-u").Data["password"]) != password {
		t.Error("the password has changed")
	}
	shop.remove(kindTopic, "shop.t")
	shop.remove(kindUser, "shop-u")
	w.holds(w.a, "")
}

func TestAPausedUserLosesWhatItsTeamLoses(t *testing.T) {
	w, shop := newShop(t)
	shop.put(kindUser, "shop-u", "strimzi.io/pause-reconciliation: 'true'", shopUser)
	w.list(strings.NewReplacer("topics: [shop.], ", "", "100", "7").Replace(shop.entry()))
	if w.holds(w.a, shopLogin+" "+shopTopic); w.a.quotas[[2]string{"shop-u", "producer_byte_rate"}] != 7 {
		t.Errorf("quotas %v", w.a.quotas)
	}
	// Its spec is now refused, and its password is still followed.
	before := w.a.passwords["shop-u"]
	shop.must(shop.kube.Delete(t.Context(), shop.secret("shop-u")))
	shop.put(kindUser, "shop-u", "", shopUser)
	shop.expect(kindUser, "shop-u", reasonNotPermitted, "acls[0].resource")
	if w.holds(w.a, shopLogin+" "+shopTopic); w.a.passwords["shop-u"] == before {
		t.Error("no new password")
	}
}

func TestWithoutAuthorizationATeamGetsNothingNew(t *testing.T) {
	w, shop := newShop(t)
	w.patch("Kafka", "a", "spec: {kafka: {authorization: null}}")
	shop.put(kindUser, "shop-v", "", "{"+scram+"}")
	shop.put(kindTopic, "shop.v", "", "{}")
	shop.expect(kindUser, "shop-v", reasonNotPermitted, "spec.kafka.authorization")
	w.holds(w.a, shopHolds)
}

func TestWhatATeamForgesRemovesNothingOfOthers(t *testing.T) {
	w, shop := newShop(t)
	w.set(kindTopic, "t", "a", "{}")
	w.set(kindUser, "u", "a", fullUser)
	w.set(kindUser, "shop-owners", "a", "{"+scram+"}")
	w.a.passwords["by-hand"] = "x"
	held := w.a.holds()
	var owners strimzi.KafkaTopic
	w.must(w.kube.Get(t.Context(), w.key("t"), &owners))
	shop.put(kindTopic, "shop.f", "strimzi.io/pause-reconciliation: 'true'", "{config: {retention.ms: 1}}")
	shop.patch(kindTopic, "shop.f", "metadata: {finalizers: ["+topicFinalizer+"], annotations: {strimzi.io/pause-reconciliation: null}}")
	shop.patchStatus(kindTopic, "shop.f", fmt.Sprintf("{topicName: t, topicId: %q}", owners.Status.TopicID))
	shop.settle()
	shop.expect(kindTopic, "shop.f", reasonNotPermitted, "status.topicName")
	w.expect(kindTopic, "t", ready)
	w.patch(kindTopic, "t", "metadata: {finalizers: null}")
	w.must(w.kube.Delete(t.Context(), &owners)) // Now no rival protects the topic.
	shop.remove(kindTopic, "shop.f")
	var forged records
	for _, victim := range []string{"u", "shop-owners", "by-hand"} {
		forged = append(forged, record{"a", victim, true, "shop-f"}, record{w.namespace + "/a", victim, true, "shop-f"})
	}
	text, err := json.Marshal(forged)
	w.must(err)
	shop.put(kindUser, "shop-f", fmt.Sprintf("%s: %q, ballast.io/username: other", annotationAccounts, text), "{}")
	shop.patch(kindUser, "shop-f", "metadata: {finalizers: ["+userFinalizer+"]}")
	shop.remove(kindUser, "shop-f")
	shop.expect(kindUser, "shop-f", "gone")
	w.holds(w.a, held)
}

func TestTheOwnersTopicIsNoTeams(t *testing.T) {
	w, shop := newShop(t)
	w.set(kindTopic, "mine", "a", "{topicName: shop.t, partitions: 2}")
	shop.expect(kindTopic, "shop.t", reasonNotPermitted, "owner's")
	shop.remove(kindTopic, "shop.t")
	w.holds(w.a, shopACL+" acl:shop-u:DENY:ALL:LITERAL:shop.t:* "+shopLogin+" topic:shop.t:2:map[]")
	w.annotated(kindTopic, "mine", "strimzi.io/managed: 'false'", "{topicName: shop.t}")
	w.remove(kindTopic, "mine")
	shop.put(kindTopic, "shop.t", "", "{}")
	shop.expect(kindTopic, "shop.t", ready)
	w.holds(w.a, shopACL+" "+shopLogin+" topic:shop.t:2:map[]")
}

func TestTheNameInACertificateGoesToNoOtherNamespace(t *testing.T) {
	w, shop := newShop(t)
	shop.put(kindUser, "shop-c", "", "{authentication: {type: tls}}")
	shop.remove(kindUser, "shop-c")
	heir := w.newTeam()
	w.list("{}")
	w.list(heir.entry())
	for _, spec := range []string{"{authentication: {type: tls}}", "{" + scram + "}"} {
		heir.put(kindUser, "shop-c", "", spec)
		heir.expect(kindUser, "shop-c", reasonNotPermitted, "belongs to the namespace "+shop.namespace)
	}
	heir.remove(kindUser, "shop-c")
	w.set(kindUser, "shop-c", "a", "{authentication: {type: tls}, "+readsT+"}")
	w.expect(kindUser, "shop-c", reasonConflict)
	w.holds(w.a, shopTopic)
}

// The mover cancels a move that its goal leaves out.
func TestTheOwnersReconcileKeepsATeamsMove(t *testing.T) {
	w, shop := newShop(t)
	w.set(kindTopic, "t", "a", "{replicas: 1}")
	w.a.with(func() {
		w.a.topics["shop.t"].gaining, w.a.topics["shop.t"].config["leader.replication.throttled.replicas"] = true, "0:0,2147483647:2"
	})
	shop.put(kindTopic, "shop.t", "", "{replicas: 2}")
	if shop.expect(kindTopic, "shop.t", "ReplicasChanging"); !w.a.topics["shop.t"].gaining {
		t.Error("the move was cancelled")
	}
}

// withoutNamespace refuses to list a namespace, as the cache of an operator that does not watch it does.
type withoutNamespace struct {
	client.Reader
	namespace string
}

func (c withoutNamespace) List(ctx context.Context, list client.ObjectList, options ...client.ListOption) error {
	if (&client.ListOptions{}).ApplyOptions(options).Namespace == c.namespace {
		return errors.New("unknown namespace for the cache")
	}
	return c.Reader.List(ctx, list, options...)
}

func TestATeamThatIsNoLongerWatchedStaysUntilItIsRevoked(t *testing.T) {
	w, shop := newShop(t)
	w.reconciler.read.cache = withoutNamespace{w.reconciler.read.cache, shop.namespace}
	*w.requests = (*w.requests)[:1]
	for _, step := range [][2]string{{shop.entry(), shopHolds}, {"{}", shopTopic}} {
		w.list(step[0])
		_, err := w.reconciler.users(t.Context(), requestFor(shop.namespace, w.namespace+"/a"))
		w.must(err)
		w.holds(w.a, step[1])
	}
	if count := w.events("TeamNotWatched"); count != 1 {
		t.Errorf("%d Events", count)
	}
}

func TestAUserIsRenamedAndHasItsNameAlone(t *testing.T) {
	w := newWorld(t)
	spec := "{" + scram + ", " + readsT + "}"
	w.annotated(kindUser, "u", "ballast.io/username: A_1", spec)
	w.annotated(kindUser, "rival", "ballast.io/username: A_1", "{}")
	w.expect(kindUser, "rival", reasonConflict, "KafkaUser u")
	w.remove(kindUser, "rival")
	w.annotated(kindUser, "u", "ballast.io/usernme: A_1", spec)
	w.expect(kindUser, "u", notReady, "did you mean metadata.annotations.ballast.io/username?")
	w.holds(w.a, "acl:A_1:ALLOW:READ:LITERAL:t:* password:A_1")

	var original strimzi.KafkaUser
	w.annotated(kindUser, "u", "ballast.io/username: B_1", spec)
	w.must(w.kube.Get(t.Context(), w.key("u"), &original))
	duplicate := &strimzi.KafkaUser{ObjectMeta: w.meta("copy")}
	duplicate.Annotations, duplicate.Labels, duplicate.Finalizers = original.Annotations, original.Labels, original.Finalizers
	w.must(w.kube.Create(t.Context(), duplicate))
	w.remove(kindUser, "copy")
	w.expect(kindUser, "copy", "gone")
	if w.holds(w.a, "acl:B_1:ALLOW:READ:LITERAL:t:* password:B_1"); !strings.Contains(string(w.secret("u").Data["sasl.jaas.config"]), `username="B_1"`) {
		t.Error("the Secret has another name")
	}
	w.annotated(kindUser, "u", "ballast.io/username: C 1", "{authentication: {type: tls}, "+readsT+"}")
	w.holds(w.a, "acl:CN=C 1:ALLOW:READ:LITERAL:t:*")
	w.remove(kindUser, "u")
	w.holds(w.a, "")
}

func TestASecretSaysHowToConnect(t *testing.T) {
	w := newWorld(t)
	w.patch("Kafka", "a", "spec: {kafka: {listeners: [{name: scram, port: 9093, type: internal, tls: true, authentication: {type: scram-sha-512}}]}}")
	expectKeys := func(want string) {
		t.Helper()
		data := w.secret("u").Data
		if got := fmt.Sprintf("%d %s %s %t", len(data), data["bootstrap.servers"], data["cluster-ca.crt"],
			strings.Contains(string(data["client.properties"]), string(data["password"]))); got != want {
			t.Errorf("the Secret has %q, want %q", got, want)
		}
	}
	const bare = "2   false"
	w.annotated(kindUser, "u", "ballast.io/client-listener: scram", fullUser)
	w.expect(kindUser, "u", reasonListenerPending, "Reconciling")
	expectKeys(bare)
	for _, at := range []string{"one", "two"} {
		w.patchStatus("Kafka", "a", fmt.Sprintf("{listeners: [{name: scram, bootstrapServers: %s, certificates: [ca-%[1]s]}]}", at))
		w.settle()
		expectKeys(fmt.Sprintf("5 %s ca-%[1]s true", at))
	}
	if w.expect(kindUser, "u", ready); !adoptable(&corev1.Secret{Data: w.secret("u").Data}) {
		t.Error("the Secret could not be restored")
	}
	for annotation, want := range map[string]string{"ballast.io/client-listner: scram": "did you mean", "ballast.io/client-listener: scarm": "write scram"} {
		w.annotated(kindUser, "u", annotation, fullUser)
		w.expect(kindUser, "u", want)
		expectKeys("5 two ca-two true")
	}
	w.annotated(kindUser, "u", "ballast.io/client-listener: scarm", fullUser)
	secret := w.secret("u")
	secret.Data["password"] = []byte("changed")
	w.must(w.kube.Update(t.Context(), secret))
	w.settle()
	expectKeys("4 two ca-two false")
	w.annotated(kindUser, "u", "", fullUser)
	expectKeys(bare)
	w.holds(w.a, fullUserIn)
}
