package render_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
)

// Each of these was seen, or is known, to keep Strimzi's pods and Ballast's from working together.
func TestZooKeeperFromStrimziSpeaksAsStrimzisPodsDo(t *testing.T) {
	c := fixture.Cluster(fixture.Read(t, fixture.Text(t, "zookeeper")))
	c.Takeover = &takeover.Record{Phase: takeover.Finished, User: new(int64(1001))}
	for _, n := range c.Nodes() {
		record := fixture.Record(t, c, n)
		server := record.Plan.Settings
		switch {
		case record.Pod.Annotations["strimzi.io/kafka-version"] != c.Version:
			t.Errorf("%s does not say its version", n.Name)
		case !n.Pool.IsEnsemble():
			if server["control.plane.listener.name"] != "CONTROLPLANE-9090" || !strings.Contains(server["listeners"], "CONTROLPLANE-9090://") {
				t.Errorf("Strimzi's controller cannot reach %s on %s", n.Name, server["listeners"])
			}
		case server["clientPortAddress"] != "127.0.0.1" || server["clientPort"] != "12181" || !strings.Contains(server["4lw.commands.whitelist"], "stat"):
			t.Errorf("%s has the settings %v", n.Name, server)
		case !slices.Contains(c.SANs(n), "*.classic-zookeeper-client.shop.svc.example.test"):
			t.Errorf("%s has the names %v", n.Name, c.SANs(n))
		}
	}
}
