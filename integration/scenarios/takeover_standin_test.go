//go:build lab

package scenarios

import (
	"errors"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/standin"
	"github.com/ballast-kafka/ballast/integration/traffic"
)

// TestTakeOverFromStandIn has real Kafka in objects of Strimzi's shape, and no Strimzi. So it cannot show the way back
// beyond the point where Ballast lets go.
func TestTakeOverFromStandIn(t *testing.T) {
	reinstall(t, "--set", "besideStrimzi=true")
	began, m := time.Now(), newStandIn(t)
	all := podNames(t, m.Cluster)
	expect(t, contains(plugin(t, m.Cluster, "adopt"), "Nothing blocks.", "Kafka 4.3.1", "the effective settings of 3 nodes", "3. events-node-"))
	expectUntouched(t, m.Name, began)

	run, done := m.watch(t)
	m.wish(t, "start")
	m.pauseRestarts(t, run, 1)
	all = append(all, m.strike(t, m.strimzisPods(t)[0])...)
	plugin(t, m.Cluster, "resume")
	plugin(t, m.Cluster, "adopt", "--start", "--timeout", cluster.Patience.String())
	plugin(t, m.Cluster, "adopt", "--finish", "--timeout", cluster.Patience.String())
	m.expectFinished(t)
	expect(t, checks.OneRestartPerCause(done(), all...))
	m.expectSame(t)

	run = record(t, m.Cluster)
	plugin(t, m.Cluster, "release", "--wait=false", "--timeout", cluster.Patience.String())
	m.expectNoTrace(t, "kafkarolls,pvc", " ballast.io/")
	expect(t, checks.OneRestartPerCause(run.SoFar()))
}

// newStandIn returns once every broker has the setting that was changed live.
func newStandIn(t *testing.T) *moving {
	m := &moving{Cluster: reserve(t, standin.Name)}
	must(t, standin.Create(t.Context(), m.Cluster))
	must(t, m.CreateTopic(t.Context(), demo.Topic, [][]int32{{0, 1, 2}, {1, 2, 0}, {2, 0, 1}}))
	eventually(t, func() (err error) {
		m.kept = m.constants(t)
		for _, pod := range podNames(t, m.Cluster) {
			err = errors.Join(err, contains(m.kept.settings[pod+": log.retention.ms"], "172800000"))
		}
		return err
	})
	m.clients = []traffic.Target{{Bootstrap: m.Bootstrap(9092), Topic: demo.Topic, Partitions: 3}}
	return m
}
