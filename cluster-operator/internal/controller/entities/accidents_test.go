//go:build apiserver

package entities

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const (
	kindTopic, kindUser = "KafkaTopic", "KafkaUser"
	ready, notReady     = "\nReady=True", "\nReady=False"

	readsT     = `authorization: {type: simple, acls: [{resource: {type: topic, name: t}, operations: [Read]}]}`
	scram      = `authentication: {type: scram-sha-512}`
	fullUser   = "{" + scram + ", " + readsT + ", quotas: {producerByteRate: 1}}"
	aclOfU     = "acl:u:ALLOW:READ:LITERAL:t:*"
	fullUserIn = aclOfU + " password:u quota:u:producer_byte_rate"
)

// eachMistake misspells every key below the last of some maps, and moves it to each of the maps above it.
func eachMistake(above []map[string]any, try func(what, key string)) {
	here := above[len(above)-1]
	for _, key := range slices.Sorted(maps.Keys(here)) {
		if key == "kind" || key == "metadata" {
			continue
		}
		value := here[key]
		delete(here, key)
		swapped := key[:1] + key[2:3] + key[1:2] + key[3:]
		for _, wrong := range []string{key + "s", swapped, strings.ToUpper(key[:1]) + key[1:]} {
			here[wrong] = value
			try(key+" spelt "+wrong, wrong)
			delete(here, wrong)
		}
		for depth, other := range above[:len(above)-1] {
			if other[key] == nil {
				other[key] = value
				try(fmt.Sprint(key, " at depth ", depth), key)
				delete(other, key)
			}
		}
		here[key] = value
		items, isList := value.([]any)
		if !isList {
			items = []any{value}
		}
		for _, item := range items {
			if inner, ok := item.(map[string]any); ok {
				eachMistake(append(above, inner), try)
			}
		}
	}
}

func TestNoMisspeltOrMisplacedFieldRemovesAnything(t *testing.T) {
	for _, manifest := range []string{
		`{kind: KafkaTopic, metadata: {name: x, labels: {strimzi.io/cluster: a}},
			spec: {topicName: T, partitions: 2, replicas: 1, config: {cleanup.policy: compact, retention.ms: -1}}}`,
		`{kind: KafkaUser, metadata: {name: x, labels: {strimzi.io/cluster: a}}, spec: {
			authentication: {type: scram-sha-512, password: {valueFrom: {secretKeyRef: {name: vault, key: it}}}},
			authorization: {type: simple, acls: [{type: deny, host: 10.0.0.1, operations: [Read], resource: {type: topic, name: t, patternType: prefix}}]},
			quotas: {producerByteRate: 1, consumerByteRate: 1, requestPercentage: 1, controllerMutationRate: 1}}}`,
		`{kind: KafkaUser, metadata: {name: x, labels: {strimzi.io/cluster: a}}, spec: {authentication: {type: tls}}}`,
	} {
		w := newWorld(t)
		w.must(w.kube.Create(t.Context(), &corev1.Secret{ObjectMeta: w.meta("vault"), Data: map[string][]byte{"it": []byte("secret")}}))
		tree := w.parse(manifest)
		kind := tree["kind"].(string)
		w.apply(manifest)
		w.settle()
		w.expect(kind, "x", ready)
		held, data, stored := w.a.holds(), w.secret("x").Data, 0
		eachMistake([]map[string]any{tree}, func(what, key string) {
			err := w.applyTree(tree)
			if apierrors.IsInvalid(err) {
				return
			}
			w.must(err)
			stored++
			w.settle()
			if now := w.a.holds(); now != held || !reflect.DeepEqual(w.secret("x").Data, data) {
				t.Fatalf("%s: Kafka had %q and has %q, or the Secret changed", what, held, now)
			}
			status := "\n" + w.status(kind, "x")
			harmless := strings.Contains(what, "partitions") || strings.Contains(what, "replicas")
			if !strings.Contains(status, key) || !strings.Contains(status, "did you mean") || !harmless && !strings.Contains(status, notReady) {
				t.Errorf("%s: the status is%s", what, status)
			}
		})
		if t.Logf("%s: %d mistakes were stored", kind, stored); stored == 0 {
			t.Error("nothing was tried")
		}
		w.apply(manifest)
		w.settle()
		w.expect(kind, "x", ready, "!Warning")
	}
}

