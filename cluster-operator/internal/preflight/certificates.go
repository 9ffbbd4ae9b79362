package preflight

import (
	"cmp"
	"crypto/x509"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	certutil "k8s.io/client-go/util/cert"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// secrets are a cluster's, by name.
type secrets map[string]*corev1.Secret

func secretsOf(o *observed.Cluster) secrets { return takeover.All[*corev1.Secret](o.Extra.Inventory) }

func (s secrets) get(name string) *corev1.Secret { return cmp.Or(s[name], &corev1.Secret{}) }

// leaf is the first certificate under a key, or nil.
func (s secrets) leaf(name, key string) *x509.Certificate {
	if chain, err := certutil.ParseCertsPEM(s.get(name).Data[key]); err == nil {
		return chain[0]
	}
	return nil
}

// ofNode is in a Secret of its own from Strimzi 0.46, and before that in one for all.
func (s secrets) ofNode(cluster, pod string) *x509.Certificate {
	return cmp.Or(s.leaf(names.BrokersService(cluster), pod+".crt"), s.leaf(pod, pod+".crt"))
}

// replacingKey reports whether a cluster CA that the operator keeps still has its predecessor beside it.
func (s secrets) replacingKey(kafka *strimzi.Kafka) bool {
	return !pki.NewPolicy(kafka.Spec.ClusterCA).Supplied && slices.ContainsFunc(slices.Collect(maps.Keys(s.get(kafka.Name+"-cluster-ca-cert").Data)), func(key string) bool {
		return strings.HasPrefix(key, "ca-") && strings.HasSuffix(key, ".crt")
	})
}

// domain is the Kubernetes cluster's, as Strimzi has written it into a certificate.
func domain(o *observed.Cluster) string {
	all := secretsOf(o)
	for _, pod := range slices.Sorted(maps.Keys(o.Listed)) {
		for _, name := range cmp.Or(all.ofNode(o.Kafka.Name, pod), &x509.Certificate{}).DNSNames {
			if found, ok := strings.CutPrefix(name, names.PodHost(o.Kafka.Namespace, o.Kafka.Name, pod)+"."); ok {
				return found
			}
		}
	}
	return ""
}

func (r *Report) certificates(o *observed.Cluster, c *render.Cluster) {
	all, pods := secretsOf(o), takeover.All[*corev1.Pod](o.Extra.Inventory)
	if pki.IssuerOf(c.Kafka.Annotations).Wanted() {
		r.block(pki.AnnotationIssuer+" would replace the cluster CA while Strimzi may still need it", "remove the annotation until the take-over is finished")
	}
	changing := all.replacingKey(c.Kafka)
	for _, ca := range []string{"cluster-ca", "clients-ca"} {
		keys, certs := all.get(c.Kafka.Name+"-"+ca), all.get(c.Kafka.Name+"-"+ca+"-cert")
		supplied := ca == "clients-ca" && pki.NewPolicy(c.Kafka.Spec.ClientsCA).Supplied
		if len(certs.Data["ca.crt"]) == 0 || len(keys.Data["ca.key"]) == 0 && !supplied {
			r.block(fmt.Sprintf("the Secret %s-%s or %[1]s-%[2]s-cert is missing or empty, and clients would not trust a new CA", c.Kafka.Name, ca), "restore it")
		}
		changing = changing || strings.EqualFold(certs.Annotations["strimzi.io/force-renew"], "true") || strings.EqualFold(keys.Annotations["strimzi.io/force-replace"], "true")
		for _, n := range c.Nodes() {
			loaded := cmp.Or(pods[n.Name], &corev1.Pod{}).Annotations["strimzi.io/"+ca+"-cert-generation"]
			changing = changing || loaded != "" && loaded != cmp.Or(certs.Annotations["strimzi.io/ca-cert-generation"], "0")
		}
	}
	if changing {
		r.block("a CA is being renewed or replaced", "let Strimzi select the cluster and finish, which may need a maintenance window")
	}
	if !slices.ContainsFunc(c.Kafka.Spec.Kafka.Listeners, func(l strimzi.Listener) bool { return l.TLS }) {
		return
	}
	var lost []string
	for _, n := range c.Brokers() {
		leaf, kept := cmp.Or(all.ofNode(c.Kafka.Name, n.Name), &x509.Certificate{}), c.SANs(n)
		hosts := slices.Clone(leaf.DNSNames)
		for _, ip := range leaf.IPAddresses {
			hosts = append(hosts, ip.String())
		}
		lost = append(lost, slices.DeleteFunc(hosts, func(host string) bool {
			return slices.ContainsFunc(kept, func(name string) bool { return strings.EqualFold(name, host) })
		})...)
	}
	if slices.Sort(lost); len(lost) > 0 {
		r.block("the brokers' certificates would lose the names "+wait.Some(slices.Compact(lost), ", "), "add them to configuration.bootstrap.alternativeNames of a TLS listener")
	}
}
