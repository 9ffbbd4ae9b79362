package decide

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/replace"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/restarts"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

// This file is about volumes that go with their Kubernetes node.

// rescue is what a replacing drain needs moved.
func rescue(o *observed.Cluster, c *render.Cluster) replace.Rescue {
	if !o.Policy().ReplacesLocalVolumes {
		return replace.Rescue{}
	}
	var brokers []string
	for _, n := range c.Brokers() {
		brokers = append(brokers, n.Name)
	}
	return replace.RescueFor(&o.Ledger, brokers, slices.ContainsFunc(c.Pools, func(pool layout.Pool) bool { return pool.Evacuating }))
}

// forLostVolumes asks for new volumes where the user has agreed to that, and otherwise says what is lost.
func (w *wanted) forLostVolumes(o *observed.Cluster, c *render.Cluster) {
	state := replace.State{Namespace: o.Kafka.Namespace, Cluster: o.Kafka.Name, Consent: o.Policy().ReplacesLocalVolumes && !o.Paused()}
	for _, n := range c.Nodes() {
		if pod := o.Pods[n.Name]; pod != nil && pod.DeletionTimestamp == nil && o.Listed[n.Name] != nil {
			if loss := lossOf(o, pod); len(loss.PVCs) > 0 {
				loss.StaticVoter = n.Controller && !c.Quorum.Dynamic && !o.Policy().AllowDataLoss
				state.Losses = append(state.Losses, loss)
			}
		}
	}
	wipe, waits := replace.Next(state)
	w.waits = append(w.waits, waits...)
	for _, loss := range wipe {
		restart := want(o.Pods[loss.Pod], roll.CauseStorage, roll.ActionWipe, restarts.LostKey(o.PVCs[loss.PVCs[0]]), "its volumes went with node "+loss.Host)
		if !loss.All {
			const most = 4 // The roller takes no more at once. The next restart has the rest.
			restart.Action, restart.PVCs = roll.ActionReplaceVolumes, loss.PVCs[:min(len(loss.PVCs), most)]
		}
		w.restarts = append(w.restarts, restart)
	}
}

func lossOf(o *observed.Cluster, pod *corev1.Pod) replace.Loss {
	loss, pvcs := replace.Loss{Pod: pod.Name}, observed.PVCsOf(pod)
	trouble, message := observed.Trouble(pod)
	for _, name := range pvcs {
		switch pvc := o.PVCs[name]; {
		case pvc == nil || pvc.DeletionTimestamp != nil:
		case o.GoneHosts[name] != "":
			loss.Host, loss.PVCs = o.GoneHosts[name], append(loss.PVCs, name)
		case trouble == wait.PodFailing && strings.Contains(message, launch.BlankVolumes) && strings.Contains(message, string(pvc.UID)):
			loss.Host, loss.Blank, loss.PVCs = pod.Spec.NodeName, true, append(loss.PVCs, name)
		}
	}
	restart := revision.UnderWay(&o.Ledger, pod.Name)
	loss.All, loss.Drained = len(loss.PVCs) == len(pvcs), restart != nil && restart.DrainSince != nil
	return loss
}

// noteUsedVolumes tells ballast-start which log directories must not be empty: those on a PVC that the node has run on.
func noteUsedVolumes(o *observed.Cluster, next, old *corev1.ConfigMap, n node) {
	var before launch.Used
	_ = json.Unmarshal([]byte(cmp.Or(old.Data[launch.KeyUsed], "{}")), &before) // What cannot be read is found again.
	used, pod := launch.Used{}, o.Pods[n.Name]
	for i, volume := range layout.Volumes(n.Pool.Spec.Storage) {
		pvc, dir := o.PVCs[render.PVCName(volume.Name, n.Name)], n.forms[0].Plan.LogDirs[i]
		if pvc == nil || pvc.DeletionTimestamp != nil {
			continue
		}
		// A PVC that is younger than the pod's start has only the name of the one that is mounted.
		runsOn := revision.Ready(pod) && slices.Contains(observed.PVCsOf(pod), pvc.Name) && !pod.Status.StartTime.Before(&pvc.CreationTimestamp)
		if runsOn || before[dir] == string(pvc.UID) {
			used[dir] = string(pvc.UID)
		}
	}
	if text, _ := json.Marshal(used); len(used) > 0 {
		next.Data[launch.KeyUsed] = string(text)
	}
}
