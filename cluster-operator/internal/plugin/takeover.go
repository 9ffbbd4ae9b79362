package plugin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	apiwait "k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/metadata"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/cluster"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/preflight"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// This file has what adopt and release share.

// visit reads the cluster that the arguments mean.
func (s *session) visit(ctx context.Context, args []string) (*observed.Cluster, error) {
	if err := s.connectKube(); err != nil {
		return nil, err
	}
	config, err := s.kubeconfig.ToRESTConfig()
	if err != nil {
		return nil, err
	}
	watcher, err := metadata.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	name, err := s.cluster(ctx, args)
	if err != nil {
		return nil, err
	}
	kafka := &strimzi.Kafka{}
	if err := s.kube.Get(ctx, client.ObjectKey{Namespace: s.namespace, Name: name}, kafka); err != nil {
		return nil, err
	}
	s.visitor = cluster.NewVisitor(s.kube, watcher)
	return s.visitor.Observe(ctx, kafka)
}

// wish annotates the Kafka, and edits its labels in the same write.
func (s *session) wish(ctx context.Context, cluster string, wish takeover.Wish, relabel func(labels map[string]string)) error {
	return s.editKafka(ctx, cluster, func(labels, annotations map[string]string) {
		annotations[takeover.Annotation] = string(wish)
		relabel(labels)
	})
}

func conditionOf(k *strimzi.Kafka, kind string) strimzi.Condition {
	if i := slices.IndexFunc(k.Status.Conditions, func(c strimzi.Condition) bool { return c.Type == kind }); i >= 0 {
		return k.Status.Conditions[i]
	}
	return strimzi.Condition{}
}

func phaseOf(k *strimzi.Kafka) takeover.Phase {
	return takeover.Phase(conditionOf(k, takeover.Condition).Reason)
}

func isReady(k *strimzi.Kafka) bool { return conditionOf(k, "Ready").Status == metav1.ConditionTrue }

// describeTakeover is one line, or "" for a cluster that has not come from Strimzi.
func describeTakeover(k *strimzi.Kafka) string {
	if c := conditionOf(k, takeover.Condition); c.Reason != "" {
		return c.Reason + ": " + c.Message
	}
	return ""
}

func (s *session) printPhase(o *observed.Cluster) error {
	var state struct {
		Phase    takeover.Phase `json:"phase"`
		Conflict string         `json:"conflict"`
		Strimzis []string       `json:"podsOfStrimzi"`
	}
	record := o.Takeover()
	if record != nil {
		state.Phase, state.Conflict, state.Strimzis = record.Phase, record.Conflict, o.InheritedNodes()
	}
	err := s.print(state, func(w io.Writer) {
		if record == nil {
			fmt.Fprintf(w, "Kafka %s/%s has no pod of Strimzi's, so there is nothing to take over.\n", o.Kafka.Namespace, o.Kafka.Name)
			return
		}
		fmt.Fprintf(w, "Kafka %s/%s is in the phase %s.\n", o.Kafka.Namespace, o.Kafka.Name, record.Phase)
		if len(state.Strimzis) > 0 {
			fmt.Fprintf(w, "Still Strimzi's: %s\n", strings.Join(state.Strimzis, ", "))
		}
	})
	if err == nil && state.Conflict != "" {
		return exitf(exitBlocked, "%s", state.Conflict)
	}
	return err
}

// printReports writes the document, or else the reports as text.
func (s *session) printReports(document any, reports ...preflight.Report) error {
	return s.print(document, func(w io.Writer) {
		for i, r := range reports {
			if i > 0 {
				fmt.Fprintln(w)
			}
			fmt.Fprintf(w, "Kafka %s/%s\n", printable(r.Namespace), printable(r.Cluster))
			printReport(w, r)
		}
	})
}

func printSection(w io.Writer, title, bullet string, lines []string) {
	if len(lines) > 0 {
		fmt.Fprintf(w, "\n%s\n", title)
	}
	for _, line := range lines {
		fmt.Fprintf(w, "  %s%s\n", bullet, printable(line))
	}
}

