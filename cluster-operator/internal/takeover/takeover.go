// Package takeover has the facts of a move from Strimzi and back: the stored phase, what the user wishes, which
// operators of Strimzi's act on a cluster, and which objects and fields are theirs. It does no I/O.
package takeover

import (
	"encoding/json"
	"fmt"
	"strings"
)

// Annotation says, on a Kafka, what the user wishes.
const Annotation = "ballast.io/adopt"

// Wish is a value of Annotation.
type Wish string

// The wishes. Finish on a cluster that is still Strimzi's also starts.
const (
	NoWish  Wish = ""
	Start   Wish = "start"
	Finish  Wish = "finish"
	Release Wish = "release"
)

// WishOf reads a Kafka's annotations. With an error there is no wish.
func WishOf(annotations map[string]string) (Wish, error) {
	switch wish := Wish(strings.ToLower(strings.TrimSpace(annotations[Annotation]))); wish {
	case NoWish, Start, Finish, Release:
		return wish, nil
	}
	return NoWish, fmt.Errorf("%s is %.64q, which does nothing: write start, finish or release", Annotation, annotations[Annotation])
}

// Adopts reports whether the cluster is to be Ballast's.
func (w Wish) Adopts() bool { return w == Start || w == Finish }

// Phase is how far a move has come.
type Phase string

// The phases.
const (
	// Preparing puts Strimzi's pods, as they are, into Ballast's pod sets, and stops the entity operator.
	Preparing Phase = "Preparing"
	// Restarting replaces each pod through the roller.
	Restarting Phase = "Restarting"
	// Trial has only Ballast's pods, and keeps the way back open.
	Trial Phase = "Trial"
	// Finishing removes what Strimzi has left.
	Finishing Phase = "Finishing"
	Finished  Phase = "Finished"
	// Releasing looks after the cluster, and begins no rollout, until Strimzi selects it.
	Releasing Phase = "Releasing"
	// Released is Strimzi's cluster again. The record lasts until Strimzi has replaced Ballast's pods.
	Released Phase = "Released"
)

// Condition is the type of the Kafka's condition whose reason is the phase.
const Condition = "Takeover"

// Format is the version of Record that this code writes, and the newest that it acts on.
const Format = 1

// Record is stored, so a field may be added but never changed. A cluster keeps it for as long as it is Ballast's, since
// its pods differ from those of one that Ballast made.
type Record struct {
	Format int   `json:"format"`
	Phase  Phase `json:"phase"`
	// Before is the phase that Releasing came from, and returns to if the user changes their mind.
	Before Phase `json:"before,omitempty"`
	// User owns the files that Strimzi's pods wrote, where the spec names no user. It is nil if the platform assigns one.
	User *int64 `json:"user,omitempty"`
	// Conflict says why Ballast has stopped.
	Conflict string `json:"conflict,omitempty"`
}

const (
	// Key is that of the record's ConfigMap.
	Key = "takeover.json"
	// AnnotationRecord holds a copy of the record on pod sets, pods and PVCs.
	AnnotationRecord = "ballast.io/takeover"
)

// Name is that of a cluster's ConfigMap with the record, and of the NetworkPolicy that lets Ballast in for its checks.
func Name(cluster string) string { return cluster + "-kafka-takeover" }

// Parse returns nil for text that is no record.
func Parse(text string) *Record {
	var r Record
	if json.Unmarshal([]byte(text), &r) != nil || r.Phase == "" {
		return nil
	}
	return &r
}

func (r Record) String() string {
	text, _ := json.Marshal(r) // Strings and numbers cannot fail.
	return string(text)
}

// In reports whether there is a record, and it has this phase.
func (r *Record) In(phase Phase) bool { return r != nil && r.Phase == phase }

// BallastRuns reports whether there is a record, and the cluster has come to Ballast, has not left, and is not contested.
func (r *Record) BallastRuns() bool {
	return r != nil && r.Phase != Preparing && r.Phase != Released && r.Conflict == ""
}

// KeepsWayBack reports whether changes that Strimzi could not take back are held.
func (r *Record) KeepsWayBack() bool { return r != nil && r.Phase != Finishing && r.Phase != Finished }

// Next is the phase of a cluster that Ballast runs. Inherited says that some node may still start as Strimzi made it.
func (r Record) Next(wish Wish, inherited bool) Record {
	switch {
	case wish == Release && r.Phase != Releasing:
		r.Phase, r.Before = Releasing, r.Phase
	case r.Phase == Releasing && wish.Adopts():
		if r.Phase = r.Before; inherited || r.Before != Finishing && r.Before != Finished {
			r.Phase = Restarting
		}
		r.Before = ""
	case r.Phase == Restarting && !inherited:
		r.Phase = Trial
	case r.Phase == Trial && wish == Finish:
		r.Phase = Finishing
	}
	return r
}
