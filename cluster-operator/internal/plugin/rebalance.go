package plugin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/rebalance"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

func (s *session) rebalanceCommand() *cobra.Command {
	var spec strimzi.RebalanceSpec
	var add, remove []int32
	var throttle string
	var yes, dryRun bool
	var waiting patience
	command := &cobra.Command{
		Use:               "rebalance CLUSTER",
		Short:             "Show how replicas could be spread more evenly, ask, and move them",
		Args:              needsCluster(cobra.ExactArgs(1)),
		ValidArgsFunction: s.completeNames(kafkaKind),
		RunE: func(command *cobra.Command, args []string) (err error) {
			if len(add) > 0 {
				spec.Mode, spec.Brokers = strimzi.ModeAddBrokers, add
			} else if len(remove) > 0 {
				spec.Mode, spec.Brokers = strimzi.ModeRemoveBrokers, remove
			}
			if throttle != "" {
				if spec.ReplicationThrottle, err = reassign.Rate(map[string]string{reassign.AnnotationThrottle: throttle}); err != nil {
					return exitf(exitUsage, "--throttle is %q: write bytes a second, such as 50Mi, and at least 1Ki", throttle)
				}
			}
			r, err := s.askForProposal(command.Context(), args, spec)
			if err != nil {
				return err
			}
			return s.rebalance(command.Context(), r, waiting, func() (bool, error) {
				if yes || dryRun {
					return yes, nil
				}
				return s.confirm(command.Context(), command.InOrStdin())
			})
		},
	}
	flags := command.Flags()
	flags.Int32SliceVar(&add, "add-brokers", nil, "Move replicas only to these brokers")
	flags.Int32SliceVar(&remove, "remove-brokers", nil, "Move every replica off these brokers")
	flags.BoolVar(&spec.RebalanceDisk, "disks", false, "Even out each broker's volumes, and move nothing between brokers")
	flags.StringVar(&spec.ExcludedTopics, "exclude", "", "A regular expression for the topics that stay where they are")
	flags.StringVar(&throttle, "throttle", "", "Bytes a second for each broker, such as 50Mi")
	flags.BoolVarP(&yes, "yes", "y", false, "Do not ask")
	flags.BoolVar(&dryRun, "dry-run", false, "Only show the proposal")
	waiting.flags(command)
	command.MarkFlagsMutuallyExclusive("add-brokers", "remove-brokers", "disks")
	command.MarkFlagsMutuallyExclusive("yes", "dry-run")
	return command
}

func (s *session) askForProposal(ctx context.Context, args []string, spec strimzi.RebalanceSpec) (*strimzi.KafkaRebalance, error) {
	if err := s.connectKube(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	cluster, err := s.cluster(ctx, args)
	if err != nil {
		return nil, err
	}
	if err := s.kube.Get(ctx, client.ObjectKey{Namespace: s.namespace, Name: cluster}, &strimzi.Kafka{}); err != nil {
		return nil, err
	}
	r := &strimzi.KafkaRebalance{
		ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, GenerateName: cluster + "-rebalance-", Labels: map[string]string{names.LabelCluster: cluster}},
		Spec:       spec,
	}
	return r, s.kube.Create(ctx, r)
}

// rebalance deletes the resource again, unless its moves go on without the plugin.
func (s *session) rebalance(ctx context.Context, r *strimzi.KafkaRebalance, waiting patience, approved func() (bool, error)) (err error) {
	goesOn := false
	defer func() {
		if goesOn {
			fmt.Fprintf(s.stderr, "To watch it: kubectl get kafkarebalance -n %s %s -w\nTo stop it: kubectl delete kafkarebalance -n %[1]s %[2]s\n", r.Namespace, r.Name)
			return
		}
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout)
		defer cancel()
		err = errors.Join(err, client.IgnoreNotFound(s.kube.Delete(ctx, r)))
	}()
	if err := s.followRebalance(ctx, r, patience{true, waiting.timeout}, rebalance.ProposalReady); err != nil {
		return err
	}
	var stored corev1.ConfigMap
	if err := s.kube.Get(ctx, client.ObjectKeyFromObject(r), &stored); err != nil {
		return err
	}
	summary := rebalance.SummaryOf(&stored)
	if err := s.print(summary, func(w io.Writer) { printProposal(w, summary) }); err != nil || summary.Moves == 0 {
		return err
	}
	if ok, err := approved(); !ok {
		fmt.Fprintln(s.stderr, "Nothing has been moved.")
		return err
	}
	approval := fmt.Appendf(nil, `{"metadata": {"annotations": {%q: %q}}}`, rebalance.AnnotationCommand, rebalance.Approve)
	if err := s.kube.Patch(ctx, r, client.RawPatch(types.MergePatchType, approval)); err != nil {
		return err
	}
	err = s.followRebalance(ctx, r, waiting, rebalance.Ready)
	goesOn = rebalance.StateOf(r.Status).Type == rebalance.Rebalancing || rebalance.StateOf(r.Status).Type == rebalance.ProposalReady
	return err
}

