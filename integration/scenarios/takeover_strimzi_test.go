//go:build lab && strimzi

package scenarios

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/segmentio/kafka-go/sasl/scram"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/faults"
	"github.com/ballast-kafka/ballast/integration/images"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/integration/peer"
	"github.com/ballast-kafka/ballast/integration/traffic"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// fromStrimzi is the cluster of docs/takeover.md. Each step but the last begins and ends with Strimzi running it.
type fromStrimzi struct {
	moving
	// version is Kafka's.
	version string
	// first are the UIDs of the pods that Strimzi began with.
	first []string
}

// TestTakeOverFromStrimzi needs a new lab without Ballast, and a release's folder in STRIMZI.
func TestTakeOverFromStrimzi(t *testing.T) {
	began, s := time.Now(), newFromStrimzi(t, os.Getenv("STRIMZI"))
	s.installBeside(t)
	for _, step := range []struct {
		name string
		run  func(*testing.T)
	}{
		{"and back from the end", s.thereAndBack},
		{"and back from half-way", s.backFromHalfWay},
		{"a failed canary is put back", s.failCanary},
		{"Strimzi comes back unasked", s.strimziReturns},
		{"through faults, and without Strimzi", s.throughFaults},
	} {
		if !t.Run(step.name, step.run) {
			break
		}
	}
	expectUntouched(t, "neighbour", began)
}

// follow runs the commands under one heading of the manual.
func follow(t *testing.T, heading string) string {
	t.Helper()
	script := sectionCommands(t, "takeover", "## "+heading)
	return followManual(t, strings.NewReplacer("image.registry=registry.example.com/platform", "image.tag="+checkoutTag,
		"charts/ballast", filepath.Join(kube.Lab.Source, "charts", "ballast")).Replace(strings.Join(script, "")))
}

func installStrimzi(t *testing.T, folder string) {
	t.Helper()
	release, err := peer.Open(folder)
	must(t, err)
	must(t, release.Install(t.Context(), kube))
	kube, err = cluster.Connect()
	must(t, err)
}

func newFromStrimzi(t *testing.T, release string) *fromStrimzi {
	installStrimzi(t, release)
	must(t, kube.Lab.Build(t.Context()))
	s := &fromStrimzi{moving: moving{Cluster: &cluster.Cluster{Kube: kube, Namespace: "kafka", Name: "my-cluster"}, users: []string{"by-certificate", "by-password"}}}
	kind := "kraft"
	if strings.Contains(kubectl(t, "get", "crd", "-o", "name"), "kafkamirrormakers.") { // That kind went with ZooKeeper.
		kind = "zookeeper"
	}
	for _, name := range []string{kind, kind + "-neighbour", "entities"} {
		manifest, err := os.ReadFile(filepath.Join("testdata", "takeover", name+".yaml"))
		must(t, err)
		must(t, s.Apply(t.Context(), strings.ReplaceAll(string(manifest), "kafka.strimzi.io/v1\n", strimzi.GroupVersion.String()+"\n")))
	}
	s.kubectl(t, "wait", "kafkas", "--all", "--for=condition=Ready", "--timeout=10m")
	awaitTopicsAndUsers(t, s.Cluster)

	s.first = s.podUIDs(t)
	patch(t, s.Cluster, `{"spec": {"kafka": {"config": {"log.retention.ms": 172800000}}}}`)
	entities{Cluster: s.Cluster}.await(t, "kafka/"+s.Name)
	s.kept, s.version = s.constants(t), s.kubectl(t, "get", "kafka", s.Name, "-o", "jsonpath={.status.kafkaVersion}")
	for key, value := range s.kept.settings {
		if strings.HasSuffix(key, " log.retention.ms") && value != "172800000" {
			t.Fatalf("Strimzi has not changed the setting: %s is %s", key, value)
		}
	}
	s.clients = s.logIn(t)
	return s
}

