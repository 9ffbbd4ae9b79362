package foresee

import (
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/decide"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// firstPort starts the node ports that are made up. No real one is as high.
const firstPort = 60000

// Prepared returns the cluster as it would be once the ServiceAccounts, Services and Routes that a decision waits for exist,
// with made-up addresses. It is nil if the decision waits for none.
func Prepared(o *observed.Cluster, d *decide.Decision) *observed.Cluster {
	if d.Plan != nil {
		return nil
	}
	next, changed := *o, false
	next.ServiceAccounts, next.Services = maps.Clone(o.ServiceAccounts), maps.Clone(o.Services)
	for _, write := range d.Prepare {
		switch object := write.Object.(type) {
		case *corev1.ServiceAccount:
			if o.ServiceAccounts[object.Name] == nil {
				next.ServiceAccounts[object.Name], changed = object, true
			}
		case *unstructured.Unstructured:
			if routes := next.Routes[strimzi.ListenerRoute]; write.Op == decide.Apply && object.GetKind() == "Route" && routes[object.GetName()] == nil {
				route := object.DeepCopy()
				_ = unstructured.SetNestedField(route.Object, route.GetName()+".invalid", "spec", "host") // Its spec is a map.
				next.Routes, changed = maps.Clone(next.Routes), true
				next.Routes[strimzi.ListenerRoute] = maps.Clone(routes)
				next.Routes[strimzi.ListenerRoute][route.GetName()] = route
			}
		case *corev1.Service:
			if old := o.Services[object.Name]; write.Op == decide.Apply && (old == nil || old.Spec.Type != object.Spec.Type && object.Spec.Type != "") {
				next.Services[object.Name], changed = addressed(object, int32(firstPort+len(next.Services))), true
			}
		}
	}
	if !changed {
		return nil
	}
	return &next
}

func addressed(service *corev1.Service, port int32) *corev1.Service {
	service = service.DeepCopy()
	for i := range service.Spec.Ports {
		if service.Spec.Ports[i].NodePort == 0 {
			service.Spec.Ports[i].NodePort = port
		}
	}
	service.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{Hostname: service.Name + ".invalid"}}
	return service
}

// Admitted overlooks Kubernetes' refusals of pods for a ServiceAccount that has only been assumed.
func Admitted(actual, assumed *observed.Cluster) *observed.Cluster {
	if len(actual.ServiceAccounts) == len(assumed.ServiceAccounts) {
		return assumed
	}
	next := *assumed
	next.Extra.DryRuns = maps.Clone(assumed.Extra.DryRuns)
	for key, why := range next.Extra.DryRuns {
		if strings.Contains(why, "service account") {
			next.Extra.DryRuns[key] = ""
		}
	}
	return &next
}
