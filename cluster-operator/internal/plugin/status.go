package plugin

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func (s *session) statusCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "status [CLUSTER]",
		Short:             "Show each pod, the queue of restarts, and what blocks it",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: s.completeNames(kafkaKind),
		RunE:              s.bounded(s.status),
	}
}

func (s *session) status(ctx context.Context, args []string) error {
	cluster, err := s.open(ctx, args, false)
	if err != nil {
		return err
	}
	plan, err := s.roller.PlanRoll(ctx, &rollerv1.PlanRollRequest{Namespace: s.namespace, Cluster: cluster})
	if err != nil {
		return err
	}
	rolls, err := s.rolls(ctx, cluster, true, 0)
	if err != nil {
		return err
	}
	// The rest of the picture needs no right to read the Kafka.
	rollouts, move, kafka := "unknown", "", &strimzi.Kafka{}
	if roll.TargetOfLedger(cluster).HasWorkers() {
		if workers, err := s.resource(ctx, cluster); err == nil {
			rollouts = describeRollouts(workers.Annotations)
		}
	} else if err := s.kube.Get(ctx, client.ObjectKey{Namespace: s.namespace, Name: cluster}, kafka); err == nil {
		rollouts, move = describeRollouts(kafka.Annotations), describeTakeover(kafka)
	} else if !apierrors.IsForbidden(err) {
		return err
	}

	members := plan.GetMembers()
	problems, warnings := findings(plan, s.namespace, cluster)
	inSync := len(slices.DeleteFunc(slices.Clone(members), func(m *rollerv1.Member) bool { return !m.GetInSync() }))
	healthy := inSync > 0 && inSync == len(members) && plan.GetKafkaError() == "" && plan.GetHalt() == nil && len(problems) == 0
	err = s.print(struct {
		Namespace  string    `json:"namespace"`
		Cluster    string    `json:"cluster"`
		Healthy    bool      `json:"healthy"`
		Rollouts   string    `json:"rollouts"`
		Takeover   string    `json:"takeover,omitempty"`
		KafkaError string    `json:"kafkaError"`
		Problems   []string  `json:"problems"`
		Warnings   []string  `json:"warnings"`
		Halt       message   `json:"halt"`
		Members    []message `json:"members"`
		Rolls      []message `json:"rolls"`
	}{s.namespace, cluster, healthy, rollouts, move, plan.GetKafkaError(), problems, warnings, message{plan.GetHalt()}, messages(members), messages(rolls)}, func(w io.Writer) {
		fmt.Fprintf(w, "%s: %d of %d pods in sync; rollouts: %s\n", title(s.namespace, cluster), inSync, len(members), printable(rollouts))
		if move != "" {
			fmt.Fprintln(w, "Take-over from Strimzi:", printable(move))
		}
		printTrouble(w, plan)
		for _, line := range slices.Concat(problems, warnings) {
			fmt.Fprintln(w, printable(line))
		}
		fmt.Fprintln(w)
		printMembers(w, plan)
		fmt.Fprintln(w)
		printQueue(w, rolls)
	})
	if err == nil && !healthy {
		return exitf(exitBlocked, "%s is not healthy", cluster)
	}
	return err
}

func printMembers(w io.Writer, plan *rollerv1.PlanRollResponse) {
	var rows [][]string
	for _, m := range plan.GetMembers() {
		var roles []string
		var leaders, replicas string
		if m.GetBroker() {
			roles = append(roles, "broker")
			if plan.GetKafkaError() == "" { // Otherwise zero would pass for a count.
				leaders, replicas = fmt.Sprint(m.GetLeaders()), fmt.Sprintf("%d/%d", m.GetInSyncReplicas(), m.GetReplicas())
			}
		}
		if m.GetWorker() {
			roles = append(roles, "worker")
		}
		if m.GetActiveController() {
			roles = append(roles, "controller(active)")
		} else if m.GetController() {
			roles = append(roles, "controller")
		}
		revision := m.GetRevision()
		if wanted := m.GetWantedRevision(); wanted != revision && wanted != "" {
			revision += "->" + wanted
		}
		state := "yes"
		if !m.GetInSync() {
			state = detail("no", m.GetMessage(), "")
		}
		rows = append(rows, []string{m.GetPod(), strings.Join(roles, ","), m.GetNode(), m.GetRack(), revision, leaders, replicas, fullest(m), state})
	}
	table(w, "POD,ROLES,NODE,RACK,REVISION,LEADERS,IN ISR,DISK,IN SYNC", rows)
}

func printQueue(w io.Writer, rolls []*rollerv1.Roll) {
	var rows [][]string
	for _, roll := range slices.Backward(rolls) {
		for _, r := range roll.GetRestarts() {
			if !finished(r) {
				rows = append(rows, []string{roll.GetId(), r.GetPod(), word(roll.GetCause()), word(r.GetState()), age(roll.GetRequestTime()), restartDetail(r)})
			}
		}
	}
	if len(rows) == 0 {
		fmt.Fprintln(w, "No restart is queued or under way.")
		return
	}
	table(w, "ROLL,POD,CAUSE,STATE,AGE,DETAIL", rows)
}
