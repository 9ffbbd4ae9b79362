package decide

import (
	"maps"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// routeRecheck is for a route that has no host yet, since no watch tells of routes.
const routeRecheck = 2 * time.Second

var routeKinds = slices.Sorted(maps.Keys(render.RouteKinds))

// checkRoutes refuses a listener whose objects this Kubernetes cannot have, and warns of routes that were turned down.
func checkRoutes(o *observed.Cluster, c *render.Cluster) (p progress) {
	for _, l := range c.Kafka.Spec.Kafka.Listeners {
		if why := o.RouteErrors[l.Type]; why != "" {
			advice := "only OpenShift has it, so use another type, such as tlsroute or ingress"
			if l.Type == strimzi.ListenerTLSRoute {
				advice = "install the CRDs of Gateway API 1.5 or later, or use another type"
			}
			kind := render.RouteKinds[l.Type]
			return refusal(wait.For(wait.APIMissing, "the listener %s needs the kind %s of %s, and %s: %s", l.Name, kind.Kind, kind.GroupVersion(), why, advice))
		}
	}
	var objections []string
	for _, kind := range routeKinds {
		for _, name := range slices.Sorted(maps.Keys(o.Routes[kind])) {
			if why := render.StatusOf(o.Routes[kind][name]).Objection(); why != "" {
				objections = append(objections, name+": "+why)
			}
		}
	}
	if len(objections) > 0 {
		p.waits = append(p.waits, wait.Warn("RouteRefused", "no client gets through these routes: %s", wait.Some(objections, "; ")))
	}
	return p
}

// routes prunes before the spec is stored, since routes are only looked for while it or the last accepted one has any.
func routes(o *observed.Cluster, c *render.Cluster) (writes []Write) {
	for _, kind := range routeKinds {
		wanted := c.Routes(kind)
		writes = slices.Concat(writes, prunes(o.Routes[kind], wanted), applies(wanted...))
	}
	return writes
}
