package upgrade

import (
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
)

// Protocol is the state of the protocol between brokers on ZooKeeper. Each is a line, such as 3.4.
type Protocol struct {
	// Spoken is the newest that any broker has been given, and "" in a cluster that has none.
	Spoken string
	// Wanted is the spec's: its pin, or else that of Version.
	Wanted, Version string
	// RolledOut says that no broker can return on another Kafka than Version.
	RolledOut bool
}

// Held is the protocol that the brokers keep for now, or "". One that is raised together with the binaries would not
// be understood by the brokers that have yet to restart.
func (p Protocol) Held() (string, []wait.Wait) {
	if p.Spoken == "" || versions.AtLeast(p.Spoken, p.Wanted) || p.RolledOut {
		return "", nil
	}
	return p.Spoken, []wait.Wait{wait.For(wait.Reconfiguring, "the brokers keep the protocol %s until all run Kafka %s, and then restart once more for %s", p.Spoken, p.Version, p.Wanted)}
}

// Refusal says why the version cannot be run, or is nil.
func (p Protocol) Refusal() *wait.Wait {
	switch {
	case !versions.AtLeast(p.Version, p.Wanted):
		return new(wait.For(wait.InvalidSpec, "spec.kafka.config.%s: Kafka %s does not have the protocol %s: set it to %s or an older one",
			versions.KeyProtocol, p.Version, p.Wanted, versions.Line(p.Version)))
	case p.Spoken != "" && !versions.AtLeast(p.Version, p.Spoken):
		return new(wait.For(wait.InvalidSpec, "spec.kafka.version: Kafka %s cannot follow brokers that speak the protocol %s: stay on %[2]s or later. "+
			"Only a %s that was pinned before an upgrade keeps the way back open", p.Version, p.Spoken, versions.KeyProtocol))
	}
	return nil
}
