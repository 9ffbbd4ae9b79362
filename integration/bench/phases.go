package bench

import (
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/integration/checks"
)

// phases is where the time of each roll went, in seconds.
type phases struct{ stopping, starting, rest []float64 }

// add takes a roll whose pods have all been Ready since.
func (p *phases) add(record *checks.Record, began time.Time, took time.Duration) {
	var stopping, starting time.Duration
	for i, old := range record.Pods {
		later := record.Pods[i+1:]
		if next := slices.IndexFunc(later, func(pod checks.Pod) bool { return pod.Name == old.Name }); next >= 0 && old.Stopped.After(began) {
			stopping += old.Gone.Sub(old.Stopped)
			starting += later[next].Ready.Sub(old.Gone)
		}
	}
	p.stopping, p.starting = append(p.stopping, stopping.Seconds()), append(p.starting, starting.Seconds())
	p.rest = append(p.rest, (took - stopping - starting).Seconds())
}

func lost(measure string, samples, baseline []float64) Row {
	return Row{Measure: measure, Unit: "s", Value: median(samples) - median(baseline), Samples: samples, Baseline: baseline}
}
