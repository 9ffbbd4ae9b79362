package chaos

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	duringRoll   = "roll"
	duringDrain  = "drain"
	duringChange = "change"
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
	// Repeats counts the runs of kubectl drain that a fault ended, and that were started again.
	Repeats int
	// Bypasses counts the evictions that passed a webhook that could not be reached.
	Bypasses int
	Record   *checks.Record
	// Still and StillRecords are the writes to the API server and to Kafka, once everything had settled.
	Still        *checks.Record
	StillRecords []string

	// Before and After are which cluster it was.
	Before, After checks.Identity
	// Replaced are the PVCs that the run has had replaced or removed, and Unflushed the bytes that dead nodes lost.
	Replaced   []string
	Unflushed  int64
	Sicknesses []checks.Sickness
	Mistakes   []checks.Mistakes

	outages []checks.Outage
	// untold says that the story has steps left, and retired when it gave up ZooKeeper.
	untold  bool
	retired time.Time
}

// Fault is one attempt at a fault.
type Fault struct {
	Kind, Target string
	At, Ended    time.Time
	// During is "roll", "drain" or "change", and Step the story's that was under way.
	During, Step string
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
		if h.untold {
			return false
		}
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

// kinds are all that the run has.
func (h *History) kinds() []kind {
	return slices.Concat(ofBallast, ofTheCluster, stories[h.Story].accidents)
}

// landedIn counts the faults of one step.
func (h *History) landedIn(s step) int {
	return len(slices.DeleteFunc(slices.Clone(h.Faults), func(f Fault) bool { return f.Step != s.name || f.Missed != "" }))
}

func (h *History) markRetired() {
	for i, pod := range h.Record.Pods {
		h.Record.Pods[i].Retired = pod.Pool == names.ZooKeeper && pod.Stopped.After(h.retired) && !h.retired.IsZero()
	}
}

// kept is the part of an identity that the run was not meant to change.
func (h *History) kept(whole checks.Identity) checks.Identity {
	whole.Volumes, whole.NodeIDs = maps.Clone(whole.Volumes), maps.Clone(whole.NodeIDs)
	for name, volume := range whole.Volumes {
		if slices.Contains(h.Replaced, volume.PVC) {
			whole.Volumes[name] = checks.Volume{PVC: volume.PVC}
		}
	}
	if alters := stories[h.Story].alters; alters != nil {
		alters(&whole)
	}
	return whole
}

// Check judges a finished run against G1 to G10, and fails one that proves nothing. G11 and G12 need the story's accidents.
func (h *History) Check() error {
	r := h.Record
	err := errors.Join(h.weakness(), checks.NoWriteLost(r.Traffic), checks.Always(r, h.Replaced...), checks.EveryStopHasACause(r, h.Causes),
		checks.DrainsFinish(h.Drains...), checks.Quiet(h.Still, h.StillRecords), checks.EveryCauseIsServed(r, h.Causes),
		checks.SameCluster(h.kept(h.Before), h.kept(h.After)))
	if len(h.Sicknesses) > 0 {
		err = errors.Join(err, checks.TrueHealth(r, h.Sicknesses...))
	}
	for _, mistakes := range h.Mistakes {
		err = errors.Join(err, checks.MistakesStaySmall(mistakes))
	}
	return err
}

func (h *History) weakness() error {
	var found []error
	if writes, took := len(h.Record.Traffic.Acknowledged), h.Record.Ended.Sub(h.Record.Began); float64(writes) < leastWrites*took.Seconds() {
		found = append(found, fmt.Errorf("%w: %d writes in %s", errWeakRun, writes, took.Round(time.Second)))
	}
	if !h.enoughLanded() {
		found = append(found, fmt.Errorf("%w: %d of %d faults landed", errWeakRun, h.landed(""), len(h.Faults)))
	}
	for _, s := range stories[h.Story].steps {
		if h.landedIn(s) == 0 {
			found = append(found, fmt.Errorf("%w: no fault landed in %s", errWeakRun, s.name))
		}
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
	return len(h.due(h.kinds(), h.Record.Ended)) == 0
}

func (h *History) String() string {
	var lines []string
	row := func(label string, value any) { lines = append(lines, fmt.Sprintf("%-44s %12v", label, value)) }
	row("Seed", h.Seed)
	row("Duration", h.Record.Ended.Sub(h.Began).Round(time.Second))
	row("Faults that landed in work", h.landed(""))
	for _, k := range h.kinds() {
		row("  "+k.name, h.landed(k.name))
	}
	for _, s := range stories[h.Story].steps {
		row("  in "+s.name, h.landedIn(s))
	}
	row("Bytes that dead nodes had not flushed", h.Unflushed)
	row("Faults that missed", len(h.Faults)-h.landed(""))
	row("Drains", len(h.Drains))
	row("  run again, as kubectl had given up", h.Repeats)
	row("Other causes of restarts", len(h.Causes)-len(h.Drains))
	row("Pods that Ballast stopped", len(h.Record.Stops())-h.Bypasses)
	row("Pods evicted past an unreachable webhook", h.Bypasses)
	safe, serial := checks.StopsCovered(h.Record)
	for i, c := range []checks.Coverage{safe, serial} {
		row(fmt.Sprintf("Stops that G%d judged, excused, left open", 2+i), fmt.Sprintf("%d, %d, %d", c.Judged, c.Excused, c.Open))
	}
	row("Sicknesses for G11, mistakes for G12", fmt.Sprint(len(h.Sicknesses), ", ", len(h.Mistakes)))
	row("Stops and reasons not judged", len(checks.NotJudged(h.Record)))
	row("Writes acknowledged", len(h.Record.Traffic.Acknowledged))
	row("  lost", len(h.Record.Traffic.Lost()))
	return strings.Join(lines, "\n")
}
