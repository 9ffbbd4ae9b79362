package decide_test

import (
	"errors"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/decide"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/ensemble"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/liveconfig"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/probe"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/quotas"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/scaling"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/tiering"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/upgrade"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

const zookeepersID = "given-by-zookeeper"

// runPods plays the controller of pod sets, the kubelets and ballast-start.
func (w *world) runPods() {
	o := w.observe()
	for _, set := range o.PodSets {
		if set.Labels[names.LabelManagedBy] == takeover.ManagedBy {
			continue
		}
		for i := range set.Spec.Pods {
			listed := &set.Spec.Pods[i]
			pod := copyOf(listed)
			if running := o.Pods[pod.Name]; running != nil {
				pod = copyOf(running)
				maps.Copy(pod.Annotations, listed.Annotations)
				pod.Annotations[names.AnnotationRevision] = revision.Of(running)
			} else if set.Annotations[names.AnnotationStopped] != "" {
				continue
			} else if good := revision.LastGood(o.ConfigMaps[pod.Name]); revision.IsInherited(good) && w.strimzi.restarts[pod.Name] == 0 {
				record := revision.Load(o.ConfigMaps[pod.Name], good)
				pod = record.Definition(record.Pod)
			}
			pod.Spec.NodeName = "host"
			pod.OwnerReferences = []metav1.OwnerReference{{Kind: "StrimziPodSet", UID: set.UID, Controller: new(true)}}
			if configMap := o.ConfigMaps[pod.Name]; !revision.Ready(pod) && w.start(pod, configMap) || revision.Ready(pod) && configMap != nil {
				pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
				edit(w, pod.Name, func(c *corev1.ConfigMap) {
					metav1.SetMetaDataAnnotation(&c.ObjectMeta, revision.AnnotationLastGood, revision.Of(pod))
					metav1.SetMetaDataAnnotation(&c.ObjectMeta, names.AnnotationRack, "east")
				})
			}
			w.put(pod)
		}
	}
	for name, inspector := range o.Inspectors {
		var report []launch.Contents
		for _, volume := range inspector.Spec.Volumes {
			report = append(report, w.disks[volume.PersistentVolumeClaim.ClaimName])
		}
		edit(w, name, func(pod *corev1.Pod) {
			pod.Status.ContainerStatuses = []corev1.ContainerStatus{{State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Message: w.json(report)}}}}
		})
	}
}

// start formats a node's empty volumes. It fails the test where a real node would refuse its volumes, or find no leader.
func (w *world) start(pod *corev1.Pod, configMap *corev1.ConfigMap) bool {
	record := revision.Load(configMap, revision.Of(pod))
	if record == nil {
		return false
	}
	if record.Inherited {
		return w.startInherited(pod, configMap)
	}
	id, _ := names.NodeID(pod.Name)
	own := launch.Contents{NodeID: &id, ClusterID: configMap.Data[launch.KeyClusterID], Quorum: launch.QuorumStatic}
	switch {
	case record.Plan.Mode == launch.ModeEnsemble:
		own = launch.Contents{NodeID: &id, ZooKeeper: true}
	case record.Plan.Mode == launch.ModeZooKeeperBroker:
		own = launch.Contents{NodeID: &id, ZooKeeper: true, ClusterID: zookeepersID}
	case record.Plan.DynamicQuorum:
		own.Quorum = launch.QuorumDynamic
	}
	for _, pvc := range observed.PVCsOf(pod) {
		switch disk := w.disks[pvc]; {
		case all[*corev1.PersistentVolumeClaim](w)[pvc] == nil, disk.NodeID == nil && configMap.Data[launch.KeyNoFormatting] != "":
			return false
		case disk.NodeID == nil:
			w.disks[pvc] = own
		case w.json(disk) != w.json(own):
			w.Fatalf("%s was started as %s on a volume of %s", pod.Name, w.json(own), w.json(disk))
		}
	}
	return true
}

// answer plays a Kafka that has no topics and can change any setting live.
func (w *world) answer(tasks decide.Tasks) {
	seen := probe.Answer{Health: w.health}
	var silent error
	voters := &kafka.Quorum{Dynamic: w.converted}
	o := w.observe()
	for _, n := range o.Nodes() {
		if n.ZooKeeper || n.Labels[names.LabelControllerRole] == "true" {
			voters.Voters = append(voters.Voters, n.ID)
		}
	}
	if brokers := o.Targets().Brokers; len(brokers) == 0 || len(voters.Voters) == 0 {
		silent = errors.New("no broker answers")
	} else {
		disk := w.disks[render.PVCName("data", brokers[0])]
		seen.ClusterID, seen.Dynamic = disk.ClusterID, disk.Quorum == launch.QuorumDynamic
		if !disk.ZooKeeper {
			seen.Quorum = voters
			_, version, _ := strings.Cut(o.Pods[brokers[0]].Spec.Containers[0].Image, ":")
			seen.MetadataLevel, _ = versions.MetadataLevel(version)
		}
	}
	if len(o.Targets().Members) > 0 {
		seen.Ensemble = voters
	}
	a := observed.Answers{}
	if task := tasks.Probe; task != nil {
		if a.Probe = (&probe.Result{Task: *task, Answer: seen, Err: silent}); !task.Identify && !task.Ensemble {
			a.Probe.Answer.ClusterID, a.Probe.Answer.Dynamic = "", false
		}
	}
	if task := tasks.Census; task != nil {
		a.Census = &scaling.CensusResult{Task: *task, At: w.now, Err: silent, Answer: scaling.Census{Quorum: seen.Quorum, Replicas: map[int32][]string{}}}
	}
	if task := tasks.Unregister; task != nil {
		a.Unregistered = &scaling.UnregistrationResult{Task: *task, Err: silent}
	}
	if task := tasks.Voters; task != nil {
		a.Voters = &ensemble.Result{Task: *task, Answer: voters.Voters}
	}
	if task := tasks.Metadata; task != nil {
		a.Metadata = &upgrade.Result{Task: *task, Answer: seen.MetadataLevel, Err: silent}
	}
	if tasks.Convert != nil {
		w.converted = true
	}
	if task := tasks.Settings; task != nil {
		a.Settings = &liveconfig.Result{Task: *task, Err: silent}
	}
	if task := tasks.Tiered; task != nil {
		a.Tiered = &tiering.Result{Task: *task, Answer: w.tieredTopics, Err: silent}
	}
	if task := tasks.Quotas; task != nil {
		a.Quotas, w.defaultQuotas = &quotas.Result{Task: *task, Answer: maps.Equal(w.defaultQuotas, *task)}, *task
	}
	if task := tasks.Survey; task != nil {
		a.Survey = w.survey(*task)
	}
	w.answers = a
}

func (w *world) pvcs() []string {
	return slices.Sorted(maps.Keys(all[*corev1.PersistentVolumeClaim](w)))
}
