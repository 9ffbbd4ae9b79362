//go:build lab

package scenarios

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/faults"
	"github.com/ballast-kafka/ballast/integration/observe"
	"github.com/ballast-kafka/ballast/integration/traffic"
	"github.com/ballast-kafka/ballast/services/names"
)

// This file has what the take-over from a stand-in and that from a real Strimzi share.

const (
	selectorLabel = "app.kubernetes.io/operator"
	// strimzisMark is on each pod that Strimzi has defined.
	strimzisMark = "strimzi.io/revision"
)

// moving is a cluster that changes hands, with what must stay as it was.
type moving struct {
	*cluster.Cluster
	// clients are set up once, before the first take-over.
	clients []traffic.Target
	// users are the names of the Secrets that they log in with.
	users []string
	kept  constants
}

type constants struct {
	identity checks.Identity
	// settings are by "POD: KEY".
	settings  map[string]string
	addresses string
	secrets   secretContents
}

// ownSettings are how each operator brings in its certificates, names itself, and spells an address.
var ownSettings = regexp.MustCompile(`ssl\.(keystore|truststore|key|allow)\.|^config\.providers|^(super\.users|listeners|controller\.quorum\.voters|zookeeper\.connect)$|` +
	`^(broker\.id\.generation\.enable|sasl\.enabled\.mechanisms|log\.message\.format\.version)$`)

func (m *moving) constants(t *testing.T) (now constants) {
	t.Helper()
	eventually(t, func() (err error) {
		now.identity, err = observe.Identity(t.Context(), m.Cluster)
		return err
	})
	now.settings, now.secrets = map[string]string{}, secretContents{}
	for _, pod := range pods(t, m.Cluster) {
		if id, _ := names.NodeID(pod.Name); cluster.IsBroker(pod) {
			for key, value := range brokerSettings(t, m.Cluster, pod.Name, int(id)) {
				if !ownSettings.MatchString(key) {
					now.settings[pod.Name+": "+key] = normalSetting(key, value)
				}
			}
		}
	}
	now.addresses = kubectl(t, "get", "services", "-n", m.Namespace, "-l", names.LabelCluster+"="+m.Name,
		"-o", `jsonpath={range .items[*]}{.metadata.name} {.spec.clusterIP} {.spec.ports[*].nodePort}{"\n"}{end}`)
	for _, user := range m.users {
		now.secrets[user] = secretData(t, m.Cluster, user)
	}
	return now
}

// normalSetting puts a list in order, and drops what Kafka itself ignores.
func normalSetting(key, value string) string {
	switch key {
	case "inter.broker.protocol.version":
		value, _, _ = strings.Cut(value, "-IV")
	case "ssl.endpoint.identification.algorithm":
		value = strings.ToLower(value)
	}
	return strings.Join(slices.Sorted(strings.SplitSeq(value, ",")), ",")
}

func (m *moving) expectSame(t *testing.T) {
	t.Helper()
	now := m.constants(t)
	expect(t, errors.Join(checks.SameCluster(m.kept.identity, now.identity), m.kept.secrets.keptIn(now.secrets)))
	if now.addresses != m.kept.addresses {
		t.Errorf("the Services were\n%sand are\n%s", m.kept.addresses, now.addresses)
	}
	both := maps.Clone(now.settings)
	maps.Copy(both, m.kept.settings)
	for _, key := range slices.Sorted(maps.Keys(both)) {
		if was, is := m.kept.settings[key], now.settings[key]; was != is {
			t.Errorf("%s was %q, and is %q", key, was, is)
		}
	}
	t.Logf("%d settings compared", len(both))
}

// watch records the cluster while every client writes. The function that it returns ends that, and holds the run to what
// is true under either operator: no unsafe stop, and no lost write.
func (m *moving) watch(t *testing.T) (*observe.Run, func() *checks.Record) {
	t.Helper()
	run := record(t, m.Cluster)
	var producers []*traffic.Producer
	for _, target := range m.clients {
		producers = append(producers, traffic.Start(t.Context(), target))
	}
	flowing := func() {
		since := time.Now()
		for _, producer := range producers {
			eventually(t, func() error { return producer.Flowing(since) })
		}
	}
	flowing()
	return run, func() *checks.Record {
		t.Helper()
		flowing()
		seen := finish(t, m.Cluster, run)
		expect(t, errors.Join(checks.SafeStops(seen), checks.NothingRemoved(seen)))
		for i, target := range m.clients {
			writes := producers[i].Stop()
			eventually(t, func() (err error) {
				writes.Read, err = traffic.Read(t.Context(), target)
				return err
			})
			expect(t, checks.NoWriteLost(writes))
			t.Logf("%s: %d writes acknowledged, %d attempts failed, longest pause %s", target.Topic, len(writes.Acknowledged), writes.Failed, writes.LongestGap)
		}
		return seen
	}
}

