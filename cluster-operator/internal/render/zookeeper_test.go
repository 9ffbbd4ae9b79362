package render_test

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/labels"
)

func TestResizingTheEnsembleRestartsNobody(t *testing.T) {
	three, five := revisions(t, build(t, "zookeeper")), revisions(t, build(t, "zookeeper", "replicas: 3", "replicas: 5"))
	if !slices.Equal(three, five[:len(three)]) {
		t.Errorf("the revisions went from %v to %v", three, five)
	}
}

func TestBrokersAndMembersAreKeptApart(t *testing.T) {
	c := build(t, "zookeeper")
	for _, n := range c.Nodes() {
		pod := c.Pod(n)
		var selectedBy []string
		for _, budget := range c.PDBs(false) {
			if labels.SelectorFromSet(budget.Spec.Selector.MatchLabels).Matches(labels.Set(pod.Labels)) {
				selectedBy = append(selectedBy, budget.Name)
			}
		}
		for _, service := range c.Services() {
			if labels.SelectorFromSet(service.Spec.Selector).Matches(labels.Set(pod.Labels)) {
				selectedBy = append(selectedBy, service.Name)
			}
		}
		want := []string{"classic-kafka", "classic-kafka-bootstrap", "classic-kafka-brokers"}
		if !n.Broker {
			want = []string{"classic-zookeeper", "classic-zookeeper-client", "classic-zookeeper-nodes"}
		}
		if !slices.Equal(selectedBy, want) || (pod.Spec.PriorityClassName != "") != n.Broker {
			t.Errorf("%s is selected by %v, and has the priority class %q", n.Name, selectedBy, pod.Spec.PriorityClassName)
		}
	}
}
