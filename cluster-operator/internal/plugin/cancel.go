package plugin

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
)

func (s *session) cancelCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "cancel CLUSTER [ROLL...]",
		Short: "Withdraw rolls from the pods that have not been stopped yet",
		Long: `Withdraw rolls from the pods that have not been stopped yet.

Without an id, this cancels every open roll with the cause API, such as those of 'roll'. The roll of a changed spec
cannot be cancelled: revert the spec, or hold it with 'pause'.`,
		Args:              needsCluster(cobra.ArbitraryArgs),
		ValidArgsFunction: s.completeNames(kafkaKind),
		RunE:              s.bounded(s.cancel),
	}
}

func (s *session) cancel(ctx context.Context, args []string) error {
	cluster, err := s.open(ctx, args, false)
	if err != nil {
		return err
	}
	ids := args[1:]
	if len(ids) == 0 {
		open, err := s.rolls(ctx, cluster, true, 0)
		if err != nil {
			return err
		}
		for _, roll := range open {
			if roll.GetCause() == rollerv1.Cause_CAUSE_API {
				ids = append(ids, roll.GetId())
			} else {
				fmt.Fprintf(s.stderr, "Roll %s is left alone: its cause is %s.\n", roll.GetId(), word(roll.GetCause()))
			}
		}
	}
	var rolls []*rollerv1.Roll
	var failures []error
	for _, id := range ids {
		if reply, err := s.roller.CancelRoll(ctx, &rollerv1.CancelRollRequest{Namespace: s.namespace, Cluster: cluster, Id: id}); err != nil {
			failures = append(failures, fmt.Errorf("cancelling %s: %s", id, explain(err)))
		} else {
			rolls = append(rolls, reply.GetRoll())
		}
	}
	return errors.Join(append(failures, s.printRolls(rolls, "No roll was cancelled."))...)
}
