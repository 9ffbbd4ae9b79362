package checks

import (
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// noticeWithin allows for Kafka's own time-outs, one interval of the operator's probe, and its second look.
const noticeWithin = time.Minute

// Status is a Kafka's conditions from one moment on.
type Status struct {
	At         time.Time
	Conditions []strimzi.Condition
}

func (s Status) has(match func(strimzi.Condition) bool) bool {
	return slices.ContainsFunc(s.Conditions, func(c strimzi.Condition) bool { return c.Status == "True" && match(c) })
}

// Sickness is something that a scenario did to a cluster, until it began to undo it.
type Sickness struct {
	From, Until time.Time
	// Reason is the one that the status must give.
	Reason string
	// Serves says that nothing is out of service yet, so that the cluster may be Ready.
	Serves bool
}

// TrueHealth is G11. Each sickness is named in time, and from then on the cluster is not Ready. In a run with none,
// which has only routine work, the status never shows a failure.
func TrueHealth(r *Record, sicknesses ...Sickness) error {
	b := breaches{guarantee: ErrFalseHealth}
	if len(r.Statuses) == 0 {
		b.add("no status was seen")
	}
	for _, s := range r.Statuses {
		failure := func(c strimzi.Condition) bool {
			return c.Type == "Stalled" || c.Type == "NotReady" && c.Reason != "Creating"
		}
		if len(sicknesses) == 0 && s.has(failure) {
			b.add("routine work was shown as a failure at %s: %v", s.At.UTC(), s.Conditions)
		}
	}
	for _, sick := range sicknesses {
		during := slices.DeleteFunc(slices.Clone(r.Statuses), func(s Status) bool { return s.At.Before(sick.From) || s.At.After(sick.Until) })
		first := slices.IndexFunc(during, func(s Status) bool { return s.has(func(c strimzi.Condition) bool { return c.Reason == sick.Reason }) })
		if first < 0 || during[first].At.Sub(sick.From) > noticeWithin {
			b.add("the status did not say %s within %s", sick.Reason, noticeWithin)
			continue
		}
		for _, s := range during[first:] {
			if !sick.Serves && s.has(func(c strimzi.Condition) bool { return c.Type == "Ready" }) {
				b.add("the cluster was Ready at %s, in spite of %s", s.At.UTC(), sick.Reason)
			}
		}
	}
	return b.err()
}
