package plugin

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

// selection is which of a cluster's pods a command means: all, unless a flag narrows it.
type selection struct {
	pool  string
	pods  []string
	node  string
	force bool
}

func (s *session) selectionFlags(command *cobra.Command, sel *selection) {
	command.Flags().StringVar(&sel.pool, "pool", "", "Only this node pool")
	command.Flags().StringSliceVar(&sel.pods, "pod", nil, "Only these pods")
	command.Flags().BoolVar(&sel.force, "force", false, "Skip the safety rules and any pause, also for a wipe or removal that is queued for a --pod. This can lose data")
	command.MarkFlagsMutuallyExclusive("pool", "pod")
	complete(command, "pool", s.completeNames(poolKind))
	complete(command, "pod", s.completeNames(podKind))
	// An unset shell variable must not turn one pod into the whole cluster.
	command.PreRunE = func(command *cobra.Command, _ []string) error {
		for flag, value := range map[string]string{"pool": sel.pool, "pod": strings.Join(sel.pods, ""), "node": sel.node} {
			if command.Flags().Changed(flag) && strings.TrimSpace(value) == "" {
				return exitf(exitUsage, "--%s is empty", flag)
			}
		}
		return nil
	}
}

func (sel selection) all() bool { return sel.pool == "" && len(sel.pods) == 0 && sel.node == "" }

func (sel selection) refs() []*rollerv1.PodRef {
	var refs []*rollerv1.PodRef
	for _, pod := range sel.pods {
		refs = append(refs, &rollerv1.PodRef{Name: strings.TrimPrefix(strings.TrimSpace(pod), "pod/")})
	}
	return refs
}

func (s *session) planCommand() *cobra.Command {
	var sel selection
	var everywhere, recursive bool
	var files []string
	command := &cobra.Command{
		Use:   "plan [CLUSTER]",
		Short: "Say what a roll, a drain or an apply would do, and what would block it",
		Example: `  kubectl ballast plan my-cluster --pool brokers
  kubectl ballast plan --node worker-2 --all-namespaces
  kubectl ballast plan -f my-cluster.yaml`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: s.completeNames(kafkaKind),
		RunE: s.bounded(func(ctx context.Context, args []string) error {
			clusters, err := s.clustersToPlan(ctx, args, sel.node, everywhere)
			if err != nil {
				return err
			}
			return s.plan(ctx, clusters, sel)
		}),
	}
	planRoll := command.RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		switch given := command.Flags().Changed("filename"); {
		case !given && !recursive:
			return planRoll(command, args)
		case len(files) == 0 || len(args) > 0:
			return exitf(exitUsage, "give -f a file or a directory, and no cluster's name")
		}
		return s.planFiles(command.Context(), files, recursive)
	}
	s.selectionFlags(command, &sel)
	command.Flags().StringSliceVarP(&files, "filename", "f", nil, "Plan a kubectl apply of these files or directories; - for standard input")
	command.Flags().BoolVarP(&recursive, "recursive", "R", false, "With -f, read directories recursively")
	command.Flags().StringVar(&sel.node, "node", "", "Plan a drain of this node; without CLUSTER, for every cluster that has a pod there")
	command.Flags().BoolVarP(&everywhere, "all-namespaces", "A", false, "With --node, look for clusters in every namespace")
	command.MarkFlagsMutuallyExclusive("node", "pool", "pod")
	command.MarkFlagsMutuallyExclusive("node", "force")
	for _, other := range []string{"node", "pool", "pod", "force", "all-namespaces"} {
		command.MarkFlagsMutuallyExclusive("filename", other)
	}
	complete(command, "node", s.completeNames(nodeKind))
	return command
}

