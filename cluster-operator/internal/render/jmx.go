package render

import (
	"fmt"
	"path"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/services/names"
)

// Keys of the Secret with the login for JMX.
const (
	KeyJMXUser     = "jmx-username"
	KeyJMXPassword = "jmx-password"
)

const jmxReporter = "org.apache.kafka.common.metrics.JmxReporter"

var jmxPort = port{"jmx", 9999}

// JMXSecretNames are those of Kafka's login and of ZooKeeper's.
func JMXSecretNames(cluster string) []string {
	return []string{cluster + "-kafka-jmx", cluster + "-" + names.ZooKeeper + "-jmx"}
}

// JMXSecrets returns those that the spec asks for, without their values.
func (c *Cluster) JMXSecrets() (secrets []*corev1.Secret) {
	name := JMXSecretNames(c.Kafka.Name)
	if section(c.spec().JMXOptions).Authentication != nil {
		secrets = append(secrets, &corev1.Secret{ObjectMeta: Meta(c.Kafka, name[0], section(c.spec().Template.JMXSecret).Metadata)})
	}
	if spec := c.zookeeper(); c.Ensemble() != nil && section(spec.JMXOptions).Authentication != nil {
		secrets = append(secrets, &corev1.Secret{ObjectMeta: c.asZooKeeper(Meta(c.Kafka, name[1], section(spec.Template.JMXSecret).Metadata))})
	}
	return secrets
}

func (c *Cluster) openJMX(plan *launch.Plan, n Node) {
	options := c.spec().JMXOptions
	if options == nil {
		return
	}
	const prefix = "-Dcom.sun.management.jmxremote."
	plan.JVM = append(plan.JVM, fmt.Sprint(prefix, "port=", jmxPort.number), fmt.Sprint(prefix, "rmi.port=", jmxPort.number), prefix+"ssl=false",
		fmt.Sprint(prefix, "authenticate=", options.Authentication != nil), "-Djava.rmi.server.hostname="+c.host(n))
	if options.Authentication == nil {
		return
	}
	secret := JMXSecretNames(c.Kafka.Name)[0]
	if n.Pool.IsEnsemble() {
		secret = JMXSecretNames(c.Kafka.Name)[1]
	}
	add := func(kind string, value launch.Piece) {
		file := "jmx." + kind
		plan.Secrets = append(plan.Secrets, launch.Secret{File: file, Pieces: []launch.Piece{{Secret: secret, Keys: KeyJMXUser, Escaped: true}, value}})
		plan.JVM = append(plan.JVM, prefix+kind+".file="+path.Join(launch.ScratchDir, file))
	}
	add("access", launch.Piece{Text: " readonly"})
	add("password", launch.Piece{Text: " ", Secret: secret, Keys: KeyJMXPassword, Escaped: true})
}

// sidePorts are those of a node for metrics and JMX.
func (c *Cluster) sidePorts() (ports []port) {
	if c.ServesMetrics() || c.Reports() {
		ports = append(ports, port{"tcp-prometheus", metricsPort})
	}
	if c.spec().JMXOptions != nil {
		ports = append(ports, jmxPort)
	}
	return ports
}
