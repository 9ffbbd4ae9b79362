package plugin

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/decide"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/migration"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/migration/readiness"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

func (s *session) migrateCommand() *cobra.Command {
	var dryRun, rollback, finish bool
	var waiting patience
	command := &cobra.Command{
		Use:               "migrate CLUSTER",
		Short:             "Move a cluster from ZooKeeper to KRaft",
		Args:              needsCluster(cobra.ExactArgs(1)),
		ValidArgsFunction: s.completeNames(kafkaKind),
		RunE: func(command *cobra.Command, args []string) error {
			o, err := s.visit(command.Context(), args)
			if err != nil {
				return err
			}
			phase, report := decide.Migration(o)
			m := migrator{s, o.Kafka, waiting}
			if rollback {
				return m.rollBack(command.Context(), phase)
			}
			if err := s.printMigration(o.Kafka, phase, report); err != nil {
				return err
			}
			switch {
			case len(report.Obstacles) > 0:
				return exitf(exitBlocked, "%s cannot migrate yet, and nothing has been changed", o.Kafka.Name)
			case dryRun:
				return nil
			}
			return m.migrate(command.Context(), phase, finish, command.InOrStdin())
		},
	}
	command.Flags().BoolVar(&dryRun, "dry-run", false, "Only check, and show the steps")
	command.Flags().BoolVar(&finish, "finish", false, "Take the last step, which cannot be undone, without being asked")
	command.Flags().BoolVar(&rollback, "rollback", false, "Go back to ZooKeeper")
	command.MarkFlagsMutuallyExclusive("dry-run", "finish", "rollback")
	waiting.flags(command)
	return command
}

func (s *session) printMigration(k *strimzi.Kafka, phase layout.Phase, r readiness.Report) error {
	document := struct {
		Phase string `json:"phase"`
		readiness.Report
	}{phase.Name(), r}
	return s.print(document, func(w io.Writer) {
		if phase != "" {
			fmt.Fprintf(w, "Kafka %s/%s is in the phase %s.\n", k.Namespace, k.Name, phase.Name())
		}
		printSection(w, "Blockers", "- ", r.Obstacles)
		printSection(w, "Different afterwards", "- ", r.Notes)
		if phase == layout.PhaseZooKeeper && len(r.Obstacles) == 0 {
			fmt.Fprintf(w, `
Steps, with %d restarts in all
  1. %d controllers start.
  2. %d brokers restart, and the controllers copy the metadata.
  3. %[3]d brokers restart, and leave ZooKeeper. Up to here you can roll back.
  4. Once you confirm: %[2]d controllers restart, and ZooKeeper is removed.
`, 2*r.Brokers+r.Controllers, r.Controllers, r.Brokers)
		}
	})
}

// migrator only sets the annotation and watches, so the same command can take up the work at any point.
type migrator struct {
	*session
	kafka   *strimzi.Kafka
	waiting patience
}

func (m migrator) migrate(ctx context.Context, phase layout.Phase, finish bool, input io.Reader) error {
	if phase.HasEnsemble() && phase.Controllers() != layout.OnKRaft {
		if err := m.steer(ctx, migration.Migrate, layout.PhasePostMigration); err != nil || !m.waiting.wait && phase != layout.PhasePostMigration {
			return err
		}
		if !finish && !m.asks(ctx, input, "The brokers run on KRaft. Finish, and remove ZooKeeper? This cannot be undone.") {
			fmt.Fprintf(m.stderr, "\nThe way back stays open. Go on with: kubectl ballast migrate %s -n %s --finish, or --rollback\n", m.kafka.Name, m.kafka.Namespace)
			return nil
		}
	}
	err := m.steer(ctx, migration.Finish, layout.PhaseKRaft)
	if err == nil && m.waiting.wait {
		fmt.Fprintf(m.stderr, "%s runs on KRaft. In its manifest, set %s: enabled, and remove spec.zookeeper.\n", m.kafka.Name, names.AnnotationKRaft)
	}
	return err
}

func (m migrator) rollBack(ctx context.Context, phase layout.Phase) error {
	if !phase.HasEnsemble() || phase.Controllers() == layout.OnKRaft {
		return exitf(exitBlocked, "%s has no way back to ZooKeeper", m.kafka.Name)
	}
	if phase.Brokers() == layout.OnKRaft {
		// The second value counts only once the first has been followed, so --wait=false does not skip this wait.
		first := migrator{m.session, m.kafka, patience{true, m.waiting.timeout}}
		if err := first.steer(ctx, migration.Rollback, layout.PhaseDualWriting); err != nil {
			return err
		}
	}
	err := m.steer(ctx, migration.Disable, layout.PhaseZooKeeper)
	if err == nil && m.waiting.wait {
		fmt.Fprintf(m.stderr, "%s runs on ZooKeeper.\n", m.kafka.Name)
	}
	return err
}

// steer prints each step until the cluster rests in a phase, or has needed a person for a while.
func (m migrator) steer(ctx context.Context, wish migration.Wish, goal layout.Phase) error {
	err := m.editKafka(ctx, m.kafka.Name, func(_, annotations map[string]string) { annotations[names.AnnotationKRaft] = string(wish) })
	if err != nil {
		return err
	}
	said, lasting := "", lastingTrouble()
	return m.poll(ctx, m.waiting, func(ctx context.Context) (bool, error) {
		now := &strimzi.Kafka{}
		if err := m.kube.Get(ctx, client.ObjectKeyFromObject(m.kafka), now); err != nil {
			return false, err
		}
		if migration.WishOf(now.Annotations) != wish {
			return false, exitf(exitBlocked, "something has changed the annotation %s from %s: if a GitOps tool manages the Kafka, set it there", names.AnnotationKRaft, wish)
		}
		step := conditionOf(now, migration.Condition)
		if step.Message != "" && step.Message != said {
			said = step.Message
			fmt.Fprintf(m.stderr, "%s: %s\n", now.Status.KafkaMetadataState, printable(said))
		}
		if err := lasting(migrationTrouble(now)); err != nil {
			return false, err
		}
		return now.Status.KafkaMetadataState == goal.Name() && (step.Reason == "" || step.Reason == goal.Name()) && (isReady(now) || !goal.Settled()), nil
	})
}

func migrationTrouble(k *strimzi.Kafka) string {
	for _, c := range k.Status.Conditions {
		if c.Type == "Ready" && slices.Contains(needsPerson, c.Reason) || c.Reason == migration.Warning {
			return c.Message
		}
	}
	return ""
}
