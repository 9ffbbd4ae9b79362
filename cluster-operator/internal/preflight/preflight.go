// Package preflight says what stands between a cluster and its take-over, or its return to Strimzi. The operator and
// kubectl ballast make the same checks through it. It does no I/O.
package preflight

import (
	"fmt"
	"slices"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/survey"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
)

// Report is all that was found out about one cluster.
type Report struct {
	Namespace string `json:"namespace"`
	Cluster   string `json:"cluster"`
	// Found describes the cluster, a line each.
	Found       []string     `json:"found"`
	Blockers    []Blocker    `json:"blockers"`
	Differences []Difference `json:"differences"`
	// Compared is how many nodes' effective settings were. Each that would change is among the Blockers.
	Compared int `json:"nodesCompared"`
	// Restarts are the pods, in their order.
	Restarts []string `json:"restarts"`
}

// Blocker is something that must be cleared first.
type Blocker struct {
	Problem string `json:"problem"`
	Fix     string `json:"fix,omitempty"`
	// Label is one whose removal from the Kafka clears it.
	Label string `json:"label,omitempty"`
}

func (b Blocker) String() string {
	if b.Fix == "" {
		return b.Problem
	}
	return b.Problem + ": " + b.Fix
}

// Difference is something that will not be as it was, and stops nothing.
type Difference struct {
	Subject string `json:"subject"`
	Detail  string `json:"detail"`
}

func (r *Report) block(problem, fix string) {
	if blocker := (Blocker{Problem: problem, Fix: fix}); !slices.Contains(r.Blockers, blocker) {
		r.Blockers = append(r.Blockers, blocker)
	}
}

func (r *Report) differ(subject, format string, args ...any) {
	if difference := (Difference{subject, fmt.Sprintf(format, args...)}); !slices.Contains(r.Differences, difference) {
		r.Differences = append(r.Differences, difference)
	}
}

func (r *Report) found(format string, args ...any) {
	r.Found = append(r.Found, fmt.Sprintf(format, args...))
}

// Summary is the first few blockers in one line.
func (r *Report) Summary() string {
	var lines []string
	for _, blocker := range r.Blockers {
		lines = append(lines, blocker.String())
	}
	return wait.Some(lines, "; ")
}

// Adoption is the report on a cluster that Strimzi has built, and what a take-over needs of it.
type Adoption struct {
	Report
	// Captured is nil if the spec is refused.
	Captured *Captured
	// Ask is the question for Kafka, if it can be asked. The report lacks the settings until the answer is in what was observed.
	Ask *survey.Question
}

// Adopt needs the operators, the inventory and the surroundings.
func Adopt(o *observed.Cluster) Adoption {
	a := Adoption{Report: Report{Namespace: o.Kafka.Namespace, Cluster: o.Kafka.Name}}
	a.Blockers = StrimziActs(o)
	a.drainCleaners(o)
	a.entities(o.Kafka, o.Extra.Surroundings.Topics, o.Extra.Surroundings.Users)
	if a.Captured = a.capture(o); a.Captured == nil {
		return a
	}
	c := a.Captured.Cluster
	a.describe(o, c)
	a.certificates(o, c)
	a.standard(o, c)
	if !a.pods(o, a.Captured) {
		return a
	}
	a.Ask = question(c)
	switch result := o.Answers.Survey.For(*a.Ask); {
	case result == nil:
	case result.Err != nil:
		a.block(fmt.Sprintf("Kafka cannot be asked for its settings (%v)", result.Err), "")
	default:
		a.settings(o, a.Captured, result.Answer)
		a.Restarts = order(c, result.Answer)
	}
	return a
}