// logIn makes a client with a certificate, and one with a password that comes in by the node port.
func (s *fromStrimzi) logIn(t *testing.T) []traffic.Target {
	roots, user := trusting(t, secretData(t, s.Cluster, s.Name+"-cluster-ca-cert")["ca.crt"]), secretData(t, s.Cluster, "by-certificate")
	password, err := scram.Mechanism(scram.SHA512, "by-password", string(secretData(t, s.Cluster, "by-password")["password"]))
	must(t, err)
	// A node's address is in no certificate, so only the issuer is checked.
	anyHost := &tls.Config{InsecureSkipVerify: true, VerifyConnection: func(state tls.ConnectionState) error {
		_, err := state.PeerCertificates[0].Verify(x509.VerifyOptions{Roots: roots})
		return err
	}}
	port := s.kubectl(t, "get", "service", s.Name+"-kafka-outside-bootstrap", "-o", "jsonpath={.spec.ports[0].nodePort}")
	return []traffic.Target{
		{Bootstrap: s.Bootstrap(9093), Topic: "by-certificate", Partitions: 3, TLS: loadTestCertificate(t, user["user.crt"], user["user.key"]).asClient(roots)},
		{Bootstrap: lab.Nodes[0].Address() + ":" + port, Topic: "by-password", Partitions: 3, TLS: anyHost, SASL: password},
	}
}

// installBeside follows the manual up to the take-over, which must restart nothing.
func (s *fromStrimzi) installBeside(t *testing.T) {
	report := s.blocked(t, []string{"adopt"}, "STRIMZI_CUSTOM_RESOURCE_SELECTOR", "the effective settings of 6 nodes", "6. my-cluster-")
	t.Log(report)
	crds := func() string {
		return kubectl(t, "get", "crd", "-l", "app=strimzi", "-o", "jsonpath={.items[*].metadata.generation}")
	}
	before := crds()
	follow(t, "Install Ballast beside Strimzi")
	if now := crds(); now != before {
		t.Errorf("Strimzi's CRDs had the generations %s, and have %s", before, now)
	}

	// The operator makes the checks too, and says so in Events while the status is Strimzi's.
	for _, wish := range [][2]string{{"strat", "write start, finish or release"}, {"start", "Ballast changes nothing"}} {
		s.kubectl(t, "annotate", "--overwrite", "kafka", s.Name, "ballast.io/adopt="+wish[0])
		eventually(t, func() error { return contains(s.kubectl(t, "get", "events"), wish[1]) })
	}
	s.kubectl(t, "annotate", "kafka", s.Name, "ballast.io/adopt-")

	follow(t, "Let Strimzi select its clusters by a label")
	eventually(t, func() error { // The old pod counts until it has gone.
		if operators := strings.Fields(s.kubectl(t, "get", "pods", "-l", "strimzi.io/kind=cluster-operator", "-o", "name")); len(operators) > 1 {
			return fmt.Errorf("Strimzi runs in %v", operators)
		}
		return nil
	})
	if exemption := regexp.MustCompile(`kubectl patch .*`).FindString(report); exemption != "" {
		followManual(t, exemption)
	}
	expect(t, contains(follow(t, "Check a cluster"), "Nothing blocks."))
	if must(t, s.WaitSettled(t.Context())); !slices.Equal(s.podUIDs(t), s.first) {
		t.Error("a pod has restarted, for the live setting or for the manual's first steps")
	}
}

func (s *fromStrimzi) podUIDs(t *testing.T) (uids []string) {
	for _, pod := range pods(t, s.Cluster) {
		uids = append(uids, string(pod.UID))
	}
	return uids
}

// giveBack ends once Strimzi calls the cluster Ready.
func (s *fromStrimzi) giveBack(t *testing.T) {
	t.Helper()
	expect(t, contains(follow(t, "Give it back"), "Strimzi says that my-cluster is Ready"))
	if theirs := s.strimzisPods(t); len(theirs) != 6 {
		t.Errorf("%d pods are Strimzi's", len(theirs))
	}
	s.expectGivenBack(t)
	s.changeEntities(t)
}

// changeEntities shows that some operator looks after the topics and users.
func (s *fromStrimzi) changeEntities(t *testing.T) {
	t.Helper()
	s.kubectl(t, "patch", "kafkatopic", "by-password", "--type=merge", "-p", fmt.Sprintf(`{"spec": {"config": {"retention.ms": %d}}}`, time.Now().Unix()))
	s.kubectl(t, "patch", "kafkauser", "by-password", "by-certificate", "--type=merge", "-p", fmt.Sprintf(`{"spec": {"quotas": {"producerByteRate": %d}}}`, time.Now().Unix()))
	awaitTopicsAndUsers(t, s.Cluster)
}