func TestATypoNamesTheRightSpellingAndMakesNoTopic(t *testing.T) {
	w := newWorld(t)
	w.set(kindTopic, "t", "a", "{configs: {retention.ms: -1}}")
	w.expect(kindTopic, "t", notReady, "spec.configs (did you mean spec.config?)")
	w.holds(w.a, "")
	w.set(kindTopic, "t", "a", "{owner: me, config: {retention.ms: -1, min.compaction.lag.ms: 1}}")
	w.expect(kindTopic, "t", ready, "UnknownFields")
	w.set(kindTopic, "t", "a", "{owner: me, config: {retention.ms: -1}}")
	w.expect(kindTopic, "t", notReady, "spec.owner", "lose min.compaction.lag.ms")
	w.set(kindTopic, "t", "a", "{config: {retension.ms: -1, min.compaction.lag.ms: 1}}")
	w.expect(kindTopic, "t", notReady, "spec.config.retension.ms (did you mean spec.config.retention.ms?)")
	// Two settings of Kafka's may be as near to each other as a typo.
	w.set(kindTopic, "t", "a", "{config: {retention.ms: -1, max.compaction.lag.ms: 1}}")
	w.holds(w.a, "topic:t:1:map[max.compaction.lag.ms:1 retention.ms:-1]")
}

func TestAHeldUserStillFollowsItsPassword(t *testing.T) {
	w := newWorld(t)
	w.set(kindUser, "u", "a", fullUser)
	w.set(kindUser, "u", "a", strings.Replace(fullUser, "quotas", "quota", 1))
	before := w.a.passwords["u"]
	w.must(w.kube.Delete(t.Context(), w.secret("u")))
	w.settle()
	w.expect(kindUser, "u", notReady, "spec.quota (did you mean spec.quotas?)")
	if w.holds(w.a, fullUserIn); w.a.passwords["u"] == before || len(w.secret("u").Data["password"]) == 0 {
		t.Error("no new password")
	}
}

func TestDeletingRecordsIsAnnouncedOnce(t *testing.T) {
	w := newWorld(t)
	for _, config := range []string{"retention.ms: -1", "retention.ms: -1, segment.ms: 1", "segment.ms: 1", "retention.ms: 1000", "retention.ms: 2000"} {
		w.set(kindTopic, "t", "a", "{config: {"+config+"}}")
	}
	w.apply(`{kind: KafkaTopic, metadata: {name: t, labels: {strimzi.io/cluster: a}}, spec: {config: {retention.ms: 1, refused: 1}}}`)
	_, err := w.reconciler.topics(t.Context(), requestFor(w.namespace, "a"))
	w.must(err)
	w.expect(kindTopic, "t", reasonKafka)
	var events eventsv1.EventList
	w.must(w.kube.List(t.Context(), &events, client.InNamespace(w.namespace)))
	var notes []string
	for _, event := range events.Items {
		note, _, _ := strings.Cut(event.Note, ",")
		notes = append(notes, event.Regarding.Kind+" "+note)
	}
	slices.Sort(notes)
	if want := []string{"KafkaTopic retention.ms changed from -1 to the brokers' default 604800000", "KafkaTopic retention.ms changed from 604800000 to 1000"}; !slices.Equal(notes, want) {
		t.Errorf("Events %q", notes)
	}
}

// The operator died after it had started the move, and before it wrote the status. Kafka already lists both replicas.
func TestAMoveThatNoStatusShowsGoesOn(t *testing.T) {
	w := newWorld(t)
	w.set(kindTopic, "a", "a", `{replicas: 1}`)
	w.set(kindTopic, "z", "a", `{replicas: 1}`)
	w.a.with(func() {
		w.a.topics["z"].gaining, w.a.topics["z"].config["leader.replication.throttled.replicas"] = true, "0:0,2147483647:2"
	})
	w.set(kindTopic, "z", "a", `{replicas: 2}`)
	w.expect(kindTopic, "a", ready)
	w.expect(kindTopic, "z", notReady, "ReplicasChanging")
	w.a.with(func() {
		if !w.a.topics["z"].gaining {
			t.Error("the move was cancelled")
		}
	})
}

func TestARelabelledTopicIsLeftBehind(t *testing.T) {
	w := newWorld(t)
	w.set(kindTopic, "moved", "a", "{topicName: t}")
	w.set(kindTopic, "resident", "b", "{topicName: t, partitions: 2}")
	w.set(kindTopic, "moved", "b", "{topicName: t}")
	w.expect(kindTopic, "moved", "ResourceConflict", "TopicLeftBehind")
	w.expect(kindTopic, "resident", ready)
	w.set(kindTopic, "moved", "b", "{topicName: u}")
	w.expect(kindTopic, "moved", ready, "left with its records in a")
	w.remove(kindTopic, "moved")
	w.expect(kindTopic, "moved", "gone")
	w.holds(w.a, "topic:t:1:map[]")
	w.holds(w.b, "topic:t:2:map[]")
}

