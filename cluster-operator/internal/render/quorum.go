package render

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/services/names"
)

// AnnotationQuorum is QuorumDynamic on the pod sets, pods and PVCs of a cluster whose controllers can change. A dynamic
// quorum never becomes static.
const AnnotationQuorum, QuorumDynamic = names.AnnotationQuorum, "dynamic"

// Quorum is the kind of a cluster's controller quorum. The zero value is a static one.
type Quorum struct {
	Dynamic bool
	// Founding lets empty disks form the quorum. It holds only until a new cluster has first been seen to have one.
	Founding bool
	// Converting says that Kafka may have been told to make a static quorum dynamic.
	Converting bool
}

// Mark copies the cluster's identity to an object's annotations, from which it can be rebuilt.
func (c *Cluster) Mark(annotations map[string]string) {
	if annotations[AnnotationPhase] = string(c.Phase); c.ID != "" {
		annotations[AnnotationClusterID] = c.ID
	}
	if c.Quorum.Dynamic {
		annotations[AnnotationQuorum] = QuorumDynamic
	}
	if c.Takeover != nil {
		annotations[takeover.AnnotationRecord] = c.Takeover.String()
	}
}

// NewID makes one of Kafka's ids from a seed. It never starts with a dash, which would pass for an option.
func NewID(seed string) string {
	sum := sha256.Sum256([]byte(seed))
	sum[0] &= 0x7f
	return base64.RawURLEncoding.EncodeToString(sum[:16])
}

// quorumFiles are read when a node starts, and are no part of its revision, so a change of controllers restarts nothing.
func (c *Cluster) quorumFiles(n Node) map[string]string {
	if !c.Quorum.Dynamic {
		return nil
	}
	var servers, founders []string
	for _, voter := range c.Nodes() {
		if voter.Controller {
			address := fmt.Sprintf("%s:%d", c.host(voter), names.ControlPlanePort)
			servers = append(servers, address)
			founders = append(founders, fmt.Sprintf("%d@%s:%s", voter.ID, address, NewID(c.ID+voter.Name)))
		}
	}
	// This name still leads to a controller when all of those that a node knew at its start have been replaced.
	servers = append(servers, fmt.Sprintf("%s:%d", c.serviceHost(names.BrokersService(c.Kafka.Name)), names.ControlPlanePort))
	files := map[string]string{launch.KeyControllers: strings.Join(servers, ","), launch.KeyFounders: ""}
	if c.Quorum.Founding && n.Controller {
		files[launch.KeyFounders] = strings.Join(founders, ",")
	}
	return files
}