func (s *fromStrimzi) thereAndBack(t *testing.T) {
	all := podNames(t, s.Cluster)
	_, done := s.watch(t)
	began := time.Now()
	follow(t, "Take over")
	t.Logf("taken over in %s", time.Since(began).Round(time.Second))
	s.expectNoTrace(t, "deployments", "entity-operator")
	s.changeEntities(t)
	s.holdUpgrade(t)
	follow(t, "Finish")
	s.expectFinished(t)
	seen := done()
	expect(t, errors.Join(checks.Always(seen), checks.OneRestartPerCause(seen, all...)))
	s.expectSame(t)

	s.drainBesideNeighbour(t)

	_, done = s.watch(t)
	began = time.Now()
	s.giveBack(t)
	t.Logf("given back in %s", time.Since(began).Round(time.Second))
	expect(t, checks.OneRestartPerCause(done(), all...))
	s.expectSame(t)
}

// holdUpgrade asks for a version that would close the way back. On ZooKeeper the lab has no newer one.
func (s *fromStrimzi) holdUpgrade(t *testing.T) {
	if s.kept.identity.Quorum == checks.ZooKeeperQuorum {
		return
	}
	patch(t, s.Cluster, `{"spec": {"kafka": {"version": "4.4.0"}}}`)
	eventually(t, func() error { return contains(conditions(t, s.Cluster), "TakeoverHolds") })
	patch(t, s.Cluster, `{"spec": {"kafka": {"version": null}}}`)
	must(t, s.WaitSettled(t.Context()))
}

// drainBesideNeighbour drains a node with none of the neighbour's, whose only broker Strimzi would never let go.
func (s *fromStrimzi) drainBesideNeighbour(t *testing.T) {
	neighbours := pods(t, &cluster.Cluster{Kube: kube, Namespace: s.Namespace, Name: "neighbour"})
	ours := slices.DeleteFunc(pods(t, s.Cluster), func(pod corev1.Pod) bool {
		return slices.ContainsFunc(neighbours, func(other corev1.Pod) bool { return other.Spec.NodeName == pod.Spec.NodeName })
	})
	node := ours[0].Spec.NodeName
	evicted := podNames(t, s.Cluster, node)
	_, done := s.watch(t)
	took, err := drain(t, node).Wait()
	must(t, err)
	t.Logf("%s was drained of %v in %s", node, evicted, took.Round(time.Second))
	kubectl(t, "uncordon", node)
	seen := done()
	expect(t, errors.Join(checks.Always(seen), checks.OneRestartPerCause(seen, evicted...)))
	s.kubectl(t, "rollout", "status", "deployment/strimzi-cluster-operator")
	s.kept = s.constants(t) // A broker that has moved has another rack, and another node's address.
}

func (s *fromStrimzi) backFromHalfWay(t *testing.T) {
	run, done := s.watch(t)
	s.wish(t, "start")
	awaitStops(t, run, 4)
	s.wish(t, "release")
	s.awaitPhase(t, "Releasing")
	s.killOperator(t)
	eventually(t, func() error { return contains(conditions(t, s.Cluster), "WaitingForStrimzi") })
	if theirs := s.strimzisPods(t); len(theirs) == 0 {
		t.Error("the take-over went on to its end")
	}
	s.releaseInMidReconcile(t)
	s.awaitPhase(t, "Released")
	s.killOperator(t)
	s.giveBack(t)
	t.Logf("restarts: %v", done().Restarts())
	s.expectSame(t)
}

