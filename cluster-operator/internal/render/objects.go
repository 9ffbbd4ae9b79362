package render

import (
	"encoding/json"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/policy"
)

// ServiceAccount returns the pods' identity. It has no RBAC permissions, and the pods get no token for it.
func (c *Cluster) ServiceAccount() *corev1.ServiceAccount {
	return &corev1.ServiceAccount{ObjectMeta: Meta(c.Kafka, c.name(), section(c.spec().Template.ServiceAccount).Metadata)}
}

// ConfigMap returns a node's ConfigMap, without its revisions. Its server.config is for people and tools to read.
func (c *Cluster) ConfigMap(n Node, plan *launch.Plan) *corev1.ConfigMap {
	data := map[string]string{launch.KeyServerConfig: launch.Properties(plan.Server(launch.Placement{}))}
	if c.Takeover != nil {
		data[launch.KeyGuard] = ""
	}
	if n.Pool.IsEnsemble() {
		data[launch.KeyMembers] = c.members(n.Pool)
		// An ensemble whose majority has lost its data then stays down, unless the user accepts the loss.
		if rules, _ := policy.Parse(c.Kafka.Annotations); c.Established && n.Pool.KeepsMetadata() && len(n.Pool.IDs) >= 3 && !rules.AllowDataLoss {
			data[launch.KeyCopyFirst] = "true"
		}
		return &corev1.ConfigMap{ObjectMeta: c.poolMeta(n.Pool, n.Name), Data: data}
	}
	if c.Phase.RollsBack() {
		data[launch.KeyRolledBack] = "true"
	}
	var metadataVersion string
	if level, ok := versions.MetadataLevel(string(c.spec().MetadataVersion)); ok {
		metadataVersion = versions.MetadataName(level)
	}
	return &corev1.ConfigMap{ObjectMeta: c.poolMeta(n.Pool, n.Name), Data: merge(data, c.quorumFiles(n), map[string]string{
		launch.KeyClusterID:       c.ID,
		launch.KeyMetadataVersion: metadataVersion,
		launch.KeyLog4j2:          c.Log4j2(),
	})}
}

// PodSet returns a pool's pod set.
func (c *Cluster) PodSet(pool *layout.Pool, pods []corev1.Pod) (*podset.StrimziPodSet, error) {
	built, err := json.Marshal(pool)
	if err != nil {
		return nil, err
	}
	meta := c.poolMeta(pool, c.podSetName(pool), c.template(pool).PodSet.Metadata, strimzi.Metadata{
		Annotations: merge(c.brokersUse(), map[string]string{AnnotationPool: string(built), AnnotationVersion: c.Version}),
	})
	c.Mark(meta.Annotations)
	selector := metav1.LabelSelector{MatchLabels: c.poolSelector(pool)}
	return &podset.StrimziPodSet{ObjectMeta: meta, Spec: podset.Spec{Selector: selector, Pods: append([]corev1.Pod{}, pods...)}}, nil
}

// AnnotationPDB chooses, on a Kafka, its PodDisruptionBudgets: cluster, pool or none.
const AnnotationPDB = "ballast.io/pdb"

// PDBMode reads AnnotationPDB. With an error it returns the default.
func PDBMode(kafka *strimzi.Kafka) (string, error) {
	switch mode := strings.ToLower(strings.TrimSpace(kafka.Annotations[AnnotationPDB])); mode {
	case "pool", "none":
		return mode, nil
	case "", "cluster":
		return "cluster", nil
	default:
		return "cluster", fmt.Errorf("%s is %q: write cluster, pool or none", AnnotationPDB, kafka.Annotations[AnnotationPDB])
	}
}

// PDBs returns the PodDisruptionBudgets, which allow nothing while a node is restarting or rejoining its quorum.
func (c *Cluster) PDBs(restarting bool) []*policyv1.PodDisruptionBudget {
	pdb := func(template *strimzi.BudgetTemplate, meta metav1.ObjectMeta, selector map[string]string, nodes int) *policyv1.PodDisruptionBudget {
		return budget(meta, selector, nodes-allowed(template, restarting))
	}
	mode, _ := PDBMode(c.Kafka)
	kafka, together := section(c.spec().Template.PodDisruptionBudget), 0
	var pdbs []*policyv1.PodDisruptionBudget
	for i := range c.Pools {
		pool, template := &c.Pools[i], kafka
		switch {
		case mode == "none" || len(pool.IDs) == 0:
			continue
		case pool.IsEnsemble():
			template = section(c.zookeeper().Template.PodDisruptionBudget)
		case mode == "cluster":
			together += len(pool.IDs)
			continue
		}
		pdbs = append(pdbs, pdb(template, c.poolMeta(pool, c.podSetName(pool), template.Metadata), c.poolSelector(pool), len(pool.IDs)))
	}
	if together > 0 {
		pdbs = append(pdbs, pdb(kafka, Meta(c.Kafka, c.name(), kafka.Metadata), Selector(c.Kafka.Name, ""), together))
	}
	return pdbs
}
