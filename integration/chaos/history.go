package chaos

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ballast-kafka/ballast/integration/checks"
)

const (
	duringRoll  = "roll"
	duringDrain = "drain"
	// leastWrites is the rate a second below which a run shows too little. An undisturbed cluster takes about 28.
	leastWrites = 5
)

var errWeakRun = errors.New("the run shows too little")

// History is what a run did and saw.
type History struct {
	Options
	Began  time.Time
	Faults []Fault
	Causes []checks.Cause
	Drains []checks.Drain
	// Repeats counts the runs of kubectl drain that a restart of the API server ended, and that were started again.
	Repeats int
	// Bypasses counts the evictions that passed a webhook that could not be reached.
	Bypasses int
	Record   *checks.Record
	// Still and StillRecords are the writes to the API server and to Kafka, once everything had settled.
	Still        *checks.Record
	StillRecords []string

	outages []checks.Outage
}

// Fault is one attempt at a fault.
type Fault struct {
	Kind, Target string
	At, Ended    time.Time
	// During is "roll" or "drain".
	During string
	// Missed says why it does not count, and is empty if it landed.
	Missed string `json:",omitempty"`
}

// landed counts the faults of a kind or, for "", of all.
func (h *History) landed(kind string) (count int) {
	for _, fault := range h.Faults {
		if (kind == "" || fault.Kind == kind) && fault.Missed == "" && !fault.Ended.IsZero() {
			count++
		}
	}
	return count
}

// due are those of the kinds of which the run wants more.
func (h *History) due(kinds []kind, now time.Time) []kind {
	return slices.DeleteFunc(slices.Clone(kinds), func(k kind) bool {
		if h.Duration > 0 {
			return now.Sub(h.Began) >= h.Duration
		}
		return h.landed("") >= h.Options.Faults && h.landed(k.name) >= h.Each
	})
}

// rarest are the kinds that are furthest behind their shares.
func (h *History) rarest(kinds []kind) []kind {
	rounds := func(k kind) int { return h.landed(k.name) / k.share }
	least := rounds(slices.MinFunc(kinds, func(a, b kind) int { return rounds(a) - rounds(b) }))
	return slices.DeleteFunc(slices.Clone(kinds), func(k kind) bool { return rounds(k) > least })
}

// Check judges a finished run against G1 to G9, and fails one that proves nothing.
func (h *History) Check() error {
	return errors.Join(h.weakness(), checks.NoWriteLost(h.Record.Traffic), checks.Always(h.Record), checks.DrainsFinish(h.Drains...),
		checks.EveryStopHasACause(h.Record, h.Causes), checks.EveryCauseIsServed(h.Record, h.Causes), checks.Quiet(h.Still, h.StillRecords))
}

func (h *History) weakness() error {
	var found []error
	if writes, took := len(h.Record.Traffic.Acknowledged), h.Record.Ended.Sub(h.Record.Began); float64(writes) < leastWrites*took.Seconds() {
		found = append(found, fmt.Errorf("%w: %d writes in %s", errWeakRun, writes, took.Round(time.Second)))
	}
	if !h.enoughLanded() {
		found = append(found, fmt.Errorf("%w: %d of %d faults landed", errWeakRun, h.landed(""), len(h.Faults)))
	}
	if len(h.Record.Stops()) <= h.Bypasses {
		found = append(found, fmt.Errorf("%w: Ballast stopped no pod", errWeakRun))
	}
	return errors.Join(found...)
}

// enoughLanded holds a run to its counts. One on a timer has none, so most of its attempts must land.
func (h *History) enoughLanded() bool {
	if h.Duration > 0 {
		return h.landed("") > len(h.Faults)/2
	}
	return len(h.due(slices.Concat(ofBallast, ofTheCluster), h.Record.Ended)) == 0
}

func (h *History) String() string {
	var lines []string
	row := func(label string, value any) { lines = append(lines, fmt.Sprintf("%-44s %8v", label, value)) }
	row("Seed", h.Seed)
	row("Duration", h.Record.Ended.Sub(h.Began).Round(time.Second))
	row("Faults that landed in a roll or a drain", h.landed(""))
	for _, k := range slices.Concat(ofBallast, ofTheCluster) {
		row("  "+k.name, h.landed(k.name))
	}
	row("Faults that missed", len(h.Faults)-h.landed(""))
	row("Drains", len(h.Drains))
	row("  run again after an API server restart", h.Repeats)
	row("Changes of spec and API requests", len(h.Causes)-len(h.Drains))
	row("Pods that Ballast stopped", len(h.Record.Stops())-h.Bypasses)
	row("Pods evicted past an unreachable webhook", h.Bypasses)
	row("Stops and reasons not judged", len(checks.NotJudged(h.Record)))
	row("Writes acknowledged", len(h.Record.Traffic.Acknowledged))
	row("  lost", len(h.Record.Traffic.Lost()))
	return strings.Join(lines, "\n")
}
