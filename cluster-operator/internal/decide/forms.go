package decide

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/defaults"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
)

func renderNode(o *observed.Cluster, c *render.Cluster, n render.Node) node {
	pod, plan, err := c.Start(n)
	trouble, message := observed.Trouble(o.Pods[n.Name])
	among := func(forms revision.Forms) node {
		history := revision.LoadHistory(o.ConfigMaps[n.Name], o.Pods[n.Name], o.Listed[n.Name], forms)
		history.Failing = trouble == wait.PodFailing
		return node{Node: n, unaddressed: err, forms: forms, history: history, chosen: revision.Choose(forms, history, nil)}
	}
	forms := defaults.Forms(&revision.Record{Pod: pod, Plan: plan})
	if !defaults.LacksUser(forms[0]) || !c.OfficialImage(n.Pool) {
		return among(forms)
	}
	// The image's user is added, unless the platform refuses it, or already has a pod without it and has not complained.
	numbered := among(defaults.WithUser(forms, true))
	refusal := o.Extra.DryRuns[observed.DryRunKey(numbered.definition(c))]
	wanted := numbered.history.Wanted
	if refusal != "" && !strings.Contains(refusal, "exceeded quota") || wanted != nil && defaults.LacksUser(wanted) && !strings.Contains(message, "non-numeric user") {
		return among(defaults.WithUser(forms, false))
	}
	return numbered
}

// addRules keeps the exporter's file for as long as some revision of the node reads it: none could start without.
func addRules(next, old *corev1.ConfigMap, c *render.Cluster, n node) {
	switch {
	case defaults.ReloadsRules(n.forms[0]):
		next.Data[launch.KeyMetrics] = c.Rules(n.Pool)
	case slices.ContainsFunc(n.history.Records(), defaults.ReloadsRules):
		next.Data[launch.KeyMetrics] = cmp.Or(old.Data[launch.KeyMetrics], render.ExporterRules(""))
	}
}

// loweredDots finds a pod whose ndots something else has lowered, such as an admission policy.
func loweredDots(o *observed.Cluster, c *render.Cluster, nodes []node) []wait.Wait {
	for _, n := range nodes {
		pod, running := o.Pods[n.Name], n.history.Running
		if pod != nil && running != nil && c.OfficialImage(n.Pool) &&
			render.FewDots(pod.Spec.DNSPolicy, pod.Spec.DNSConfig) && !render.FewDots(running.Pod.Spec.DNSPolicy, running.Pod.Spec.DNSConfig) {
			return []wait.Wait{wait.Warn("DnsDotsLowered", "an admission webhook or policy has given %s an ndots below %d, with which the Alpine-based Kafka image "+
				"cannot resolve the other nodes: exempt these pods from it", n.Name, render.MinDots)}
		}
	}
	return nil
}
