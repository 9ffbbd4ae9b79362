// Package accepted is a cluster's spec, in the form in which the last one that passed every check is stored. While the
// user's is refused, the cluster is kept under that one.
package accepted

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Key is that of the identity's ConfigMap.
const Key = "accepted-spec.json"

// Spec is all that the user asks of a cluster, apart from the labels and annotations of its Kafka, which are never
// refused. It is stored, so a field may be added but never changed.
type Spec struct {
	Kafka strimzi.KafkaSpec `json:"kafka"`
	Phase layout.Phase      `json:"phase"`
	// Version is Kafka's, also where the spec names none.
	Version string `json:"version"`
	// Pools is empty if the brokers come from spec.kafka.replicas and storage.
	Pools []Pool       `json:"pools,omitempty"`
	Files render.Files `json:"files,omitzero"`
	// Unread are the paths of the fields that the resources had and Ballast does not read, sorted, with [] for an index.
	Unread []string `json:"unread,omitempty"`
	// Dormant are the fields that Kafka lacks here although the user's has them, each with a digest of its value.
	Dormant map[string]string `json:"dormant,omitempty"`
	// Reporter says that a metricsConfig of the type strimziMetricsReporter is in effect.
	Reporter bool `json:"reporter,omitempty"`
}

// Pool is a KafkaNodePool.
type Pool struct {
	Name   string            `json:"name"`
	Labels map[string]string `json:"labels,omitempty"`
	Spec   strimzi.PoolSpec  `json:"spec"`
	// NextIDs and RemoveIDs are its annotations.
	NextIDs   string `json:"nextIds,omitempty"`
	RemoveIDs string `json:"removeIds,omitempty"`
}

// Current is the spec as the user has it now, not yet checked. A cluster that names no version keeps the one that it
// has, so that a newer Ballast restarts nothing.
func Current(o *observed.Cluster, hasVersion string) *Spec {
	s := &Spec{Kafka: o.Kafka.Spec, Phase: render.WantedPhase(o.Kafka), Files: o.Files}
	fallback := render.DefaultVersion
	if s.Phase.HasEnsemble() {
		fallback = render.DefaultZooKeeperVersion
	}
	s.Version = cmp.Or(string(s.Kafka.Kafka.Version), hasVersion, fallback)
	s.leaveDormant(o)
	s.noteUnread("", o.Kafka.UnknownFields, s.Kafka.Unread)
	for i := range o.Pools {
		pool := &o.Pools[i]
		s.noteUnread("KafkaNodePool "+pool.Name+" ", pool.UnknownFields, pool.Spec.Unread)
		s.Pools = append(s.Pools, Pool{pool.Name, pool.Labels, pool.Spec, pool.Annotations[layout.AnnotationNextIDs], pool.Annotations[layout.AnnotationRemoveIDs]})
	}
	slices.Sort(s.Unread)
	s.Unread = slices.Compact(s.Unread)
	return s
}

func (s *Spec) noteUnread(resource string, besideSpec []string, unread strimzi.Unread) {
	for _, path := range besideSpec {
		s.Unread = append(s.Unread, resource+path)
	}
	for _, path := range slices.Concat(unread.Fields, unread.Inside) {
		s.Unread = append(s.Unread, resource+"spec."+typo.General(path))
	}
}

// IsStored reports whether this is the last accepted spec.
func (s *Spec) IsStored(o *observed.Cluster) bool {
	text, err := json.Marshal(s)
	return err == nil && o.Identity() != nil && o.Identity().Data[Key] == string(text)
}

// Last is the one that is stored, or nil.
func Last(o *observed.Cluster) *Spec {
	var s Spec
	if stored := o.Identity(); stored == nil || json.Unmarshal([]byte(stored.Data[Key]), &s) != nil || s.Kafka.Unread.Error != "" || s.Phase == "" {
		return nil
	}
	s.dropIgnoredReporter()
	return &s
}

// Requests are Kafka's pools, without ZooKeeper's. The spec must be valid.
func (s *Spec) Requests() []layout.PoolRequest {
	if len(s.Pools) == 0 {
		return layout.WithoutPools(&s.Kafka.Kafka)
	}
	requests := make([]layout.PoolRequest, len(s.Pools))
	for i, pool := range s.Pools {
		requests[i].Pool = layout.Pool{Name: pool.Name, Labels: pool.Labels, Spec: pool.Spec}
		// Validation reports a bad list.
		requests[i].Prefer, _ = layout.ParseIDs(pool.NextIDs)
		requests[i].Remove, _ = layout.ParseIDs(pool.RemoveIDs)
	}
	return requests
}

// Cluster is what rendering needs of the spec. It has no identity and no pools yet.
func (s *Spec) Cluster(o *observed.Cluster) *render.Cluster {
	kafka := *o.Kafka
	kafka.Spec = s.Kafka
	record := o.Takeover()
	if record.KeepsWayBack() {
		// Strimzi loads only RSA keys.
		kafka.Annotations = maps.Clone(kafka.Annotations)
		metav1.SetMetaDataAnnotation(&kafka.ObjectMeta, pki.AnnotationKeyAlgorithm, string(settings.RSA))
	}
	return &render.Cluster{
		Options: o.Options.For(o.Listed), Kafka: &kafka, Phase: s.Phase, Version: s.Version, Files: s.Files, Takeover: record,
		Assigned: o.Services, LiveRoutes: o.Routes,
	}
}
