package decide_test

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/services/api/podset"
)

func annotated(annotations string) []string {
	return []string{"{name: events}", "{name: events, annotations: {" + annotations + "}}"}
}

const stopped = `ballast.io/stopped: "true"`

func TestAClusterStopsAndStartsItsQuorumFirst(t *testing.T) {
	w := settled(t, small(t))
	pods := w.pods()
	w.apply(small(t, annotated(stopped)...))
	if w.settle(); strings.Count(w.wanted(), "Manual Stop") != len(pods) {
		t.Fatalf("%q is wanted", w.wanted())
	}
	w.expect("Stopping")
	for _, set := range all[*podset.StrimziPodSet](w) {
		w.remove(set, false) // The pod sets come back, and the pods must not.
	}
	w.settle()
	if w.expect("Stopped"); len(w.pods()) > 0 {
		t.Fatalf("%v run", w.pods())
	}
	w.apply(small(t))
	for range 3 {
		w.reconcile(never)
	}
	if w.runPods(); !slices.Equal(w.pods(), pods[2:]) {
		t.Errorf("%v started first", w.pods())
	}
	w.expect("Starting")
	w.settle()
	w.expect("Ready True")
}

func TestAStopThatWouldLoseDataIsHeld(t *testing.T) {
	w := settled(t, fixture.Text(t, "small"))
	w.apply(fixture.Text(t, "small", annotated(stopped)...))
	w.settle()
	if w.expect("StopHeld", "events-controller-2"); w.wanted() != "" {
		t.Fatalf("%q is wanted", w.wanted())
	}
	w.apply(fixture.Text(t, "small", annotated(stopped+`, ballast.io/allow-data-loss: "true"`)...))
	w.settle()
	w.expect("Stopping")
}

func TestAMistypedStopStopsNothing(t *testing.T) {
	w := settled(t, small(t, annotated("ballast.io/stopped: ture")...))
	w.expect("InvalidAnnotation", "ture")
}

func TestARestoreWaitsForAllOfItsVolumes(t *testing.T) {
	w := settled(t, small(t))
	manifest, disk := small(t, annotated("ballast.io/cluster-id: "+w.kafka.Status.ClusterID)...), w.disks["data-"+broker1]
	w.deleteResources(false)
	late := all[*corev1.PersistentVolumeClaim](w)["data-"+broker1]
	w.remove(late, false)
	w.apply(manifest)
	w.settle()
	if w.expect("IdentityConflict", "only 1 of its 2 PVCs"); len(w.pods()) > 0 {
		t.Fatalf("%v were started", w.pods())
	}
	w.put(late)
	w.disks[late.Name] = disk
	w.unmark(late.Name)
	w.settle()
	w.expect("Ready True")
}

func TestAControllerStaysWhileKafkaCouldNotForgetIt(t *testing.T) {
	for _, test := range []struct{ version, annotations, want string }{
		{"4.3.1", "", ""},
		{"4.3.1", `ballast.io/allow-stale-controllers: "true"`, "Scale Remove events-controller-4"},
		{"4.4.0", "", "Scale Remove events-controller-4"},
	} {
		edits := append(annotated(test.annotations), "4.4.0", test.version)
		w := settled(t, small(t, edits...))
		w.apply(small(t, append(edits, "replicas: 3", "replicas: 2")...))
		if w.settle(); w.wanted() != test.want || strings.Contains(w.conditions(), "QuorumChangeHeld") != (test.want == "") {
			t.Errorf("%+v: %q is wanted, and the conditions are %s", test, w.wanted(), w.conditions())
		}
	}
}
