package plugin

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
)

func (s *session) historyCommand() *cobra.Command {
	var limit uint
	command := &cobra.Command{
		Use:               "history [CLUSTER]",
		Short:             "List recent restarts, who asked for them and why",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: s.completeNames(kafkaKind),
		RunE: s.bounded(func(ctx context.Context, args []string) error {
			cluster, err := s.open(ctx, args, false)
			if err != nil {
				return err
			}
			rolls, err := s.rolls(ctx, cluster, false, limit)
			if err != nil {
				return err
			}
			return s.printRolls(rolls, "No restart is on record.")
		}),
	}
	command.Flags().UintVar(&limit, "limit", 20, "Show this many of the newest rolls; 0 for all that are kept")
	return command
}

// rolls pages through a cluster's rolls, newest first.
func (s *session) rolls(ctx context.Context, cluster string, openOnly bool, limit uint) ([]*rollerv1.Roll, error) {
	var rolls []*rollerv1.Roll
	for token := ""; ; {
		page, err := s.roller.ListRolls(ctx, &rollerv1.ListRollsRequest{Namespace: s.namespace, Cluster: cluster, OpenOnly: openOnly, PageToken: token})
		if err != nil {
			return nil, err
		}
		rolls = append(rolls, page.GetRolls()...)
		if limit > 0 && uint(len(rolls)) >= limit {
			return rolls[:limit], nil
		}
		if token = page.GetNextPageToken(); token == "" {
			return rolls, nil
		}
	}
}

// printRolls takes the rolls newest first. As text, the newest comes last, next to the prompt.
func (s *session) printRolls(rolls []*rollerv1.Roll, ifNone string) error {
	return s.print(map[string][]message{"rolls": messages(rolls)}, func(w io.Writer) {
		if len(rolls) == 0 {
			fmt.Fprintln(w, ifNone)
			return
		}
		var rows [][]string
		for _, roll := range slices.Backward(rolls) {
			cause := word(roll.GetCause())
			if roll.GetForce() {
				cause += "(forced)"
			}
			for _, r := range roll.GetRestarts() {
				rows = append(rows, []string{
					roll.GetId(), age(roll.GetRequestTime()), r.GetPod(), cause, word(r.GetState()), downtime(r),
					cmp.Or(roll.GetOnBehalfOf(), roll.GetRequester()), roll.GetReason(), restartDetail(r),
				})
			}
		}
		table(w, "ROLL,AGE,POD,CAUSE,STATE,DOWN FOR,BY,WHY,DETAIL", rows)
	})
}
