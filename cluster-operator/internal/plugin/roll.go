package plugin

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	authenticationv1 "k8s.io/api/authentication/v1"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
)

const (
	reconnectEvery = 500 * time.Millisecond
	reconnectFor   = 2 * time.Minute
)

func (s *session) rollCommand() *cobra.Command {
	var (
		sel   selection
		flags rollFlags
	)
	command := &cobra.Command{
		Use:   "roll CLUSTER",
		Short: "Restart a cluster, a pool or some pods, safely, and show the progress",
		Example: `  kubectl ballast roll my-cluster
  kubectl ballast roll my-cluster --pod my-cluster-brokers-0 --reason "stuck fetcher"`,
		Args:              needsCluster(cobra.ExactArgs(1)),
		ValidArgsFunction: s.completeNames(kafkaKind),
	}
	command.RunE = s.bounded(func(ctx context.Context, args []string) error {
		cluster, err := s.open(ctx, args, sel.force)
		if err != nil {
			return err
		}
		pods, err := s.podRefs(ctx, cluster, sel)
		if err != nil {
			return err
		}
		if err := s.sayWhatIsLost(ctx, cluster, pods); err != nil {
			return err
		}
		return s.request(ctx, command, &rollerv1.RequestRollRequest{Cluster: cluster, Pods: pods, Pool: sel.pool, All: sel.all(), Force: sel.force}, flags)
	})
	s.selectionFlags(command, &sel)
	flags.add(command)
	return command
}

// rollFlags are those of every command that asks for a roll.
type rollFlags struct {
	reason  string
	wait    bool
	timeout time.Duration
}

func (f *rollFlags) add(command *cobra.Command) {
	command.Flags().StringVar(&f.reason, "reason", "", "Why, for the history and Events")
	command.Flags().BoolVar(&f.wait, "wait", true, "Show the progress until the roll has finished")
	command.Flags().DurationVar(&f.timeout, "timeout", 0, "Stop waiting after this long; the roll goes on. 0 waits for ever")
}

// request asks for a roll, and follows it for as long as the command runs.
func (s *session) request(ctx context.Context, command *cobra.Command, request *rollerv1.RequestRollRequest, flags rollFlags) error {
	request.Namespace, request.Cause, request.Reason, request.OnBehalfOf = s.namespace, rollerv1.Cause_CAUSE_API, flags.reason, s.whoAmI(ctx)
	accepted, err := s.roller.RequestRoll(ctx, request)
	if err != nil {
		return err
	}
	p := &progress{w: s.stdout, shown: map[string]string{}, roll: accepted.GetRoll()}
	if s.output != "" {
		p.w = s.stderr
	}
	fmt.Fprintf(p.w, "Roll %s of %s/%s accepted: %s.\n", p.roll.GetId(), s.namespace, request.GetCluster(), count(len(p.roll.GetRestarts())))
	var outcome error
	if flags.wait {
		outcome = s.follow(command.Context(), request.GetCluster(), p, flags.timeout)
	}
	if err := s.print(message{p.roll}, func(io.Writer) {}); err != nil {
		return err
	}
	return outcome
}

// needsCluster is for commands that change something, and so never guess the cluster.
func needsCluster(then cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("name the Kafka, as in '%s my-cluster'", command.CommandPath())
		}
		return then(command, args)
	}
}

// whoAmI names the person in the history, where otherwise only the service account would show.
func (s *session) whoAmI(ctx context.Context) string {
	review := &authenticationv1.SelfSubjectReview{}
	if s.kube.Create(ctx, review) != nil {
		return ""
	}
	return review.Status.UserInfo.Username
}

func count(pods int) string {
	if pods == 1 {
		return "1 pod"
	}
	return fmt.Sprintf("%d pods", pods)
}

// follow outlives the replica that it watches through, which a drain may take away at any time.
func (s *session) follow(ctx context.Context, cluster string, p *progress, timeout time.Duration) error {
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	goesOn := fmt.Sprintf("Roll %s goes on; to stop it: kubectl ballast cancel -n %s %s %s", p.roll.GetId(), s.namespace, cluster, p.roll.GetId())
	var lostAt time.Time
	for {
		heard, err := s.watch(ctx, cluster, p)
		if heard || lostAt.IsZero() {
			lostAt = time.Now()
		}
		switch code := status.Code(err); {
		case p.roll.GetFinished():
			return p.outcome()
		case ctx.Err() != nil:
			return exitf(exitTimeout, "Stopped waiting. %s", goesOn)
		case code == codes.NotFound || code == codes.PermissionDenied || time.Since(lostAt) > reconnectFor:
			return fmt.Errorf("%s. %s", explain(err), goesOn)
		}
		select {
		case <-ctx.Done():
		case <-time.After(reconnectEvery):
		}
	}
}

func (s *session) watch(ctx context.Context, cluster string, p *progress) (heard bool, _ error) {
	stream, err := s.roller.WatchRoll(ctx, &rollerv1.WatchRollRequest{Namespace: s.namespace, Cluster: cluster, Id: p.roll.GetId()})
	if err != nil {
		return false, err
	}
	for ; ; heard = true {
		update, err := stream.Recv()
		if err != nil {
			return heard, err
		}
		p.show(update.GetRoll())
	}
}

// progress prints a line for each change, which reads as well in a log as on a terminal.
type progress struct {
	w     io.Writer
	roll  *rollerv1.Roll
	shown map[string]string
}

func (p *progress) show(roll *rollerv1.Roll) {
	p.roll = roll
	done, width := 0, 0
	for _, r := range roll.GetRestarts() {
		if width = max(width, len(r.GetPod())); finished(r) {
			done++
		}
	}
	for _, r := range roll.GetRestarts() {
		// Whose turn it is shows in the other lines, and a message may change with every look at Kafka.
		key := word(r.GetState()) + r.GetReason()
		if r.GetState() == rollerv1.State_STATE_QUEUED || p.shown[r.GetUid()] == key {
			continue
		}
		p.shown[r.GetUid()] = key
		text := restartDetail(r)
		if took := downtime(r); took != "" {
			text = "after " + took + " " + text
		}
		line := fmt.Sprintf("%s  %d/%d  %-*s  %-10s  %s", time.Now().Format(time.TimeOnly), done, len(roll.GetRestarts()), width, r.GetPod(), word(r.GetState()), text)
		fmt.Fprintln(p.w, strings.TrimSpace(printable(line)))
	}
}

func (p *progress) outcome() error {
	var cancelled []string
	done := "restarted"
	for _, r := range p.roll.GetRestarts() {
		if r.GetAction() == rollerv1.Action_ACTION_REMOVE {
			done = "stopped"
		}
		if r.GetState() == rollerv1.State_STATE_CANCELLED {
			cancelled = append(cancelled, r.GetPod())
		}
	}
	if len(cancelled) > 0 {
		return exitf(exitCancelled, "Roll %s was cancelled for %s", p.roll.GetId(), strings.Join(cancelled, ", "))
	}
	fmt.Fprintf(p.w, "Roll %s has finished: %s %s.\n", p.roll.GetId(), count(len(p.roll.GetRestarts())), done)
	return nil
}
