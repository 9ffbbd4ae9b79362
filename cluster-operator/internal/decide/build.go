package decide

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/identity"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// progress is how far one spec can be put into effect.
type progress struct {
	lookups observed.Lookups
	// refused says that the spec has failed a check, and undecided that a check has no result yet.
	refused, undecided bool

	prepare []Write
	plan    *Plan
	tasks   Tasks
	// identify says that Kafka must tell which cluster it is.
	identify bool
	// join and remove are the pods whose votes are to change, as far as Kafka has just told.
	join, remove []string
	waits        []wait.Wait
}

func (p progress) stopped() bool { return p.refused || p.undecided || p.lookups.Any() }

// then returns the next stage's progress, with what this one has to say and has asked of Kafka for its checks.
func (p progress) then(next progress) progress {
	next.waits = slices.Concat(p.waits, next.waits)
	next.tasks.Metadata = cmp.Or(p.tasks.Metadata, next.tasks.Metadata)
	next.tasks.Tiered = cmp.Or(p.tasks.Tiered, next.tasks.Tiered)
	return next
}

// build goes from a valid spec to the identity, the layout, the checks that need those, and last the objects.
func build(o *observed.Cluster, known identity.Known, spec *accepted.Spec, now time.Time) progress {
	c := spec.Cluster(o)
	found := known.Complete(o, spec)
	if found.Identity == nil {
		writes, waits := inspect(o, c, inspectionPools(spec), found.Inspect)
		return progress{prepare: writes, identify: found.AskKafka, waits: slices.Concat(found.Waits, waits)}
	}
	found.Identity.Give(c)
	if beginsMigration(o, c.Phase) && !o.Extra.AllPVCs {
		return progress{lookups: observed.Lookups{AllPVCs: true}}
	}
	moving := migrate(o, known, spec, c)
	if c.Phase = moving.Phase; c.Phase.Brokers() == layout.OnZooKeeper && c.Phase.Settled() {
		var waits []wait.Wait
		c.HeldProtocol, waits = protocolOf(o, spec).Held()
		moving.Waits = append(moving.Waits, waits...)
	}
	laid := layOut(o, known, spec, c, found.Born, now)
	laid.tasks.Migrate, laid.waits = moving.Task, append(moving.Waits, laid.waits...)
	c.Pools = laid.pools
	if needsAllPVCs(o, c) {
		return progress{lookups: observed.Lookups{AllPVCs: true}}
	}
	logins, digests := jmxLogins(o, c)
	c.Digests = digests
	p := checkCluster(o, c)
	var nodes []node
	if !p.stopped() {
		nodes = renderNodes(o, c)
		p = p.then(checkPods(o, c, nodes))
	}
	p.identify = found.AskKafka
	if p.stopped() {
		p.tasks.Census, p.tasks.Voters = laid.tasks.Census, laid.tasks.Voters
		return p
	}

	held := holdNodes(o, known, c)
	p.tasks, p.join, p.remove = laid.tasks, laid.join, laid.remove
	p.prepare, p.waits = slices.Concat(network(o, c), logins, held.writes), slices.Concat(p.waits, laid.waits, held.waits)
	if w := unaddressed(c, nodes); w != nil {
		if len(o.Routes) > 0 {
			w.Recheck = routeRecheck
		}
		p.waits = append(p.waits, *w)
		return p
	}
	live := changeLive(o, c, nodes)
	p.prepare, p.tasks.Settings, p.waits = append(p.prepare, noteLiveKeys(o, live.Keys)...), live.Task, append(p.waits, live.Waits...)
	if live.Undecided {
		return p
	}
	nodes = choose(nodes, live.Outcome)
	limits, note := defaultQuotas(o, c)
	p.prepare, p.tasks.Quotas, p.waits = append(p.prepare, note...), limits.Task, append(p.waits, limits.Waits...)
	conversion, converting := convertQuorum(o, c, nodes)
	c.Quorum.Converting = c.Quorum.Converting || conversion != nil
	plan, waits, err := planNodes(o, c, spec, nodes, held, laid.leftovers)
	if err != nil {
		p.waits = append(p.waits, wait.For(wait.ReconcileFailed, "%v", err))
		return p
	}
	waits = append(waits, stopOrStart(o, plan)...)
	task, aligning := alignMetadata(o, plan)
	p.plan, p.tasks.Metadata, p.tasks.Convert, p.waits = plan, task, conversion, slices.Concat(p.waits, waits, aligning, converting)
	return p
}

func serviceAccounts(c *render.Cluster) []*corev1.ServiceAccount {
	if c.Phase.HasEnsemble() {
		return []*corev1.ServiceAccount{c.ServiceAccount(), c.ZooKeeperAccount()}
	}
	return []*corev1.ServiceAccount{c.ServiceAccount()}
}

// network deletes Services before it makes any, since a listener that has been renamed needs its old node ports.
func network(o *observed.Cluster, c *render.Cluster) []Write {
	services, policies := c.Services(), []*networkingv1.NetworkPolicy{c.NetworkPolicy()}
	if c.Phase.HasEnsemble() {
		policies = append(policies, c.ZooKeeperPolicy())
	}
	return slices.Concat(prunes(o.Services, services), applies(services...), applies(c.Ingresses()...), routes(o, c),
		applies(policies...), applies(serviceAccounts(c)...))
}

// unaddressed returns the wait for an address that Kubernetes has yet to give, or nil.
func unaddressed(c *render.Cluster, nodes []node) *wait.Wait {
	for _, n := range nodes {
		if n.unaddressed != nil {
			return new(wait.For(wait.WaitingForAddress, "%v", n.unaddressed))
		}
	}
	listeners := c.Kafka.Spec.Kafka.Listeners
	for i := range listeners {
		entrance := map[string]string{strimzi.ListenerLoadBalancer: "load balancer", strimzi.ListenerRoute: "Route"}[listeners[i].Type]
		if entrance != "" && len(c.Bootstrap(&listeners[i], nil)) == 0 {
			return new(wait.For(wait.WaitingForAddress, "the bootstrap %s of the listener %s has not been given its address yet", entrance, listeners[i].Name))
		}
	}
	return nil
}