func (s *session) clustersToPlan(ctx context.Context, args []string, node string, everywhere bool) ([]client.ObjectKey, error) {
	if everywhere && (node == "" || len(args) > 0) {
		return nil, exitf(exitUsage, "--all-namespaces goes with --node, and without a cluster's name")
	}
	if node != "" {
		// A mistyped node holds no pods, which would read as "safe to drain".
		if err := s.kube.Get(ctx, client.ObjectKey{Name: node}, &corev1.Node{}); err != nil && !apierrors.IsForbidden(err) {
			return nil, err
		}
	}
	if node == "" || len(args) > 0 {
		cluster, err := s.cluster(ctx, args)
		return []client.ObjectKey{{Namespace: s.namespace, Name: cluster}}, err
	}
	options := []client.ListOption{
		client.MatchingFields{"spec.nodeName": node}, client.MatchingLabels{names.LabelManagedBy: names.ManagedBy},
	}
	if !everywhere {
		options = append(options, client.InNamespace(s.namespace))
	}
	pods, err := s.list(ctx, podKind, options...)
	if err != nil {
		return nil, fmt.Errorf("listing the pods on %s: %w", node, err)
	}
	var clusters []client.ObjectKey
	seen := map[client.ObjectKey]bool{}
	for _, pod := range pods {
		if key := (client.ObjectKey{Namespace: pod.Namespace, Name: roll.TargetOf(&pod).Ledger()}); pod.Labels[names.LabelCluster] != "" && !seen[key] {
			seen[key] = true
			clusters = append(clusters, key)
		}
	}
	if !everywhere {
		fmt.Fprintf(s.stderr, "This covers only namespace %s; --all-namespaces covers the whole node.\n", s.namespace)
	}
	return clusters, nil
}

type clusterPlan struct {
	Namespace  string    `json:"namespace"`
	Cluster    string    `json:"cluster"`
	KafkaError string    `json:"kafkaError"`
	Halt       message   `json:"halt"`
	Steps      []message `json:"steps"`

	plan *rollerv1.PlanRollResponse
}

func (s *session) plan(ctx context.Context, clusters []client.ObjectKey, sel selection) error {
	if err := s.connectRoller(ctx, false); err != nil {
		return err
	}
	plans := []clusterPlan{}
	var blocked []string
	for _, cluster := range clusters {
		pods, err := s.podRefs(ctx, cluster.Name, sel)
		if err != nil {
			return err
		}
		plan, err := s.roller.PlanRoll(ctx, &rollerv1.PlanRollRequest{
			Namespace: cluster.Namespace, Cluster: cluster.Name,
			Pods: pods, Pool: sel.pool, Node: sel.node, All: sel.all(), Force: sel.force,
		})
		if err != nil {
			return err
		}
		plans = append(plans, clusterPlan{cluster.Namespace, cluster.Name, plan.GetKafkaError(), message{plan.GetHalt()}, messages(plan.GetSteps()), plan})
		for _, step := range plan.GetSteps() {
			if step.GetWave() == 0 {
				blocked = append(blocked, step.GetPod())
			}
		}
	}
	err := s.print(map[string][]clusterPlan{"plans": plans}, func(w io.Writer) {
		if len(plans) == 0 {
			fmt.Fprintf(w, "No Kafka pod was found on %s.\n", sel.node)
		}
		for i, p := range plans {
			if i > 0 {
				fmt.Fprintln(w)
			}
			p.print(w)
		}
	})
	if err == nil && len(blocked) > 0 {
		return exitf(exitBlocked, "Blocked: %s", strings.Join(blocked, ", "))
	}
	return err
}

func (p clusterPlan) print(w io.Writer) {
	fmt.Fprintf(w, "%s\n", title(p.Namespace, p.Cluster))
	printTrouble(w, p.plan)
	var rows [][]string
	for _, step := range p.plan.GetSteps() {
		wave := fmt.Sprint(step.GetWave())
		if step.GetWave() == 0 {
			wave = "blocked"
		}
		rows = append(rows, []string{wave, step.GetPod(), step.GetNode(), causes(step.GetCauses()), detail(step.GetReason(), step.GetMessage(), step.GetWarning())})
	}
	if len(rows) == 0 {
		fmt.Fprintln(w, "No pod would be restarted.")
		return
	}
	table(w, "STEP,POD,NODE,CAUSES,DETAIL", rows)
}