// releaseInMidReconcile freezes a busy operator until Strimzi has made its first writes, so that it goes on from what it read before.
func (s *fromStrimzi) releaseInMidReconcile(t *testing.T) {
	leader, err := faults.Leader(t.Context(), kube, "cluster-operator")
	must(t, err)
	frozen := make(chan error, 1)
	go func() { frozen <- faults.Signal(t.Context(), kube, leader, "STOP") }()
	for len(frozen) == 0 {
		touch := fmt.Appendf(nil, `{"metadata": {"annotations": {"example.test/touch": %q}}}`, time.Now())
		record := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: s.Namespace, Name: s.Name + "-kafka-takeover"}}
		must(t, kube.Patch(t.Context(), record, client.RawPatch(types.MergePatchType, touch)))
	}
	must(t, <-frozen)
	s.kubectl(t, "label", "kafka", s.Name, selectorLabel+"=strimzi")
	eventually(t, func() error {
		return contains(s.kubectl(t, "get", "secret", s.Name+"-cluster-ca", "--show-labels"), "managed-by=strimzi")
	})
	must(t, faults.Signal(t.Context(), kube, leader, "CONT"))
}

// failCanary takes Apache's image off the nodes, which cannot pull it.
func (s *fromStrimzi) failCanary(t *testing.T) {
	kafka, err := images.NewKafka(s.version)
	must(t, err)
	for _, n := range lab.Nodes {
		_, err := output(kube.Lab.OnNode(t.Context(), n, "ctr", "--namespace", "k8s.io", "images", "rm", "docker.io/apache/kafka:"+s.version), "")
		must(t, err)
	}
	run, done := s.watch(t)
	s.blocked(t, []string{"adopt", "--start"}, "halted", "kubectl ballast release")
	if stops := run.SoFar().Stops(); len(stops) != 1 {
		t.Errorf("%d pods were stopped", len(stops))
	}
	s.giveBack(t)
	t.Logf("restarts: %v", done().Restarts())
	s.expectSame(t)
	must(t, kube.Lab.Load(t.Context(), kafka.Archive()))
}

func (s *fromStrimzi) strimziReturns(t *testing.T) {
	run, done := s.watch(t)
	s.wish(t, "start")
	s.pauseRestarts(t, run, 1)
	s.kubectl(t, "label", "kafka", s.Name, selectorLabel+"=strimzi")
	eventually(t, func() error { return contains(s.kubectl(t, "get", "events"), "TakeoverStopped") })
	s.blocked(t, []string{"adopt"}, "Ballast has stopped")
	plugin(t, s.Cluster, "resume")
	s.giveBack(t)
	t.Logf("restarts: %v", done().Restarts())
	s.expectSame(t)
}

func (s *fromStrimzi) throughFaults(t *testing.T) {
	all := podNames(t, s.Cluster)
	run, done := s.watch(t)
	s.wish(t, "start")
	s.awaitPhase(t, "Preparing")
	s.killOperator(t)
	s.kubectl(t, "annotate", "kafka", s.Name, "ballast.io/adopt-")
	s.pauseRestarts(t, run, 1)
	waiting := s.strimzisPods(t)
	broker := waiting[slices.IndexFunc(waiting, func(pod corev1.Pod) bool { return cluster.IsBroker(pod) })]
	voter := waiting[slices.IndexFunc(waiting, func(pod corev1.Pod) bool { return !cluster.IsBroker(pod) })]
	all = slices.Concat(all, s.strike(t, broker), s.strike(t, voter))
	plugin(t, s.Cluster, "resume")
	waitForRestartUnderWay(t, s.Cluster)
	s.killOperator(t)
	s.awaitPhase(t, "Trial")
	s.killOperator(t)
	s.wish(t, "finish")
	s.awaitPhase(t, "Finishing", "Finished")
	s.killOperator(t)
	s.awaitPhase(t, "Finished")
	s.killOperator(t)
	follow(t, "Finish")
	s.expectFinished(t)

	stored := func() string {
		return s.kubectl(t, "get", "kafkas,kafkanodepools,kafkatopics,kafkausers", "-o", "jsonpath={.items[*].spec}")
	}
	before := stored()
	follow(t, "Remove Strimzi")
	if now := stored(); now != before {
		t.Errorf("the specs were\n%s\nand are\n%s", before, now)
	}
	eventually(t, func() error {
		if status := conditions(t, s.Cluster); strings.Contains(status, "TypoGuardOff") {
			return errors.New(status)
		}
		return nil
	})
	s.changeEntities(t)
	expect(t, checks.OneRestartPerCause(done(), all...))
	s.expectSame(t)
	expect(t, contains(plugin(t, s.Cluster, "roll", "--pod", broker.Name, "--timeout", cluster.Patience.String()), "1 pod restarted"))
}
