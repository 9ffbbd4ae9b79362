package plugin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugin/dryrun"
	"github.com/ballast-kafka/ballast/services/preview"
)

// gravest orders the effects of a resource, with those first that cannot be undone.
var gravest = []preview.Action{preview.Refuse, preview.Unknown, preview.DeleteRecords, preview.Remove, preview.Restart, preview.Create, preview.Change, preview.Warn}

// planFiles has no deadline of its own: each of its calls has one, and a file may hold thousands of topics.
func (s *session) planFiles(ctx context.Context, files []string, recursive bool) error {
	if err := s.connectKube(); err != nil {
		return err
	}
	_, explicit, err := s.kubeconfig.ToRawKubeConfigLoader().Namespace()
	if err != nil {
		return err
	}
	resources, others, err := dryrun.Read(files, recursive, s.namespace, explicit)
	if err != nil {
		return err
	}
	if len(resources) == 0 {
		return errors.New("the files have no Kafka, KafkaNodePool, KafkaTopic or KafkaUser")
	}
	if len(others) > 0 {
		fmt.Fprintf(s.stderr, "%d objects of other kinds, such as %s, are not looked at. The plan uses those that are in Kubernetes now.\n", len(others), printable(others[0]))
	}
	results, err := dryrun.Plan(ctx, s.kube, resources)
	if err != nil {
		return err
	}
	count := map[preview.Action]int{}
	for _, result := range results {
		slices.SortStableFunc(result.Effects, func(a, b preview.Effect) int {
			return slices.Index(gravest, a.Action) - slices.Index(gravest, b.Action)
		})
		for _, effect := range result.Effects {
			count[effect.Action]++
		}
	}
	if err := s.print(map[string][]dryrun.Result{"resources": results}, func(w io.Writer) { printEffects(w, results, count) }); err != nil {
		return err
	}
	switch {
	case count[preview.Refuse] > 0:
		return exitf(exitBlocked, "Some of it would be refused.")
	case count[preview.Unknown] > 0:
		return errors.New("the plan is incomplete: see the rows that say unknown")
	}
	return nil
}

func printEffects(w io.Writer, results []dryrun.Result, count map[preview.Action]int) {
	unchanged := 0
	for _, result := range results {
		if len(result.Effects) == 0 {
			unchanged++
			continue
		}
		fmt.Fprintf(w, "%s %s/%s\n", result.Kind, printable(result.Namespace), printable(result.Name))
		var rows [][]string
		for _, effect := range result.Effects {
			rows = append(rows, []string{string(effect.Action), effect.Subject, effect.Detail})
		}
		table(w, "ACTION,WHAT,DETAIL", rows)
		fmt.Fprintln(w)
	}
	fmt.Fprintf(w, "%d to restart, %d to remove, %d to create, %d to change; no effect from %d of %d resources.\n",
		count[preview.Restart], count[preview.Remove], count[preview.Create], count[preview.Change], unchanged, len(results))
	if count[preview.DeleteRecords] > 0 {
		fmt.Fprintln(w, "Kafka would delete records that it now keeps.")
	}
}
