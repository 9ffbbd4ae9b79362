//go:build lab

package scenarios

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/integration/released"
	"github.com/ballast-kafka/ballast/services/api/podset"
)

// checkoutTag is that of the images that make lab-up loads.
const checkoutTag = "lab"

// The brokers of two clusters are in mid-roll at the upgrade. Their controller and their ZooKeeper member are not
// rolled, and neither is a third cluster.
func TestUpgradeFromTheRelease(t *testing.T) {
	began := time.Now()
	step := func(what string) { t.Helper(); t.Logf("%3.0fs %s", time.Since(began).Seconds(), what) }
	release, err := released.Build(t.Context(), kube.Lab.Source)
	must(t, err)

	step("The release takes the checkout's place")
	vault := secretManifest("vault", map[string][]byte{"password": []byte("from the vault")})
	kraft, classic, idle := create(t, "kraft", vault), create(t, "classic", vault), create(t, "idle", vault)
	all, rolled := []*cluster.Cluster{kraft, classic, idle}, []*cluster.Cluster{kraft, classic}
	namespaces := []string{kraft.Namespace, classic.Namespace, idle.Namespace}
	undo(t, func(ctx context.Context) error { return kube.Lab.Install(ctx) })
	// After an uninstall, even the services' own certificates are the release's work.
	_, err = output(exec.CommandContext(t.Context(), "helm", "uninstall", lab.Release, "-n", lab.Namespace), "")
	must(t, err)
	must(t, release.Install(t.Context(), kube.Lab, namespaces...))
	awaitServiceImages(t, released.Tag)

	step("It makes the clusters")
	for _, c := range all {
		must(t, c.Apply(t.Context(), upgradeManifest(t, c.Name)))
	}
	for _, c := range all {
		must(t, c.WaitSettled(t.Context()))
	}
	for _, c := range rolled {
		must(t, c.Apply(t.Context(), strings.ReplaceAll(upgradeManifest(t, "entities"), "CLUSTER", c.Name)))
	}
	logins := map[*cluster.Cluster][]login{}
	for _, c := range rolled {
		awaitTopicsAndUsers(t, c)
		logins[c] = userLogins(t, c)
		writeOrder(t, login{servers: c.Bootstrap(9092)}, "before the upgrade")
	}
	ignored := ignoredByRelease(t, release, all)
	secrets := readSecrets(t, append(namespaces, lab.Namespace))
	kraftRun, classicRun, idleRun := recordUnderTraffic(t, kraft), recordUnderTraffic(t, classic), record(t, idle)

	step("It starts two rolls")
	kraftRoll, classicRoll := holdBrokers(t, kraft), holdBrokers(t, classic)
	must(t, kraft.MarkPool(t.Context(), "broker", 1))
	kubectl(t, "annotate", "strimzipodset", "classic-kafka", "-n", classic.Namespace, "strimzi.io/manual-rolling-update=true")
	eventually(t, func() error { return errors.Join(kraftRoll.advance(t.Context()), classicRoll.advance(t.Context())) })

	step("helm upgrade")
	must(t, kube.Lab.Install(t.Context()))
	awaitServiceImages(t, checkoutTag)
	for _, roll := range []*heldRoll{kraftRoll, classicRoll} {
		must(t, roll.inTheMiddle(t.Context()))
		must(t, roll.letGo(t.Context(), roll.brokers...))
	}

	step("The checkout finishes the rolls")
	for _, c := range all {
		awaitHelperImage(t, c, checkoutTag)
		must(t, c.WaitSettled(t.Context()))
	}
	for _, pod := range pods(t, kraft) {
		if slices.Contains(kraftRoll.names(), pod.Name) && cluster.Mark(&pod) != 1 {
			t.Errorf("%s does not have the changed spec", pod.Name)
		}
	}

	step("It takes up the topics and users")
	for _, c := range rolled {
		// Only a new generation shows that this operator has looked at each one, and at its Secret.
		kubectl(t, "patch", "kafkatopic", "orders", "-n", c.Namespace, "--type=merge", "-p", `{"spec": {"config": {"retention.ms": 172800000}}}`)
		kubectl(t, "patch", "kafkauser", "mutual", "generated", "supplied", "-n", c.Namespace, "--type=merge", "-p", `{"spec": {"quotas": {"producerByteRate": 1048576}}}`)
	}
	for _, c := range rolled {
		awaitTopicsAndUsers(t, c)
		for i, user := range logins[c] {
			writeOrder(t, user, fmt.Sprint("by user ", i))
		}
		orders, err := logins[c][0].kcat(t, "", "-C", "-t", "orders", "-e", "-q")
		expect(t, errors.Join(err, contains(orders, "before the upgrade", "by user 0", "by user 1", "by user 2")))
	}

	step("The release's plugin talks to the new roller")
	oldPlugin := func(c *cluster.Cluster, args ...string) string {
		t.Helper()
		out, err := output(exec.CommandContext(t.Context(), release.Plugin(), append(args, c.Name, "-n", c.Namespace)...), "")
		expect(t, err)
		return out
	}
	for _, roll := range []*heldRoll{kraftRoll, classicRoll} {
		c := roll.cluster
		expect(t, contains(oldPlugin(c, "status"), append(podNames(t, c), "4 of 4 pods in sync")...))
		expect(t, contains(oldPlugin(c, "plan"), podNames(t, c)...))
		expect(t, contains(oldPlugin(c, "history"), roll.names()...))
	}
	const again = "kraft-broker-0"
	expect(t, contains(oldPlugin(kraft, "roll", "--pod", again, "--timeout", cluster.Patience.String()), "Done", "1 pod restarted"))

	step("Nothing else has changed")
	verify(t, kraft, kraftRun, append(kraftRoll.names(), again)...)
	verify(t, classic, classicRun, classicRoll.names()...)
	verify(t, idle, idleRun)
	expect(t, secrets.keptIn(readSecrets(t, append(namespaces, lab.Namespace))))
	for _, c := range all {
		expectStillIgnored(t, c, ignored[c])
	}
	step("Done")
}