func TestARelabelledUserLeavesTheOldCluster(t *testing.T) {
	w := newWorld(t)
	w.set(kindUser, "u", "a", fullUser)
	w.set(kindUser, "u", "nowhere", fullUser)
	w.expect(kindUser, "u", reasonNoCluster, "still works in the cluster a")
	w.b.down = true
	w.set(kindUser, "u", "b", fullUser)
	w.expect(kindUser, "u", reasonUnreachable)
	w.holds(w.a, fullUserIn)

	w.a.down, w.b.down, w.b.passwords["u"] = true, false, "another"
	w.settle()
	w.expect(kindUser, "u", ready, "UserLeftBehind")
	if w.holds(w.b, fullUserIn); w.b.passwords["u"] == "another" {
		t.Error("the new cluster does not have the Secret's password")
	}
	var user strimzi.KafkaUser
	w.must(w.kube.Get(t.Context(), w.key("u"), &user))
	if !slices.Contains(ofResource(t.Context(), &user), requestFor(w.namespace, "a")) {
		t.Error("a change of the user does not wake the old cluster")
	}
	w.a.down = false
	w.settle()
	w.expect(kindUser, "u", ready, "!Warning")
	w.holds(w.a, "")

	w.b.down = true
	w.set(kindUser, "u", "nowhere", fullUser)
	w.remove(kindUser, "u")
	w.expect(kindUser, "u", reasonUnreachable)
	w.b.down = false
	w.settle()
	w.expect(kindUser, "u", "gone")
	w.holds(w.b, "")
}

func TestOnlyBallastsOwnPasswordIsRemoved(t *testing.T) {
	w := newWorld(t)
	w.a.passwords["u"] = "by hand"
	w.set(kindUser, "u", "a", "{"+readsT+"}")
	w.holds(w.a, aclOfU+" password:u")
	w.set(kindUser, "u", "a", "{authentication: {type: tls}}")
	w.remove(kindUser, "u")
	w.holds(w.a, "password:u")
	w.must(w.kube.Delete(t.Context(), w.secret("u"))) // No garbage collector runs here.

	w.set(kindUser, "u", "a", fullUser)
	w.set(kindUser, "u", "a", "{"+readsT+"}")
	if w.holds(w.a, aclOfU); w.secret("u").Name != "" {
		t.Error("the Secret is left")
	}
	w.a.passwords["u"] = "by hand"
	w.settle()
	w.remove(kindUser, "u")
	w.holds(w.a, "password:u")
}