func (m *moving) kubectl(t *testing.T, args ...string) string {
	t.Helper()
	return kubectl(t, append(args, "-n", m.Namespace)...)
}

// blocked runs a command of the plugin that must end with the status 3, and say these things.
func (m *moving) blocked(t *testing.T, command []string, says ...string) string {
	t.Helper()
	out, err := cluster.Kubectl(t.Context(), "", append(append([]string{"ballast"}, command...), m.Name, "-n", m.Namespace)...)
	must(t, contains(fmt.Sprint(out, err), append(says, "exit status 3")...))
	return out
}

// wish is a commit to Git: the annotation, and the end of Strimzi's label.
func (m *moving) wish(t *testing.T, value string) {
	t.Helper()
	patch(t, m.Cluster, fmt.Sprintf(`{"metadata": {"labels": {%q: null}, "annotations": {"ballast.io/adopt": %q}}}`, selectorLabel, value))
}

var storedPhase = regexp.MustCompile(`"phase":"(\w+)"`)

// phase is the stored one, or "".
func (m *moving) phase(ctx context.Context) (string, error) {
	var stored corev1.ConfigMap
	err := kube.Get(ctx, m.Key(m.Name+"-kafka-takeover"), &stored)
	if found := storedPhase.FindStringSubmatch(stored.Data["takeover.json"]); found != nil {
		return found[1], nil
	}
	return "", client.IgnoreNotFound(err)
}

func (m *moving) awaitPhase(t *testing.T, oneOf ...string) {
	t.Helper()
	must(t, cluster.Poll(t.Context(), 50*time.Millisecond, func() error {
		if phase, err := m.phase(t.Context()); err != nil || !slices.Contains(oneOf, phase) {
			return errors.Join(err, fmt.Errorf("the phase is %q, not one of %q: %s", phase, oneOf, conditions(t, m.Cluster)))
		}
		return nil
	}))
}

// killOperator replaces its pods too, as the kubelet's back-off would grow to minutes.
func (m *moving) killOperator(t *testing.T) {
	t.Helper()
	leader, err := faults.Leader(t.Context(), kube, "cluster-operator")
	must(t, err)
	must(t, faults.Signal(t.Context(), kube, leader, "KILL"))
	phase, err := m.phase(t.Context())
	must(t, errors.Join(err, kube.Delete(t.Context(), &leader)))
	t.Logf("the operator was killed in the phase %s", phase)
	eventually(t, func() error {
		_, err := faults.Leader(t.Context(), kube, "cluster-operator")
		return err
	})
}

func (m *moving) strimzisPods(t *testing.T) []corev1.Pod {
	t.Helper()
	return slices.DeleteFunc(pods(t, m.Cluster), func(pod corev1.Pod) bool { return pod.Annotations[strimzisMark] == "" })
}

// pauseRestarts lets this many pods of a take-over have their turn, and no more until resume.
func (m *moving) pauseRestarts(t *testing.T, run *observe.Run, count int) {
	t.Helper()
	awaitStops(t, run, count)
	plugin(t, m.Cluster, "pause")
	m.awaitInSync(t)
}

func (m *moving) awaitInSync(t *testing.T) {
	t.Helper()
	probe, count := m.Probe(), 0
	defer probe.Close()
	for _, ids := range m.kept.identity.NodeIDs {
		count += len(ids)
	}
	eventually(t, func() error {
		if serving := slices.DeleteFunc(pods(t, m.Cluster), func(pod corev1.Pod) bool { return !cluster.Serving(&pod) }); len(serving) < count {
			return fmt.Errorf("%d of %d pods serve", len(serving), count)
		}
		return probe.InSync(t.Context())
	})
}

