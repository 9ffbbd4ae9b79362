//go:build lab

package scenarios

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/faults"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

func TestBlindBallastRestartsNothing(t *testing.T) {
	c := shared(t)
	before := pods(t, c)
	run := recordUnderTraffic(t, c)

	// Each fault begins before the last one ends, so Ballast never gets a look in between.
	heal := faults.Heal(func(context.Context) error { return nil })
	throughEachFault := func(status func() string) {
		for _, fault := range []struct {
			begin func(context.Context, *cluster.Kube) (faults.Heal, error)
			shows string
		}{{faults.BreakDNS, "no such host"}, {faults.BreakTLS, "x509"}, {faults.BreakNetwork, "timeout"}} {
			next, err := fault.begin(t.Context(), kube)
			must(t, err)
			undo(t, next)
			must(t, heal(t.Context()))
			heal = next
			eventually(t, func() error { return contains(status(), fault.shows) })
		}
	}

	throughEachFault(func() string {
		out, err := cluster.Kubectl(t.Context(), "", "ballast", "status", c.Name, "-n", c.Namespace)
		return fmt.Sprint(out, err)
	})
	if ledger, err := c.Ledger(t.Context()); err != nil || len(ledger.Restarts) > 0 {
		t.Errorf("with no change pending, the roller has queued %+v (%v)", ledger.Restarts, err)
	}

	kubectl(t, "patch", "kafkanodepool", "broker", "-n", c.Namespace, "--type=merge", "-p",
		`{"spec": {"template": {"kafkaContainer": {"env": [{"name": "CHANGE", "value": "`+rand.Text()+`"}]}}}}`)
	throughEachFault(func() string {
		ledger, err := c.Ledger(t.Context())
		if err != nil || !slices.ContainsFunc(ledger.Restarts, func(r roll.Restart) bool { return r.Reason == roll.ReasonUnreachable }) {
			return fmt.Sprintf("no restart waits to see Kafka (%v)", err)
		}
		return conditions(t, c)
	})
	t.Log(conditions(t, c))

	healed := time.Now()
	must(t, heal(t.Context()))
	seen := verify(t, c, run, before[0].Name, before[1].Name, before[2].Name)
	if stops := seen.Stops(); len(stops) > 0 && stops[0].Stopped.Before(healed) {
		t.Errorf("%s was stopped while Kafka could not be seen", stops[0].Name)
	}
}

func TestBadChangeStopsAfterOnePod(t *testing.T) {
	for _, test := range []struct {
		name, object, change, revert string
		// shows is in the Kafka's status.
		shows string
	}{
		{"image", "kafka/my-cluster", `{"kafka": {"image": "lab.invalid/missing:1"}}`, `{"kafka": {"image": null}}`, "lab.invalid/missing:1"},
		{"config", "kafka/my-cluster", `{"kafka": {"config": {"queued.max.requests": 0}}}`,
			`{"kafka": {"config": {"queued.max.requests": null}}}`, "my-cluster-controller-"},
		{"unschedulable", "kafkanodepool/controller", `{"resources": {"requests": {"cpu": 4096}}}`, `{"resources": null}`, "Insufficient cpu"},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := shared(t)
			run := recordUnderTraffic(t, c)
			apply := func(ctx context.Context, spec string) error {
				_, err := cluster.Kubectl(ctx, "", "patch", test.object, "-n", c.Namespace, "--type=merge", "-p", `{"spec": `+spec+`}`)
				return err
			}
			undo(t, func(ctx context.Context) error { return apply(ctx, test.revert) })
			must(t, apply(t.Context(), test.change))

			var reported time.Time
			eventually(t, func() error {
				defer func() { reported = time.Now() }()
				return contains(conditions(t, c), test.shows)
			})
			var failed string
			eventually(t, func() (err error) {
				failed, err = halted(t.Context(), c)
				return err
			})
			eventually(t, func() error { return contains(conditions(t, c), failed, test.shows) })
			t.Log(conditions(t, c))
			for _, pod := range pods(t, c) {
				for _, condition := range pod.Status.Conditions {
					if condition.Reason == corev1.PodReasonUnschedulable {
						expect(t, contains(conditions(t, c), condition.Message))
					}
				}
			}

			must(t, apply(t.Context(), test.revert))
			seen := finish(t, c, run)
			expect(t, errors.Join(checks.Always(seen), checks.NoWriteLost(seen.Traffic)))
			stops := seen.Stops()
			if len(stops) != 2 || stops[0].Name != failed || stops[1].Name != failed {
				t.Fatalf("stopped %+v; want %s, once for the change and once for its repair", stops, failed)
			}
			if test.name == "unschedulable" {
				delay := reported.Sub(stops[1].Stalled)
				t.Logf("the status had the scheduler's message after %s", delay)
				if delay > 5*time.Second {
					t.Error("the limit is 5s")
				}
			}
		})
	}
}

// halted returns the pod that halted the rollout, once every other pod waits for that reason.
func halted(ctx context.Context, c *cluster.Cluster) (string, error) {
	ledger, err := c.Ledger(ctx)
	if err != nil || ledger.Halt == nil {
		return "", errors.Join(err, fmt.Errorf("the rollout is not halted: %s", ledger.Summary))
	}
	for _, restart := range ledger.Restarts {
		if restart.Pod != ledger.Halt.Pod && restart.Reason != roll.ReasonHalted {
			return "", fmt.Errorf("%s is %s: %s", restart.Pod, restart.State, restart.Message)
		}
	}
	return ledger.Halt.Pod, nil
}

// conditions is the text of the Kafka's status conditions.
func conditions(t *testing.T, c *cluster.Cluster) string {
	t.Helper()
	kafka, err := c.Kafka(t.Context())
	must(t, err)
	return fmt.Sprintf("%+v", kafka.Status.Conditions)
}
