package plugin

import (
	"context"
	"fmt"
	"maps"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/preflight"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func (s *session) releaseCommand() *cobra.Command {
	var dryRun bool
	var waiting patience
	command := &cobra.Command{
		Use:               "release CLUSTER",
		Short:             "Give a cluster that was taken over back to Strimzi",
		Args:              needsCluster(cobra.ExactArgs(1)),
		ValidArgsFunction: s.completeNames(kafkaKind),
		RunE: func(command *cobra.Command, args []string) error {
			o, err := s.visit(command.Context(), args)
			if err != nil {
				return err
			}
			report := preflight.Release(o)
			if err := s.printReports(report, report.Report); err != nil {
				return err
			}
			switch {
			case len(report.Blockers) > 0:
				return exitf(exitBlocked, "%s cannot go back to Strimzi yet, and nothing has been changed", o.Kafka.Name)
			case dryRun:
				return nil
			}
			return s.release(command.Context(), o, report, waiting)
		},
	}
	command.Flags().BoolVar(&dryRun, "dry-run", false, "Only say what stands in the way")
	waiting.flags(command)
	return command
}

// release has Strimzi select the cluster only once Ballast has come to rest. Run again, it goes on where it was.
func (s *session) release(ctx context.Context, o *observed.Cluster, report preflight.Return, waiting patience) error {
	k, record := o.Kafka, o.Takeover()
	if record != nil && !record.In(takeover.Released) && record.Conflict == "" && len(preflight.StrimziActs(o)) == 0 {
		if err := s.wish(ctx, k.Name, takeover.Release, func(map[string]string) {}); err != nil {
			return err
		}
		// Without this wait the cluster would not get its label, so --wait=false does not skip it.
		if err := s.followPhases(ctx, k, patience{true, waiting.timeout}, func(k *strimzi.Kafka) bool { return conditionOf(k, "Ready").Reason == wait.WaitingForStrimzi }); err != nil {
			return err
		}
	}
	if err := s.wish(ctx, k.Name, takeover.Release, func(labels map[string]string) { maps.Copy(labels, report.Labels) }); err != nil {
		return err
	}
	fmt.Fprintln(s.stderr, "Strimzi selects the cluster again, and replaces Ballast's pods by its own rolling update.")
	return s.poll(ctx, waiting, func(ctx context.Context) (bool, error) {
		err := s.kube.Get(ctx, client.ObjectKey{Namespace: k.Namespace, Name: takeover.Name(k.Name)}, &corev1.ConfigMap{})
		if !apierrors.IsNotFound(err) {
			return false, err
		}
		now := &strimzi.Kafka{}
		err = s.kube.Get(ctx, client.ObjectKeyFromObject(k), now)
		if back := err == nil && isReady(now) && phaseOf(now) == ""; !back {
			return false, err
		}
		fmt.Fprintf(s.stderr, "Strimzi says that %s is Ready.\n", k.Name)
		return true, nil
	})
}
