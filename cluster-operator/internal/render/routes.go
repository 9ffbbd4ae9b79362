package render

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// RouteKinds are by the type of listener. Not every Kubernetes has them, so their objects are untyped.
var RouteKinds = map[string]schema.GroupVersionKind{
	strimzi.ListenerRoute:    {Group: "route.openshift.io", Version: "v1", Kind: "Route"},
	strimzi.ListenerTLSRoute: {Group: "gateway.networking.k8s.io", Version: "v1", Kind: "TLSRoute"},
}

// passesBySNI reports whether a listener's clients come through a proxy that tells the brokers apart by host name.
func passesBySNI(l *strimzi.Listener) bool {
	return l.Type == strimzi.ListenerIngress || l.Type == strimzi.ListenerRoute || l.Type == strimzi.ListenerTLSRoute
}

// entranceName is that of a listener's bootstrap Ingress or route.
func (c *Cluster) entranceName(l *strimzi.Listener) string {
	if legacy(l) {
		return c.bootstrapName(nil)
	}
	return c.bootstrapName(l)
}

// entranceHost is the host that the user has given an Ingress or a route, or else the one that OpenShift has.
func (c *Cluster) entranceHost(l *strimzi.Listener, name, given string) string {
	route := c.LiveRoutes[strimzi.ListenerRoute][name]
	if given != "" || l.Type != strimzi.ListenerRoute || route == nil {
		return given
	}
	host, _, _ := unstructured.NestedString(route.Object, "spec", "host")
	return cmp.Or(host, StatusOf(route).host())
}

func (c *Cluster) bootstrapHost(l *strimzi.Listener) string {
	return c.entranceHost(l, c.entranceName(l), l.Configuration.Bootstrap.Host)
}

func (c *Cluster) brokerHost(l *strimzi.Listener, n Node) string {
	return c.entranceHost(l, c.brokerServiceName(l, n), ingressHost(l, n))
}

// Routes returns those of the listeners of one type.
func (c *Cluster) Routes(kind string) (routes []*unstructured.Unstructured) {
	for i := range c.spec().Listeners {
		l := &c.spec().Listeners[i]
		if l.Type != kind {
			continue
		}
		exposure := l.Configuration.Bootstrap.Exposure
		meta := Meta(c.Kafka, c.entranceName(l), section(c.spec().Template.ExternalBootstrapRoute).Metadata, metadataOf(exposure))
		routes = append(routes, route(l, meta, exposure.Host, c.bootstrapName(l)))
		for _, n := range c.Brokers() {
			meta := c.brokerMeta(l, n, c.template(n.Pool).PerPodRoute)
			routes = append(routes, route(l, meta, ingressHost(l, n), meta.Name))
		}
	}
	return routes
}

func route(l *strimzi.Listener, meta metav1.ObjectMeta, host, service string) *unstructured.Unstructured {
	spec := map[string]any{
		"to": map[string]any{"kind": "Service", "name": service}, "port": map[string]any{"targetPort": int64(l.Port)},
		"tls": map[string]any{"termination": "passthrough"},
	}
	if host != "" {
		spec["host"] = host
	}
	if l.Type == strimzi.ListenerTLSRoute {
		var parents []any
		for _, parent := range l.Configuration.ParentRefs {
			fields, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(&parent) // It is a plain struct.
			parents = append(parents, fields)
		}
		backend := map[string]any{"name": service, "port": int64(l.Port)}
		spec = map[string]any{"parentRefs": parents, "hostnames": []any{host}, "rules": []any{map[string]any{"backendRefs": []any{backend}}}}
	}
	metadata, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(&meta) // So is this.
	object := &unstructured.Unstructured{Object: map[string]any{"metadata": metadata, "spec": spec}}
	object.SetGroupVersionKind(RouteKinds[l.Type])
	return object
}

// RouteStatus has the verdicts of a Route's routers, or of a TLSRoute's Gateways.
type RouteStatus struct {
	Ingress []routeVerdict `json:"ingress"`
	Parents []routeVerdict `json:"parents"`
}

type routeVerdict struct {
	Host       string              `json:"host"`
	Conditions []strimzi.Condition `json:"conditions"`
}

// StatusOf is empty for a route that nothing has looked at.
func StatusOf(route *unstructured.Unstructured) (status RouteStatus) {
	fields, _ := route.Object["status"].(map[string]any)
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &status) // The API server has checked it.
	return status
}

func (s RouteStatus) host() string {
	if len(s.Ingress) == 0 {
		return ""
	}
	return s.Ingress[0].Host
}

// Objection is why no client gets through, in the words of the router or the Gateway, or is empty.
func (s RouteStatus) Objection() string {
	for _, verdict := range slices.Concat(s.Ingress, s.Parents) {
		for _, c := range verdict.Conditions {
			if c.Status == metav1.ConditionFalse && slices.Contains([]string{"Admitted", "Accepted", "ResolvedRefs"}, c.Type) {
				return c.Reason + ": " + c.Message
			}
		}
	}
	return ""
}
