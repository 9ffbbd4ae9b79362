package chaos

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/faults"
	"github.com/ballast-kafka/ballast/services/names"
)

const podSets = "strimzipodsets"

// ofBallast are the faults of Ballast's own services, and of what they make.
var ofBallast = []kind{
	{name: "operator killed", share: 2, inflict: kill("cluster-operator")},
	{name: "roller killed", share: 2, inflict: kill("roller")},
	{name: "drain cleaner killed", share: 2, needsDrain: true, inflict: kill("drain-cleaner")},
	{name: "roller frozen past its lease", share: 1, inflict: (*strike).freezeRoller},
	{name: "webhook down", share: 1, needsDrain: true, inflict: (*strike).breakWebhook},
	{name: "webhook certificate rotated", share: 1, needsDrain: true, inflict: (*strike).rotateCertificate},
	{name: "objects deleted", share: 2, inflict: (*strike).deleteObjects},
}

// kill takes the leader or every replica. The drain cleaner has no leader.
func kill(component string) func(*strike, context.Context) error {
	return func(s *strike, ctx context.Context) error {
		if s.random.IntN(2) == 0 || component == "drain-cleaner" {
			defer s.land("every replica")
			return faults.Kill(ctx, s.Kube, component)
		}
		leader, err := faults.Leader(ctx, s.Kube, component)
		if err != nil {
			return err
		}
		defer s.land("the leader")
		return faults.Signal(ctx, s.Kube, leader, "KILL")
	}
}

func (s *strike) freezeRoller(ctx context.Context) error {
	frozen, err := faults.Leader(ctx, s.Kube, "roller")
	if err != nil {
		return err
	}
	if err := faults.Signal(ctx, s.Kube, frozen, "STOP"); err != nil {
		return err
	}
	s.land("the leader")
	// The kubelet would soon kill it for its liveness probe.
	briefly, cancel := context.WithTimeout(ctx, 35*time.Second)
	defer cancel()
	err = cluster.Eventually(briefly, func() error {
		leader, err := faults.Leader(briefly, s.Kube, "roller")
		if err == nil && leader.UID == frozen.UID {
			err = errors.New("the frozen roller still has the lease")
		}
		return err
	})
	// This fails only if the process has been ended meanwhile, and so cannot wake.
	return errors.Join(err, faults.Signal(context.WithoutCancel(ctx), s.Kube, frozen, "CONT"))
}

func (s *strike) breakWebhook(ctx context.Context) error {
	heal, err := faults.BreakWebhook(ctx, s.Cluster)
	if err != nil {
		return err
	}
	s.land("connections refused")
	sleep(ctx, 7*time.Second) // Longer than kubectl's pause between evictions.
	return end(ctx, heal)
}

func (s *strike) rotateCertificate(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	defer s.land("a new CA")
	return faults.RotateWebhookCertificate(ctx, s.Kube)
}

// deleteObjects takes all that the cluster has of one kind, the kinds in turn. Pods outlive their pod sets.
func (s *strike) deleteObjects(ctx context.Context) error {
	kinds := []string{"configmaps", podSets, "secrets", "services", "poddisruptionbudgets,networkpolicies"}
	kind := kinds[s.turn(len(kinds))]
	s.with(func(h *History) {
		// Only Strimzi could make what its pods start from. And for a while after a restart of the API server, the garbage
		// collector does not know of the newest pods, and so would not orphan them.
		unaware := func(f Fault) bool { return f.Kind == apiServerRestart && time.Since(f.At) < 2*time.Minute }
		if h.untold && h.Story == takeOver || kind == podSets && slices.ContainsFunc(h.Faults, unaware) {
			kind = kinds[len(kinds)-1]
		}
	})
	if kind == "secrets" {
		return s.deleteSecrets(ctx)
	}
	s.land(kind)
	deleted, err := cluster.Kubectl(ctx, "", "delete", kind, "-n", s.Namespace, "--selector", names.LabelCluster+"="+s.Name, "--cascade=orphan", "--wait=false", "-o", "name")
	if err == nil && deleted == "" {
		return fmt.Errorf("there were no %s", kind)
	}
	return err
}

// deleteSecrets takes Ballast's own certificate, and that of one broker, which may then restart once.
func (s *strike) deleteSecrets(ctx context.Context) error {
	pod, err := s.victim(ctx, true)
	if err != nil {
		return err
	}
	cause := checks.Cause{At: time.Now(), Until: time.Now().Add(actLimit), Step: "a new certificate", Pod: pod.Name}
	s.with(func(h *History) { h.Causes = append(h.Causes, cause) })
	defer s.land("the Secrets of Ballast and of " + pod.Name)
	_, err = cluster.Kubectl(ctx, "", "delete", "secrets", "-n", s.Namespace, pod.Name, names.OperatorCerts(s.Name))
	return err
}
