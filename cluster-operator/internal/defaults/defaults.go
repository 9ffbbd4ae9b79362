// Package defaults is how Ballast comes to render a pod better without restarting anyone.
//
// What package render makes of a spec never changes. Each improvement is a function here, applied on top of it. A pod in
// any earlier form stays acceptable, and takes the newest at its next restart for a real cause.
package defaults

import (
	"regexp"
	"slices"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
)

// improvements are in the order of their release. Add to the end, and never edit or remove one: a running pod is
// recognised by the hash of its form.
var improvements = []func(*revision.Record){
	serverGarbageCollector,
}

// Forms returns a rendered node in its newest form, and in each earlier one.
func Forms(rendered *revision.Record) revision.Forms {
	forms := revision.Forms{rendered}
	for _, improve := range improvements {
		next := &revision.Record{Pod: forms[0].Pod.DeepCopy(), Plan: forms[0].Plan.Clone()}
		improve(next)
		forms = slices.Insert(forms, 0, next)
	}
	return forms
}

var collectorFlag = regexp.MustCompile(`^-XX:[+-]Use\w+GC$`)

// serverGarbageCollector gives Java the collector and tuning of Kafka's own start script. Below 2 CPUs or 1792 MiB it
// would pick the serial collector, whatever the heap. G1 is not named, since Java refuses to start if the image or
// JAVA_TOOL_OPTIONS names another. The flags come first, so that the user's own win.
func serverGarbageCollector(r *revision.Record) {
	if !slices.ContainsFunc(r.Plan.JVM, collectorFlag.MatchString) {
		r.Plan.JVM = slices.Insert(r.Plan.JVM, 0, "-XX:+AlwaysActAsServerClassMachine", "-XX:MaxGCPauseMillis=20",
			"-XX:InitiatingHeapOccupancyPercent=35", "-XX:+ExplicitGCInvokesConcurrent")
	}
}
