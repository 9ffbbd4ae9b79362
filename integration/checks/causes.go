package checks

import (
	"slices"
	"time"
)

// Cause is something that was done to a cluster, and that calls for restarts: a request for the pod with a UID, a drain
// of a Node, a change of a Pool's spec to a Mark, or a Step that may restart one Pod or each of a Pool's. Where causes overlap,
// it cannot be said ahead how often each pod will restart, so the two checks here take the place of OneRestartPerCause and RequestsSurvive.
type Cause struct {
	At  time.Time
	UID string `json:",omitempty"`

	Node string `json:",omitempty"`
	// Until is when the node was uncordoned, or the step had ended.
	Until time.Time `json:",omitzero"`

	Pool string `json:",omitempty"`
	Mark int64  `json:",omitempty"`

	Step, Pod string `json:",omitempty"`
}

// callsFor reports whether a change of spec or a step accounts for a stop.
func (c Cause) callsFor(stop Pod) bool {
	if c.Step != "" {
		return (c.Pool == stop.Pool || c.Pod == stop.Name) && stop.Stopped.Before(c.Until.Add(reportSlack))
	}
	return c.Pool == stop.Pool && c.Mark > stop.Mark
}

// EveryStopHasACause is G4. No pod that has run is stopped but for a cause, and no cause stops one name twice.
func EveryStopHasACause(r *Record, causes []Cause) error {
	b := breaches{guarantee: ErrWrongRestarts}
	spent := map[string][]Cause{}
	for _, stop := range r.Stops() {
		if stop.Bypassed {
			delete(spent, stop.Name) // It returns on its last good revision, which may be from before a change.
		}
		// A request or a drain is for this very pod. A change of spec is kept for last, as a later pod may need it.
		own := func(c Cause) bool {
			return c.At.Before(stop.Stopped) && (c.UID == stop.UID || c.Node != "" && c.Node == stop.Node && stop.Stopped.Before(c.Until.Add(reportSlack)))
		}
		if stop.Running.IsZero() || slices.ContainsFunc(causes, own) {
			continue
		}
		i := slices.IndexFunc(causes, func(c Cause) bool {
			return c.At.Before(stop.Stopped) && c.callsFor(stop) && !slices.Contains(spent[stop.Name], c)
		})
		if i < 0 {
			b.add("%s was stopped at %s, and no cause was left for that", stop.Name, stop.Stopped.UTC())
			continue
		}
		spent[stop.Name] = append(spent[stop.Name], causes[i])
	}
	return b.err()
}

// EveryCauseIsServed is G7. Each requested pod has been stopped, and each change of spec has reached its pool's pods.
func EveryCauseIsServed(r *Record, causes []Cause) error {
	b := breaches{guarantee: ErrRequestLost}
	for _, c := range causes {
		for _, pod := range r.latest(r.Ended) {
			if pod.UID == c.UID && pod.Stopped.IsZero() {
				b.add("%s was asked for at %s, and has not been stopped", pod.Name, c.At.UTC())
			}
			if pod.Pool == c.Pool && pod.Mark < c.Mark && !by(pod.Gone, c.At) {
				b.add("%s does not have the spec of %s", pod.Name, c.At.UTC())
			}
		}
	}
	return b.err()
}