// Release 0.1.0 stored a finalizer and a status, and no annotation.
func TestUsersThatTheReleaseStored(t *testing.T) {
	for name, c := range map[string]struct{ before, then, want string }{
		"settled":                {fullUser, fullUser, fullUserIn},
		"deleted":                {fullUser, "", ""},
		"its password taken out": {fullUser, "{" + readsT + "}", aclOfU},
		"changed to tls":         {fullUser, "{authentication: {type: tls}}", ""},
		"tls, deleted":           {"{authentication: {type: tls}, " + readsT + "}", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.set(kindUser, "u", "a", c.before)
			w.must(w.kube.Patch(t.Context(), w.object(kindUser, "u"), client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"annotations": null}}`))))
			password := w.a.passwords["u"]
			if c.then == "" {
				w.remove(kindUser, "u")
				w.expect(kindUser, "u", "gone")
			} else {
				w.set(kindUser, "u", "a", c.then)
				w.expect(kindUser, "u", ready)
			}
			if w.holds(w.a, c.want); c.before == c.then && w.a.passwords["u"] != password {
				t.Error("the password was written again")
			}
		})
	}
}

func TestACopiedManifestDoesNotRemoveTheOriginal(t *testing.T) {
	w := newWorld(t)
	w.set(kindUser, "u", "a", fullUser)
	var original strimzi.KafkaUser
	w.must(w.kube.Get(t.Context(), w.key("u"), &original))
	duplicate := &strimzi.KafkaUser{ObjectMeta: w.meta("copy")}
	duplicate.Annotations, duplicate.Labels = original.Annotations, map[string]string{"strimzi.io/cluster": "b"}
	w.must(w.kube.Create(t.Context(), duplicate))
	writes := w.a.writes
	if w.settle(); w.a.writes != writes {
		t.Error("the original's cluster was written to")
	}
}

func TestSecretsThatAreNotTheUsers(t *testing.T) {
	w := newWorld(t)
	w.must(w.kube.Create(t.Context(), &corev1.Secret{ObjectMeta: w.meta("taken"), Data: map[string][]byte{"password": []byte("mine")}}))
	w.set(kindUser, "taken", "a", fullUser)
	w.expect(kindUser, "taken", notReady, "valueFrom")
	w.set(kindUser, "b-pool-1", "a", "{"+scram+"}")
	w.apply(`{kind: KafkaNodePool, metadata: {name: pool, labels: {strimzi.io/cluster: b}}, spec: {replicas: 1, roles: [broker], storage: {type: ephemeral}}}`)
	for _, name := range []string{"b-pool-7", "a-zookeeper-3", "a-trustbundle"} {
		w.set(kindUser, name, "a", fullUser)
		if w.expect(kindUser, name, notReady, "rename the user"); w.secret(name).Name != "" {
			t.Errorf("the Secret %s was made", name)
		}
	}
	w.expect(kindUser, "b-pool-1", ready, "SecretNameClash")
	w.set(kindUser, "a-pool-7", "a", "{"+scram+"}")
	w.holds(w.a, "password:a-pool-7 password:b-pool-1")
}

func TestAUsersLabelsReachItsSecret(t *testing.T) {
	for _, kind := range []string{"tls", "scram-sha-512"} {
		w := newWorld(t)
		spec := "{authentication: {type: " + kind + "}, template: {secret: {metadata: {labels: {tier: template}}}}}"
		w.set(kindUser, "u", "a", spec)
		before := w.secret("u")
		w.set(kindUser, "u", "a, team: shop, tier: user, app.kubernetes.io/instance: argo", spec)
		after, want := w.secret("u"), maps.Clone(before.Labels)
		if want["team"] = "shop"; !maps.Equal(after.Labels, want) || len(before.Data) == 0 || !reflect.DeepEqual(before.Data, after.Data) {
			t.Errorf("%s: labels %v, or the data changed", kind, after.Labels)
		}
		if w.set(kindUser, "u", "a", spec); !maps.Equal(w.secret("u").Labels, before.Labels) {
			t.Errorf("%s: labels %v", kind, w.secret("u").Labels)
		}
	}
}

func TestACIDRHostNeedsKafka44(t *testing.T) {
	w := newWorld(t)
	w.set(kindUser, "u", "a", `{authorization: {type: simple, acls: [{resource: {type: topic, name: t}, operations: [Read]},
		{type: deny, host: 10.0.0.0/8, resource: {type: topic, name: t}, operations: [Read]}]}}`)
	for _, version := range []string{"null", "4.3-IV0", "4.4-IV0"} {
		w.patchStatus("Kafka", "a", "{kafkaMetadataVersion: "+version+"}")
		w.settle()
		w.expect(kindUser, "u", notReady, "acls[1].host")
		w.holds(w.a, "")
	}
	w.patchStatus("Kafka", "a", "{kafkaMetadataVersion: 4.4-IV2}")
	w.settle()
	w.holds(w.a, aclOfU+" acl:u:DENY:READ:LITERAL:t:10.0.0.0/8")
}

func TestAHugeStringFailsAlone(t *testing.T) {
	w := newWorld(t)
	bad := map[string][]string{
		kindTopic: {`{topicName: HUGE}`, `{config: {retention.ms: HUGE}}`, `{config: {HUGE: 1}}`},
		kindUser:  {"{" + strings.Replace(readsT, "name: t", `name: HUGE`, 1) + "}", "{" + strings.Replace(readsT, "operations", `host: "10.0.0.0/HUGE8", operations`, 1) + "}"},
	}
	for kind, specs := range bad {
		for i, spec := range specs {
			object := w.object(kind, fmt.Sprint("bad-", i))
			object.SetLabels(map[string]string{"strimzi.io/cluster": "a"})
			object.Object["spec"] = w.parse(spec)
			w.must(w.kube.Create(t.Context(), object)) // An apply is YAML, which has no key that long.
			w.settle()
			w.expect(kind, fmt.Sprint("bad-", i), reasonInvalid)
		}
	}
	w.set(kindTopic, "t", "a", "{}")
	w.set(kindUser, "u", "a", fullUser)
	w.holds(w.a, fullUserIn+" topic:t:1:map[]")
}
