//go:build lab

package scenarios

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/integration/checks"
)

func TestStorage(t *testing.T) {
	t.Parallel()
	const first = "{id: 1, type: persistent-claim, size: 1Gi}"
	c := fresh(t, "disks", strings.Replace(combined("disks", 3, "standard"),
		"{type: persistent-claim, size: 1Gi, class: standard}", "{type: jbod, volumes: ["+first+"]}", 1))
	in := func(args ...string) string { return kubectl(t, append(args, "-n", c.Namespace)...) }
	setVolumes := func(volumes string) {
		in("patch", "kafkanodepool/node", "--type=merge", "-p", "spec: {storage: {volumes: ["+volumes+"]}}")
	}
	claims := func() string {
		return in("get", "pvc", "-o", "jsonpath={range .items[*]}{.metadata.name}={.status.capacity.storage} {end}")
	}
	const grown, second = "{id: 1, type: persistent-claim, size: 2Gi}", "{id: 0, type: persistent-claim, size: 1Gi, deleteClaim: true}"

	t.Run("a volume grows, and is never removed", func(t *testing.T) {
		run := record(t, c)
		setVolumes(second)
		eventually(t, func() error { return contains(conditions(t, c), "removing the volume data-1") })
		setVolumes(grown)
		eventually(t, func() error {
			return contains(claims(), "data-1-disks-node-0=2Gi data-1-disks-node-1=2Gi data-1-disks-node-2=2Gi")
		})
		verify(t, c, run)
	})

	t.Run("a volume is added, and a node wiped", func(t *testing.T) {
		run := recordUnderTraffic(t, c)
		setVolumes(grown + "," + second)
		eventually(t, func() error { return contains(claims(), "data-0-disks-node-") })
		must(t, c.WaitSettled(t.Context()))
		now := brokerSettings(t, c, "disks-node-0", 0)
		expect(t, errors.Join(contains(now["log.dirs"], "data-0/kafka-log0", "data-1/kafka-log0"), contains(now["metadata.log.dir"], "data-1/")))

		var before, after corev1.PersistentVolumeClaim
		must(t, kube.Get(t.Context(), c.Key("data-1-disks-node-1"), &before))
		in("annotate", "pod/disks-node-1", "strimzi.io/delete-pod-and-pvc=true")
		eventually(t, func() error {
			if err := kube.Get(t.Context(), c.Key(before.Name), &after); err != nil || after.UID == before.UID {
				return errors.Join(err, errors.New("the claim has not been replaced"))
			}
			return nil
		})
		seen := finish(t, c, run)
		expect(t, errors.Join(
			checks.NoWriteLost(seen.Traffic), checks.SafeStops(seen), checks.Serial(seen), checks.TrueReports(seen),
			checks.NothingRemoved(seen, "data-0-disks-node-1", "data-1-disks-node-1"),
			checks.OneRestartPerCause(seen, "disks-node-0", "disks-node-1", "disks-node-1", "disks-node-2")))
	})

	t.Run("only claims with deleteClaim go with the Kafka", func(t *testing.T) {
		in("delete", "kafka/disks")
		// Without a quorum, the last broker would use up its grace period.
		eventually(t, func() error {
			in("delete", "pods", "--all", "--grace-period=1", "--wait=false")
			if left := claims(); left != "data-1-disks-node-0=2Gi data-1-disks-node-1=2Gi data-1-disks-node-2=2Gi " {
				return fmt.Errorf("the claims are %s", left)
			}
			return nil
		})
	})
}
