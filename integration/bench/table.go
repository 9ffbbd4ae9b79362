// Package bench measures Ballast against its budgets. A missed budget is reported and is no error, but for those that
// are zeros.
package bench

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
)

// Row is one measure.
type Row struct {
	Measure string `json:"measure"`
	// Simulated names the parts that were not real.
	Simulated string `json:"simulated,omitempty"`
	Unit      string `json:"unit"`
	// Value is the median of Samples or, if there is a Baseline, the ratio of the two medians (unit x) or their difference.
	Value    float64   `json:"value"`
	Samples  []float64 `json:"samples"`
	Baseline []float64 `json:"baseline,omitempty"`
	// Budget is the most that Value may be or, with AtLeast, the least. A row without one is only reported.
	Budget  *float64 `json:"budget,omitempty"`
	AtLeast bool     `json:"atLeast,omitempty"`
}

func plain(measure, unit string, budget float64, samples ...float64) Row {
	return Row{Measure: measure, Unit: unit, Value: median(samples), Samples: samples, Budget: &budget}
}

// worst is for what must hold in every round, such as a peak or a zero.
func worst(measure, unit string, budget float64, samples ...float64) Row {
	row := plain(measure, unit, budget, samples...)
	row.Value = slices.Max(samples)
	return row
}

func ratio(measure string, budget float64, samples, baseline []float64) Row {
	return Row{Measure: measure, Unit: "x", Value: median(samples) / median(baseline), Samples: samples, Baseline: baseline, Budget: &budget}
}

func median(samples []float64) float64 {
	sorted := slices.Sorted(slices.Values(samples))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func (r Row) missed() bool {
	return r.Budget != nil && (r.AtLeast && r.Value < *r.Budget || !r.AtLeast && r.Value > *r.Budget)
}

// Table is the result of a run.
type Table []Row

// Check fails if a budget of zero was missed.
func (t Table) Check() (err error) {
	for _, row := range t {
		if row.missed() && *row.Budget == 0 {
			err = errors.Join(err, fmt.Errorf("%s: %g, and there must be none", row.Measure, row.Value))
		}
	}
	return err
}

func (t Table) String() string {
	var text strings.Builder
	out := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(out, "MEASURE\tRESULT\tBUDGET\t\tSAMPLES\tSIMULATED")
	for _, row := range t {
		budget, verdict, samples := "", "", fmt.Sprintf("%.3g", row.Samples)
		if row.Budget != nil {
			budget, verdict = fmt.Sprintf("%g %s", *row.Budget, row.Unit), "met"
		}
		if row.missed() {
			verdict = "MISSED"
		}
		if row.Baseline != nil {
			samples += fmt.Sprintf(" to %.3g", row.Baseline)
		}
		_, _ = fmt.Fprintf(out, "%s\t%.3g %s\t%s\t%s\t%s\t%s\n", row.Measure, row.Value, row.Unit, budget, verdict, samples, row.Simulated)
	}
	_ = out.Flush() // A strings.Builder cannot fail.
	return text.String()
}