func upgradeManifest(t *testing.T, name string) string {
	manifest, err := os.ReadFile(filepath.Join("testdata", "upgrade", name+".yaml"))
	must(t, err)
	return string(manifest)
}

// awaitServiceImages waits until no pod of Ballast's has another tag, not even one that is terminating.
func awaitServiceImages(t *testing.T, tag string) {
	t.Helper()
	eventually(t, func() error {
		images := kubectl(t, "get", "pods", "-n", lab.Namespace, "-o", "jsonpath={.items[*].spec.containers[*].image}")
		if strings.Count(images+" ", ":"+tag+" ") != len(strings.Fields(images)) {
			return fmt.Errorf("the services run %s; want only the tag %s", images, tag)
		}
		return contains(images, "cluster-operator:", "roller:", "drain-cleaner:")
	})
}

// awaitHelperImage waits until the operator with this tag has written each of the cluster's pod sets.
func awaitHelperImage(t *testing.T, c *cluster.Cluster, tag string) {
	t.Helper()
	eventually(t, func() error {
		var sets podset.StrimziPodSetList
		if err := kube.List(t.Context(), &sets, c.Own()...); err != nil || len(sets.Items) == 0 {
			return errors.Join(err, fmt.Errorf("no pod set of %s is seen", c.Name))
		}
		for _, set := range sets.Items {
			for _, pod := range set.Spec.Pods {
				if image := pod.Spec.InitContainers[0].Image; !strings.HasSuffix(image, ":"+tag) {
					return fmt.Errorf("%s would begin with %s", pod.Name, image)
				}
			}
		}
		return nil
	})
}

// heldRoll keeps a roll of three brokers in its middle for as long as an upgrade takes. Each pod has a finalizer, so
// the one that is stopped cannot be replaced until it is let go.
type heldRoll struct {
	cluster *cluster.Cluster
	// brokers are the pods from before the roll.
	brokers []corev1.Pod
}

const holdFinalizer = "example.com/upgrade"

func holdBrokers(t *testing.T, c *cluster.Cluster) *heldRoll {
	t.Helper()
	r := &heldRoll{c, slices.DeleteFunc(pods(t, c), func(p corev1.Pod) bool { return !cluster.IsBroker(p) })}
	undo(t, func(ctx context.Context) error { return r.letGo(ctx, r.brokers...) })
	for _, pod := range r.brokers {
		must(t, patchPodMetadata(t.Context(), pod, "finalizers"))
	}
	return r
}

func (r *heldRoll) letGo(ctx context.Context, brokers ...corev1.Pod) (err error) {
	for _, pod := range brokers {
		err = errors.Join(err, client.IgnoreNotFound(patchPodMetadata(ctx, pod, "$deleteFromPrimitiveList/finalizers")))
	}
	return err
}

func patchPodMetadata(ctx context.Context, pod corev1.Pod, key string) error {
	patch := fmt.Appendf(nil, `{"metadata": {%q: [%q]}}`, key, holdFinalizer)
	return kube.Patch(ctx, pod.DeepCopy(), client.RawPatch(types.StrategicMergePatchType, patch))
}

func (r *heldRoll) names() (all []string) {
	for _, pod := range r.brokers {
		all = append(all, pod.Name)
	}
	return all
}

// progress returns those of the brokers from before the roll that are terminating, and those that have not been stopped.
func (r *heldRoll) progress(ctx context.Context) (stopped, untouched []corev1.Pod, err error) {
	now, err := r.cluster.Pods(ctx)
	for _, pod := range now {
		switch {
		case !slices.ContainsFunc(r.brokers, func(p corev1.Pod) bool { return p.UID == pod.UID }):
		case pod.DeletionTimestamp != nil:
			stopped = append(stopped, pod)
		default:
			untouched = append(untouched, pod)
		}
	}
	return stopped, untouched, err
}

// advance lets the first broker go when it is stopped, and returns nil once the second is.
func (r *heldRoll) advance(ctx context.Context) error {
	stopped, untouched, err := r.progress(ctx)
	if err == nil && len(untouched) == 2 {
		err = r.letGo(ctx, stopped...)
	}
	return errors.Join(err, r.inTheMiddle(ctx))
}

// inTheMiddle is nil if, by the pods and by the ledger, one broker has restarted, one is stopped, and one waits.
func (r *heldRoll) inTheMiddle(ctx context.Context) error {
	stopped, untouched, err := r.progress(ctx)
	ledger, ledgerErr := r.cluster.Ledger(ctx)
	if err := errors.Join(err, ledgerErr); err != nil {
		return err
	}
	if len(stopped) != 1 || len(untouched) != 1 || len(ledger.Restarts) != 2 || !ledger.UnderWay() {
		return fmt.Errorf("%s is not in mid-roll: %d of its old brokers are terminating and %d run, and the ledger has %+v",
			r.cluster.Name, len(stopped), len(untouched), ledger.Restarts)
	}
	return nil
}