// followRebalance prints each change of the status, and keeps r up to date.
func (s *session) followRebalance(ctx context.Context, r *strimzi.KafkaRebalance, p patience, until string) error {
	said := rebalance.StateOf(r.Status).Message
	err := s.poll(ctx, p, func(ctx context.Context) (bool, error) {
		var now strimzi.KafkaRebalance
		if err := s.kube.Get(ctx, client.ObjectKeyFromObject(r), &now); err != nil {
			return false, err
		}
		*r = now
		switch state := rebalance.StateOf(r.Status); {
		case state.Type == rebalance.NotReady:
			return false, exitf(exitBlocked, "%s", state.Message)
		case state.Type == rebalance.Stopped:
			return false, exitf(exitCancelled, "%s", state.Message)
		case state.Message != said && state.Type != rebalance.ProposalReady:
			said = state.Message
			fmt.Fprintln(s.stderr, printable(state.Type+": "+said))
		}
		return rebalance.StateOf(r.Status).Type == until, nil
	})
	if outcome, _ := errors.AsType[exit](err); outcome.code == exitTimeout {
		return exitf(exitTimeout, "No longer waiting.")
	}
	return err
}

func (s *session) confirm(ctx context.Context, input io.Reader) (bool, error) {
	if s.asks(ctx, input, "Move them?") {
		return true, nil
	}
	return false, exitf(exitCancelled, "The proposal was not approved. To approve without being asked, use --yes.")
}

func size(bytes int64) string {
	value, unit := float64(bytes)/(1<<10), 0
	for ; value >= 1<<10 && unit < 4; unit++ {
		value /= 1 << 10
	}
	return fmt.Sprintf("%.1f %ciB", value, "KMGTP"[unit])
}

func printProposal(w io.Writer, summary rebalance.Summary) {
	const width = 20
	most := int64(1)
	for _, b := range summary.Brokers {
		most = max(most, b.Before.Bytes, b.After.Bytes)
	}
	bar := func(bytes int64) string {
		filled := int((max(bytes, 0)*width + most/2) / most)
		return strings.Repeat("#", filled) + strings.Repeat(".", width-filled) + " " + size(bytes)
	}
	var rows [][]string
	for _, b := range summary.Brokers {
		rows = append(rows, []string{
			fmt.Sprint(b.ID), b.Rack, bar(b.Before.Bytes), bar(b.After.Bytes),
			fmt.Sprintf("%d -> %d", b.Before.Replicas, b.After.Replicas), fmt.Sprintf("%d -> %d", b.Before.Leaders, b.After.Leaders),
		})
	}
	table(w, "BROKER,RACK,BEFORE,AFTER,REPLICAS,LEADERS", rows)
	if summary.Incomplete != "" {
		fmt.Fprintln(w, "\nWarning: "+printable(summary.Incomplete))
	}
	if summary.Moves == 0 {
		fmt.Fprintln(w, "\nThere is nothing to move.")
		return
	}
	fmt.Fprintf(w, "\n%d moves copy %s. At %s a second for each broker, that takes about %s.\n",
		summary.Moves, size(summary.Bytes), size(summary.BytesPerSecond), time.Duration(max(summary.Seconds(summary.Bytes), 1))*time.Second)
}
