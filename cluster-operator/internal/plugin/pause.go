package plugin

import (
	"context"
	"fmt"
	"io"
	"maps"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/policy"
)

func (s *session) pauseCommand() *cobra.Command {
	return s.annotateCommand("pause CLUSTER", "Hold rollouts after the restart that is under way; drains go on", pause)
}

func (s *session) resumeCommand() *cobra.Command {
	return s.annotateCommand("resume CLUSTER", "Let rollouts go on as they did before the pause", resume)
}

func isPaused(annotations map[string]string) bool {
	return strings.EqualFold(strings.TrimSpace(annotations[names.AnnotationRolls]), string(policy.Paused))
}

func pause(annotations map[string]string) {
	if isPaused(annotations) {
		return
	}
	delete(annotations, names.AnnotationRollsBeforePause)
	if before := annotations[names.AnnotationRolls]; before != "" {
		annotations[names.AnnotationRollsBeforePause] = before
	}
	annotations[names.AnnotationRolls] = string(policy.Paused)
}

func resume(annotations map[string]string) {
	if isPaused(annotations) {
		delete(annotations, names.AnnotationRolls)
		if before := annotations[names.AnnotationRollsBeforePause]; before != "" {
			annotations[names.AnnotationRolls] = before
		}
	}
	delete(annotations, names.AnnotationRollsBeforePause)
}

// describeRollouts says when rollouts run, and why if the reason is not the plain value of the annotation.
func describeRollouts(annotations map[string]string) string {
	p, err := policy.Parse(map[string]string{
		names.AnnotationRolls:               annotations[names.AnnotationRolls],
		names.AnnotationPauseReconciliation: annotations[names.AnnotationPauseReconciliation],
	})
	switch {
	case err != nil:
		return fmt.Sprintf("%s (%v)", policy.Paused, err)
	case p.ReconciliationPaused:
		return fmt.Sprintf("%s (by %s)", policy.Paused, names.AnnotationPauseReconciliation)
	default:
		return string(p.Rolls)
	}
}

func (s *session) annotateCommand(use, short string, edit func(map[string]string)) *cobra.Command {
	return &cobra.Command{
		Use:               use,
		Short:             short,
		Args:              needsCluster(cobra.ExactArgs(1)),
		ValidArgsFunction: s.completeNames(kafkaKind),
		RunE: s.bounded(func(ctx context.Context, args []string) error {
			cluster, err := s.cluster(ctx, args)
			if err != nil {
				return err
			}
			var rollouts string
			if err := s.editKafka(ctx, cluster, func(_, annotations map[string]string) {
				edit(annotations)
				rollouts = describeRollouts(annotations)
			}); err != nil {
				return err
			}
			return s.print(map[string]string{"namespace": s.namespace, "cluster": cluster, "rollouts": rollouts}, func(w io.Writer) {
				fmt.Fprintf(w, "%s rollouts: %s\n", title(s.namespace, cluster), printable(rollouts))
			})
		}),
	}
}

// editKafka changes a Kafka's labels and annotations, and writes only a real change.
func (s *session) editKafka(ctx context.Context, cluster string, edit func(labels, annotations map[string]string)) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		kafka, err := s.resource(ctx, cluster)
		if err != nil {
			return err
		}
		edited := kafka.DeepCopy()
		edited.Labels, edited.Annotations = map[string]string{}, map[string]string{}
		maps.Copy(edited.Labels, kafka.Labels)
		maps.Copy(edited.Annotations, kafka.Annotations)
		if edit(edited.Labels, edited.Annotations); maps.Equal(edited.Labels, kafka.Labels) && maps.Equal(edited.Annotations, kafka.Annotations) {
			return nil
		}
		return s.kube.Patch(ctx, edited, client.MergeFromWithOptions(kafka, client.MergeFromWithOptimisticLock{}))
	})
}
