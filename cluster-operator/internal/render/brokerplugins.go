package render

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/tiering"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// This file has the settings of the plugins that fields of spec.kafka switch on.

// reportedByDefault are the metrics that Strimzi's dashboards are made from.
var reportedByDefault = strings.Fields(`kafka_cluster_partition.* kafka_controller_kafkacontroller.*
	kafka_controller_controllerstats_uncleanleaderelectionspersec kafka_log_log_size kafka_network_requestmetrics.*
	kafka_network_socketserver_networkprocessoravgidlepercent kafka_server_app_info.* kafka_server_brokertopicmetrics.*
	kafka_server_kafkarequesthandlerpool_requesthandleravgidlepercent kafka_server_kafkaserver_brokerstate kafka_server_kafkaserver_clusterid
	kafka_server_kafkaserver_linux.* kafka_server_raft.* kafka_server_replicamanager.* kafka_server_request_queue_size kafka_server_socket_server.*`)

// Reports says whether the nodes run Strimzi's metrics reporter.
func (c *Cluster) Reports() bool { return section(c.spec().MetricsConfig).Type == ReporterType }

func (c *Cluster) report(plan *launch.Plan) {
	if !c.Reports() {
		return
	}
	const reporters = "io.strimzi.kafka.metrics.prometheus."
	if c.spec().JMXOptions != nil {
		extendList(plan, "metric.reporters", jmxReporter)
	}
	extendList(plan, "metric.reporters", reporters+"ServerKafkaMetricsReporter")
	extendList(plan, "kafka.metrics.reporters", reporters+"ServerYammerMetricsReporter")
	allowed := section(c.spec().MetricsConfig.Values).AllowList
	if len(allowed) == 0 {
		allowed = reportedByDefault
	}
	addReporterSettings(plan.Settings, "", allowed)
}

// extendList adds an item to a setting that the user may have given too.
func extendList(plan *launch.Plan, key, item string) {
	if _, has := plan.Settings[key]; !has {
		plan.Settings[key] = plan.Config[key]
	}
	addToList(plan.Settings, key, item)
}

// reachOwnCluster lets a plugin's clients in as the node. A client ends at once if it cannot resolve its bootstrap
// address, and only this Service's is there from the start.
func (c *Cluster) reachOwnCluster(server map[string]string, prefix string) {
	server[prefix+"bootstrap.servers"] = fmt.Sprintf("%s:%d", c.serviceHost(c.bootstrapName(nil)), names.ReplicationPort)
	server[prefix+"security.protocol"] = "SSL"
	server[prefix+"ssl.keystore.type"], server[prefix+"ssl.keystore.location"] = "PEM", path.Join(launch.CertsDir, launch.KeyStore)
	server[prefix+"ssl.truststore.type"], server[prefix+"ssl.truststore.location"] = "PEM", path.Join(launch.CertsDir, launch.ClusterTrustStore)
}

func (c *Cluster) tier(plan *launch.Plan, n Node) {
	tiered := c.spec().TieredStorage
	if tiered == nil {
		return
	}
	// Controllers judge a topic's remote.storage.enable by their own setting.
	plan.Settings[tiering.KeySystem] = "true"
	manager := &tiered.RemoteStorageManager
	setAll(plan, "remote.log.", map[string]string{
		"storage.manager.class.name":     strings.TrimSpace(manager.ClassName),
		"metadata.manager.listener.name": ReplicationListener,
	})
	if !n.Broker {
		return
	}
	setAll(plan, "remote.log.", map[string]string{
		"storage.manager.class.path":   strings.TrimSpace(manager.ClassPath),
		"storage.manager.impl.prefix":  "rsm.config.",
		"metadata.manager.class.name":  "org.apache.kafka.server.log.remote.metadata.storage.TopicBasedRemoteLogMetadataManager",
		"metadata.manager.impl.prefix": "rlmm.config.",
	})
	for key, value := range manager.Config {
		plan.Settings["rsm.config."+key] = string(value)
	}
	c.reachOwnCluster(plan.Settings, "rlmm.config.remote.log.metadata.common.client.")
}

// shareQuotas has Strimzi's plugin divide a total among a broker's clients. Package quotas has the other type.
func (c *Cluster) shareQuotas(plan *launch.Plan, n Node) {
	const prefix = "client.quota.callback.static."
	quotas := section(c.spec().Quotas)
	if quotas.Type != strimzi.QuotasStrimzi || !n.Broker {
		return
	}
	plan.Settings["client.quota.callback.class"] = "io.strimzi.kafka.quotas.StaticQuotaCallback"
	c.reachOwnCluster(plan.Settings, prefix+"kafka.admin.")
	setAll(plan, prefix, map[string]string{
		"produce": plainNumber(quotas.ProducerByteRate),
		"fetch":   plainNumber(quotas.ConsumerByteRate),
		"storage.per.volume.limit.min.available.bytes": plainNumber(quotas.MinAvailableBytesPerVolume),
		"storage.per.volume.limit.min.available.ratio": plainNumber(quotas.MinAvailableRatioPerVolume),
		"excluded.principal.name.list":                 strings.Join(slices.Concat([]string{c.nodePrincipal()}, quotas.ExcludedPrincipals), ";"),
	})
}

// plainNumber has no exponent, with which Java would read no integer. It is empty for what validation refuses.
func plainNumber(text strimzi.Text) string {
	number, err := settings.Number(text)
	if err != nil {
		return ""
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}