func printReport(w io.Writer, r preflight.Report) {
	section := func(title string, lines []string) { printSection(w, title, "", lines) }
	var blockers, labels, differences, restarts []string
	for _, b := range r.Blockers {
		switch {
		case b.Label != "":
			labels = append(labels, b.Problem+", so the Kafka loses its label "+b.Label)
		case b.Fix != "":
			blockers = append(blockers, "- "+b.Problem, "  To clear it: "+b.Fix)
		default:
			blockers = append(blockers, "- "+b.Problem)
		}
	}
	for _, d := range r.Differences {
		differences = append(differences, "- "+d.Subject+": "+d.Detail)
	}
	for i, pod := range r.Restarts {
		restarts = append(restarts, fmt.Sprintf("%d. %s", i+1, pod))
	}
	if r.Compared > 0 {
		r.Found = append(r.Found, fmt.Sprintf("the effective settings of %d nodes, compared before and after: any that would change is a blocker", r.Compared))
	}
	section("Found", r.Found)
	section("Blockers", blockers)
	if len(blockers) == 0 {
		fmt.Fprintln(w, "\nNothing blocks.")
	}
	section("At the start", slices.Compact(labels))
	section("Different afterwards", differences)
	section("Restarts, one at a time", restarts)
}

// patience is how a command waits for the operator.
type patience struct {
	wait    bool
	timeout time.Duration
}

func (p *patience) flags(command *cobra.Command) {
	command.Flags().BoolVar(&p.wait, "wait", true, "Wait until it is done")
	command.Flags().DurationVar(&p.timeout, "timeout", 0, "How long to wait; 0 is for ever. The work goes on all the same")
}

// poll outlasts an API server that does not answer for a while.
func (s *session) poll(ctx context.Context, p patience, done func(context.Context) (bool, error)) error {
	if !p.wait {
		return nil
	}
	if p.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, p.timeout)
		defer cancel()
	}
	var reported string
	err := apiwait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		finished, err := done(ctx)
		if _, final := errors.AsType[exit](err); final || apierrors.IsNotFound(err) {
			return false, err
		}
		if err != nil && ctx.Err() == nil && err.Error() != reported {
			reported = err.Error()
			fmt.Fprintln(s.stderr, printable(reported))
		}
		return finished, nil
	})
	if apiwait.Interrupted(err) {
		return exitf(exitTimeout, "No longer waiting. The work goes on, and the same command takes the wait up again.")
	}
	return err
}

// needsPerson are the reasons for which a take-over does not go on by itself.
var needsPerson = []string{wait.TakeoverBlocked, wait.TakeoverHolds, wait.RolloutHalted, wait.PodRefused, wait.InvalidSpec, wait.IdentityConflict}

// followPhases prints what the Kafka's status says until that is the wanted state, or has needed a person for a while. The
// status has no mark of which annotation it answers, so a failure may at first be one from before.
func (s *session) followPhases(ctx context.Context, k *strimzi.Kafka, p patience, reached func(*strimzi.Kafka) bool) error {
	said, lasting := map[string]bool{}, lastingTrouble()
	return s.poll(ctx, p, func(ctx context.Context) (bool, error) {
		now, stored := &strimzi.Kafka{}, &corev1.ConfigMap{}
		err := errors.Join(s.kube.Get(ctx, client.ObjectKeyFromObject(k), now),
			client.IgnoreNotFound(s.kube.Get(ctx, client.ObjectKey{Namespace: k.Namespace, Name: takeover.Name(k.Name)}, stored)))
		if err != nil {
			return false, err
		}
		if line := describeTakeover(now); line != "" && !said[line] {
			said[line] = true
			fmt.Fprintln(s.stderr, printable(line))
		}
		var trouble string
		switch ready := conditionOf(now, "Ready"); {
		case !slices.Contains(needsPerson, ready.Reason):
		case phaseOf(now) != takeover.Releasing:
			trouble = fmt.Sprintf("%s. To go back: kubectl ballast release %s -n %s", ready.Message, k.Name, k.Namespace)
		case ready.Reason != wait.RolloutHalted: // The pod that has failed is being put back.
			trouble = ready.Message
		}
		if record := takeover.Parse(stored.Data[takeover.Key]); record != nil && record.Conflict != "" {
			trouble = record.Conflict
		}
		err = lasting(trouble)
		return err == nil && reached(now), err
	})
}

// lastingTrouble returns a function that is told what is amiss at each look, and ends a wait once something has been for 15 s.
func lastingTrouble() func(trouble string) error {
	well := time.Now()
	return func(trouble string) error {
		if trouble == "" {
			well = time.Now()
		} else if time.Since(well) > 15*time.Second {
			return exitf(exitBlocked, "%s", trouble)
		}
		return nil
	}
}
