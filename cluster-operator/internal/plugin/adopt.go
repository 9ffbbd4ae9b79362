package plugin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugin/tunnel"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/preflight"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func (s *session) adoptCommand() *cobra.Command {
	var start, finish, recursive bool
	var files []string
	var waiting patience
	command := &cobra.Command{
		Use:   "adopt [CLUSTER | -f FILE]",
		Short: "Check a cluster that Strimzi runs, and take it over",
		Long: `Check a cluster that Strimzi runs, and take it over.

Without --start or --finish nothing is changed, and Ballast need not be installed. With -f only the files are read.`,
		Args: func(command *cobra.Command, args []string) error {
			if len(files) > 0 {
				return cobra.NoArgs(command, args)
			} else if start || finish {
				return needsCluster(cobra.ExactArgs(1))(command, args)
			}
			return cobra.MaximumNArgs(1)(command, args)
		},
		ValidArgsFunction: s.completeNames(kafkaKind),
		RunE: func(command *cobra.Command, args []string) error {
			if len(files) > 0 {
				return s.adoptFiles(files, recursive)
			}
			o, err := s.visit(command.Context(), args)
			switch {
			case err != nil:
				return err
			case finish:
				return s.finishTakeover(command.Context(), o, waiting)
			case start:
				return s.startTakeover(command.Context(), o, waiting)
			case o.Takeover() != nil || !o.StrimziRuns():
				return s.printPhase(o)
			}
			if _, err = s.preview(command.Context(), o); err == nil && s.output == "" {
				fmt.Fprintf(s.stdout, "\nNothing has been changed. To begin: kubectl ballast adopt %s -n %s --start\n", o.Kafka.Name, o.Kafka.Namespace)
			}
			return err
		},
	}
	flags := command.Flags()
	flags.BoolVar(&start, "start", false, "Take the cluster over if nothing blocks that, and keep the way back open")
	flags.BoolVar(&finish, "finish", false, "End the trial, and remove what Strimzi has left")
	flags.StringSliceVarP(&files, "filename", "f", nil, "Check the clusters in these files or folders, or - for standard input")
	flags.BoolVarP(&recursive, "recursive", "R", false, "Read the folders of -f recursively")
	waiting.flags(command)
	command.MarkFlagsMutuallyExclusive("start", "finish", "filename")
	return command
}

// preview prints the report. It fails if anything blocks but a label, which starting removes.
func (s *session) preview(ctx context.Context, o *observed.Cluster) (labels []string, _ error) {
	adoption := preflight.Adopt(o)
	if adoption.Ask != nil {
		config, err := s.kubeconfig.ToRESTConfig()
		if err != nil {
			return nil, err
		}
		connect, err := tunnel.ToPods(config, o.Kafka.Namespace)
		if err != nil {
			return nil, err
		}
		asked := *o
		asked.Answers.Survey = s.visitor.Survey(ctx, client.ObjectKeyFromObject(o.Kafka), *adoption.Ask, connect)
		adoption = preflight.Adopt(&asked)
	}
	if err := s.printReports(adoption.Report, adoption.Report); err != nil {
		return nil, err
	}
	for _, blocker := range adoption.Blockers {
		if labels = append(labels, blocker.Label); blocker.Label == "" {
			return nil, exitf(exitBlocked, "%s cannot be taken over yet", o.Kafka.Name)
		}
	}
	return labels, nil
}

func (s *session) startTakeover(ctx context.Context, o *observed.Cluster, waiting patience) (err error) {
	var labels []string
	switch record := o.Takeover(); {
	case record == nil && !o.StrimziRuns():
		return fmt.Errorf("%s has no pod of Strimzi's, so there is nothing to take over. To have Ballast make a new cluster beside Strimzi, annotate it with %s=start",
			o.Kafka.Name, takeover.Annotation)
	case record.In(takeover.Released):
		return errors.New("the cluster is on its way back to Strimzi: start again once that has replaced every pod")
	case record != nil && record.Conflict != "":
		return exitf(exitBlocked, "%s", record.Conflict)
	case record == nil:
		if labels, err = s.preview(ctx, o); err != nil {
			return err
		}
	}
	if err := s.findBallast(ctx, o.Kafka.Namespace); err != nil {
		return err
	}
	wish := takeover.Start
	if had, _ := takeover.WishOf(o.Kafka.Annotations); had == takeover.Finish {
		wish = had
	}
	if err := s.wish(ctx, o.Kafka.Name, wish, func(have map[string]string) {
		for _, label := range labels {
			delete(have, label)
		}
	}); err != nil {
		return err
	}
	return s.followPhases(ctx, o.Kafka, waiting, func(k *strimzi.Kafka) bool {
		return slices.Contains([]takeover.Phase{takeover.Trial, takeover.Finished}, phaseOf(k)) && isReady(k)
	})
}

func (s *session) finishTakeover(ctx context.Context, o *observed.Cluster, waiting patience) error {
	if !o.Takeover().BallastRuns() || len(o.InheritedNodes()) > 0 {
		return exitf(exitBlocked, "%s can be finished only once every pod is Ballast's: run adopt with --start", o.Kafka.Name)
	}
	if err := s.wish(ctx, o.Kafka.Name, takeover.Finish, func(map[string]string) {}); err != nil {
		return err
	}
	if err := s.followPhases(ctx, o.Kafka, waiting, func(k *strimzi.Kafka) bool { return phaseOf(k) == takeover.Finished }); err != nil {
		return err
	}
	// The operator has no right to delete any binding of the whole cluster.
	binding := &rbacv1.ClusterRoleBinding{ObjectMeta: metav1.ObjectMeta{Name: takeover.NodesBinding(o.Kafka.Namespace, o.Kafka.Name)}}
	if err := client.IgnoreNotFound(s.kube.Delete(ctx, binding)); err != nil {
		fmt.Fprintf(s.stderr, "The ClusterRoleBinding %s is no longer needed, and is left: %v\n", binding.Name, err)
	}
	return nil
}

// findBallast makes sure that the cluster has an operator once Strimzi lets go of it.
func (s *session) findBallast(ctx context.Context, namespace string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	var pods corev1.PodList
	if err := s.kube.List(ctx, &pods, client.MatchingLabels{"app.kubernetes.io/name": "ballast", "app.kubernetes.io/component": "cluster-operator"}); err != nil {
		return fmt.Errorf("looking for Ballast's operator: %w", err)
	}
	for i := range pods.Items {
		container := pods.Items[i].Spec.Containers[0]
		watches := slices.ContainsFunc(container.Env, func(v corev1.EnvVar) bool {
			return v.Name == "BALLAST_WATCH_NAMESPACES" && (v.Value == "*" || slices.Contains(strings.Split(v.Value, ","), namespace))
		})
		if watches && slices.Contains(container.Args, "--beside-strimzi") && revision.Ready(&pods.Items[i]) {
			return nil
		}
	}
	return exitf(exitBlocked, "no operator of Ballast's is ready to take a cluster over in the namespace %s: install the chart with besideStrimzi=true, for that namespace", namespace)
}
