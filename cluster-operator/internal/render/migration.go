package render

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/services/names"
)

const keyMigration = "zookeeper.metadata.migration.enable"

// migrationListener is what a broker on ZooKeeper calls the controllers' listener. One from Strimzi has a listener of
// its own with their name, which it needs for as long as another broker may be the controller.
const migrationListener = "MIGRATION-9090"

func (c *Cluster) mode(n Node) layout.Mode {
	if n.Broker {
		return c.Phase.Brokers()
	}
	return c.Phase.Controllers()
}

// useBoth turns a KRaft node's plan into one for a migration.
func (c *Cluster) useBoth(plan *launch.Plan, n Node) {
	server := plan.Settings
	if n.Broker {
		voters, dir := server["controller.quorum.voters"], server["metadata.log.dir"]
		c.useZooKeeper(plan)
		server["controller.quorum.voters"], server["metadata.log.dir"], server["controller.listener.names"] = voters, dir, migrationListener
		know(server, migrationListener)
	} else {
		// A controller tells the brokers on ZooKeeper of each change, as one of them did before.
		c.reachZooKeeper(server)
		server["inter.broker.listener.name"] = ReplicationListener
		know(server, ReplicationListener)
	}
	server[keyMigration] = "true"
}

// know lets a node connect to a listener that it does not have itself.
func know(server map[string]string, listener string) {
	secure(server, listener, launch.KeyStore, launch.ClusterTrustStore)
	server["listener.security.protocol.map"] += "," + listener + ":SSL"
}

// MayReturnOn reports whether a node could still start from an earlier plan. In a migration it cannot once the plan's
// controllers are gone, or ZooKeeper has been given up.
func (c *Cluster) MayReturnOn(plan *launch.Plan) bool {
	both, onZooKeeper := plan.Settings[keyMigration] != "", plan.Mode == launch.ModeZooKeeperBroker
	switch {
	case !c.Phase.Migrating() || plan.Mode == launch.ModeEnsemble:
		return true
	case c.Phase.RollsBack():
		return onZooKeeper && !both
	case c.Phase.Controllers() == layout.OnKRaft:
		return !onZooKeeper && !both
	}
	return true
}

// brokersUse is names.AnnotationBrokersUse.
func (c *Cluster) brokersUse() map[string]string {
	use := map[layout.Phase]string{
		layout.PhaseStarting: names.UseZooKeeper, layout.PhaseDismissing: names.UseNeither, layout.PhaseDismantling: names.UseControllers,
	}[c.Phase]
	if use == "" {
		return nil
	}
	return map[string]string{names.AnnotationBrokersUse: use}
}

// ZooKeeperRemains names the ensemble's NetworkPolicy and ServiceAccount.
func (c *Cluster) ZooKeeperRemains() (policy, account metav1.ObjectMeta) {
	return Meta(c.Kafka, c.zookeeperPolicyName()), Meta(c.Kafka, c.zookeeperName())
}
