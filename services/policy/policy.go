// Package policy reads the annotations with which a user tells Ballast how to roll a Kafka.
package policy

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ballast-kafka/ballast/services/names"
)

// Availability is how much a restart may cost.
type Availability string

// The values of names.AnnotationAvailability.
const (
	// InSync, the default, stops a broker only while all other replicas of its partitions are in sync.
	InSync Availability = "in-sync"
	// MinISR asks only that each partition keeps its min ISR.
	MinISR Availability = "min-isr"
	// Strict is InSync, and also blocks a restart that can never be safe.
	Strict Availability = "strict"
)

// Rolls is when rollouts may run. Drains always may.
type Rolls string

// The values of names.AnnotationRolls.
const (
	Always   Rolls = "always"
	InWindow Rolls = "in-window"
	Paused   Rolls = "paused"
)

const (
	// maxParallel bounds names.AnnotationMaxParallel.
	maxParallel = 100
	// maxClientDNS bounds names.AnnotationClientDNS, well within the time that a pod has to be back. javaDNS is Java's default.
	maxClientDNS, javaDNS = 120, 30
)

// Policy is a cluster's settings for restarts.
type Policy struct {
	Availability  Availability
	Rolls         Rolls
	MaxParallel   int
	AllowDataLoss bool
	// ClientDNS is how long clients may go on dialling the address of a pod that has gone.
	ClientDNS time.Duration
	// ReplacesLocalVolumes says that every drain replaces its node, and that a pod may then be given new volumes.
	ReplacesLocalVolumes bool
	// Stopped says that the whole cluster is to be stopped.
	Stopped bool
	// ReconciliationPaused holds rollouts as Paused does, and the operator's work too.
	ReconciliationPaused bool
}

// Parse reads a Kafka's annotations, in any letter case and with space around them. The Policy is usable even with an
// error: a value that cannot be read is replaced by the most cautious one, and the error says so.
func Parse(annotations map[string]string) (Policy, error) {
	r := reader{annotations: annotations}
	p := Policy{
		Availability:         oneOf(&r, names.AnnotationAvailability, Strict, InSync, MinISR, Strict),
		Rolls:                oneOf(&r, names.AnnotationRolls, Paused, Always, InWindow, Paused),
		AllowDataLoss:        oneOf(&r, names.AnnotationAllowDataLoss, "false", "false", "true") == "true",
		ReconciliationPaused: oneOf(&r, names.AnnotationPauseReconciliation, "true", "false", "true") == "true",
		Stopped:              oneOf(&r, names.AnnotationStopped, "false", "false", "true") == "true",
		ReplacesLocalVolumes: oneOf(&r, names.AnnotationLocalVolumes, "keep", "keep", "replace") == "replace",
		MaxParallel:          r.number(names.AnnotationMaxParallel, 1, 1, maxParallel),
		ClientDNS:            time.Duration(r.number(names.AnnotationClientDNS, javaDNS, 0, maxClientDNS)) * time.Second,
	}
	return p, errors.Join(r.errs...)
}

type reader struct {
	annotations map[string]string
	errs        []error
}

func (r *reader) text(key string) string {
	return strings.ToLower(strings.TrimSpace(r.annotations[key]))
}

func (r *reader) refuse(key, want, used string) {
	r.errs = append(r.errs, fmt.Errorf("annotation %s is %.64q but must be %s; until it is, %q applies",
		key, r.annotations[key], want, used))
}

// number reads a whole number whose default is the least.
func (r *reader) number(key string, cautious, least, most int) int {
	text := r.text(key)
	if text == "" {
		return least
	}
	if n, err := strconv.Atoi(text); err == nil && n >= least && n <= most {
		return n
	}
	r.refuse(key, fmt.Sprintf("a whole number from %d to %d", least, most), strconv.Itoa(cautious))
	return cautious
}

// oneOf reads a word whose default is the first of the choices.
func oneOf[Word ~string](r *reader, key string, cautious Word, choices ...Word) Word {
	word := Word(r.text(key))
	switch {
	case word == "":
		return choices[0]
	case slices.Contains(choices, word):
		return word
	}
	r.refuse(key, fmt.Sprintf("one of %q", choices), string(cautious))
	return cautious
}