// strike kills the container of a pod that has not had its turn, and then deletes the pod. Each time it must come back as
// Strimzi made it. It returns the pod's name once for each restart that this has caused.
func (m *moving) strike(t *testing.T, pod corev1.Pod) (restarts []string) {
	t.Helper()
	// A change to the pod has the kubelet refresh its ConfigMap and Secrets now, so that it starts from what Ballast has left there.
	m.kubectl(t, "annotate", "pod", pod.Name, "example.com/refresh=now")
	var now corev1.Pod
	comesBack := func(changed func(*corev1.Pod) bool) {
		t.Helper()
		eventually(t, func() error {
			now = corev1.Pod{}
			if err := kube.Get(t.Context(), m.Key(pod.Name), &now); err != nil || !changed(&now) || !cluster.Serving(&now) {
				return errors.Join(err, fmt.Errorf("%s is not back: %+v", pod.Name, now.Status.ContainerStatuses))
			}
			return nil
		})
		if was, is := pod.Spec.Containers[0], now.Spec.Containers[0]; now.Annotations[strimzisMark] != pod.Annotations[strimzisMark] || was.Image != is.Image || !slices.Equal(was.Args, is.Args) {
			t.Errorf("%s has not come back as it was: %+v", pod.Name, is)
		}
		m.awaitInSync(t)
	}
	must(t, faults.Signal(t.Context(), kube, pod, "KILL"))
	comesBack(func(now *corev1.Pod) bool {
		return now.Status.ContainerStatuses[0].RestartCount > pod.Status.ContainerStatuses[0].RestartCount
	})
	crashes := now.Status.ContainerStatuses[0].RestartCount - pod.Status.ContainerStatuses[0].RestartCount
	if crashes > 1 { // A broker cannot register in ZooKeeper until its old session has expired.
		expect(t, contains(m.kubectl(t, "logs", pod.Name, "--previous", "--tail=300"), "NodeExists"))
	}
	m.kubectl(t, "delete", "pod", pod.Name, "--wait=false")
	comesBack(func(now *corev1.Pod) bool { return now.UID != pod.UID })
	return slices.Repeat([]string{pod.Name}, int(crashes)+1)
}

// expectNoTrace fails for each object in the namespace, of these kinds, whose YAML holds one of some texts.
func (m *moving) expectNoTrace(t *testing.T, kinds string, texts ...string) {
	t.Helper()
	eventually(t, func() (err error) {
		all := m.kubectl(t, "get", kinds, "-l", names.LabelCluster+"="+m.Name, "-o", "yaml", "--show-managed-fields")
		for object := range bytes.SplitSeq([]byte(all), []byte("\n- apiVersion: ")) {
			for _, text := range texts {
				if bytes.Contains(object, []byte(text)) {
					err = errors.Join(err, fmt.Errorf("%q is in %s", text, regexp.MustCompile(`(?m)^  kind: .*|^    name: .*`).FindAll(object, -1)))
				}
			}
		}
		return err
	})
}

// expectFinished looks for what only Strimzi needed.
func (m *moving) expectFinished(t *testing.T) {
	t.Helper()
	m.expectNoTrace(t, "configmaps,services,pvc,pdb,networkpolicies,serviceaccounts,roles,rolebindings,deployments,strimzipodsets",
		"managed-by: strimzi-cluster-operator", "entity-operator", "kind: KafkaNodePool", "port: 8443", "listeners.config")
	expect(t, contains(plugin(t, m.Cluster, "status"), "Finished"))
}

// expectGivenBack looks for what only Ballast needed.
func (m *moving) expectGivenBack(t *testing.T) {
	t.Helper()
	m.expectNoTrace(t, "kafkatopics,kafkausers,kafkarolls,configmaps,secrets,services,pvc,pdb,networkpolicies,strimzipodsets", " ballast.io/", "managed-by: ballast")
}

// expectUntouched fails if Ballast has written to anything whose name holds this text.
func expectUntouched(t *testing.T, name string, since time.Time) {
	t.Helper()
	writes, err := observe.Writes(kube.Lab, since, time.Now())
	must(t, err)
	for _, w := range writes {
		if strings.Contains(w.Name, name) {
			t.Errorf("%s sent %s for %s %s", w.User, w.Verb, w.Resource, w.Name)
		}
	}
}
