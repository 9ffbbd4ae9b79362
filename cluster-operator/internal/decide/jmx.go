package decide

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
)

// jmxLogins returns the Secrets for JMX, with a random value for each that is missing, and the cluster's digests with theirs.
func jmxLogins(o *observed.Cluster, c *render.Cluster) (writes []Write, digests map[string]string) {
	digests = map[string]string{}
	maps.Copy(digests, c.Digests)
	for _, secret := range c.JMXSecrets() {
		secret.Data = map[string][]byte{}
		keys := []string{render.KeyJMXUser, render.KeyJMXPassword}
		for _, key := range keys {
			if secret.Data[key] = fmt.Appendf(nil, "%.12x", sha256.Sum256([]byte(o.Random+secret.Name+key))); len(o.JMXSecrets[secret.Name][key]) > 0 {
				secret.Data[key] = o.JMXSecrets[secret.Name][key]
			}
		}
		for _, key := range keys {
			digests[launch.Piece{Secret: secret.Name, Keys: key}.Source()] = fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, secret.Data)))
		}
		writes = append(writes, applies(secret)...)
	}
	return writes, digests
}

// spentJMXLogins deletes those that no node could still start with.
func spentJMXLogins(o *observed.Cluster, c *render.Cluster, nodes []node) (writes []Write) {
	for _, name := range slices.Sorted(maps.Keys(o.JMXSecrets)) {
		reads := func(r *revision.Record) bool { return r.Inherited || slices.Contains(r.Plan.SecretNames(), name) }
		if !slices.ContainsFunc(nodes, func(n node) bool { return reads(n.chosen) || slices.ContainsFunc(n.history.Records(), reads) }) {
			writes = append(writes, Write{Op: Delete, Object: &corev1.Secret{ObjectMeta: render.Meta(c.Kafka, name)}})
		}
	}
	return writes
}
