// Package certificates keeps a cluster's certificate authorities, and the Secrets of its nodes and of Ballast.
package certificates

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/named"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// Keeper does the work.
type Keeper struct {
	Apply apply.Applier
	Named *named.Objects
}

// Node is a node that needs a Secret.
type Node struct {
	render.Node

	SANs []string
	// Pod is nil while there is none.
	Pod *corev1.Pod
}

// Result is what the rest of the operator needs to know.
type Result struct {
	// Restart holds, by pod, text that becomes part of the pod's revision: when it changes, the pod is rolled.
	Restart map[string]string
	// Listeners holds, by the name of each TLS listener, the PEM certificate that its clients should trust.
	Listeners map[string]string
	// Conditions are added to the Kafka's status.
	Conditions []strimzi.Condition
	// RecheckAfter, if set, is when there will be more to do.
	RecheckAfter time.Duration
}

// Reconcile writes every Secret. An error is shown in the Kafka's status, and no pod is changed.
func (k *Keeper) Reconcile(ctx context.Context, kafka *strimzi.Kafka, nodes []Node) (Result, error) {
	result := Result{Restart: map[string]string{}, Listeners: map[string]string{}}
	var template strimzi.Metadata
	if given := kafka.Spec.Kafka.Template.ClusterCACert; given != nil {
		template = given.Metadata
	}
	cluster, err := k.authority(ctx, kafka, "cluster-ca", kafka.Spec.ClusterCA, template)
	if err != nil {
		return result, err
	}
	clients, err := k.authority(ctx, kafka, "clients-ca", kafka.Spec.ClientsCA, strimzi.Metadata{})
	if err != nil {
		return result, err
	}
	own := map[string][]byte{}
	for _, l := range kafka.Spec.Kafka.Listeners {
		if l.TLS {
			result.Listeners[l.Name] = string(cluster.Cert)
		}
		if from := l.Configuration.BrokerCertChainAndKey; l.TLS && from != nil {
			secret, err := k.Named.Secret(ctx, client.ObjectKeyFromObject(kafka), from.SecretName)
			if err == nil {
				own[launch.ListenerKeyStore(l.Name)], err = pki.KeyStore(pki.Pair{Cert: secret.Data[from.Certificate], Key: secret.Data[from.Key]})
			}
			if err != nil {
				return result, fmt.Errorf("reading the certificate of the listener %s from the Secret %s: %w", l.Name, from.SecretName, err)
			}
			result.Listeners[l.Name] = string(secret.Data[from.Certificate])
		}
	}
	operator, err := k.leaf(ctx, kafka, cluster, names.OperatorCerts(kafka.Name), "cluster-operator", "cluster-operator", nil)
	if err != nil {
		return result, err
	}
	operator.Data[names.OperatorTrustKey] = cluster.Cert
	if err := k.Apply.Object(ctx, operator); err != nil {
		return result, err
	}
	for _, n := range nodes {
		secret, err := k.leaf(ctx, kafka, cluster, n.Name, n.Name, kafka.Name+"-kafka", n.SANs)
		if err != nil {
			return result, err
		}
		data := secret.Data
		if data[launch.KeyStore], err = pki.KeyStore(pki.Pair{Cert: data[n.Name+".crt"], Key: data[n.Name+".key"]}); err != nil {
			return result, err
		}
		data[launch.ClusterTrustStore], data[launch.ClientsTrustStore] = cluster.Cert, clients.Cert
		if n.Broker {
			maps.Copy(data, own)
		}
		result.Restart[n.Name] = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, data)))
		if err := k.Apply.Object(ctx, secret); err != nil {
			return result, err
		}
	}
	return result, nil
}

// read asks the API server, because a stale "not found" would replace a key. A missing Secret has no data.
func (k *Keeper) read(ctx context.Context, kafka *strimzi.Kafka, name string) (map[string][]byte, error) {
	var secret corev1.Secret
	err := k.Apply.Live.Get(ctx, types.NamespacedName{Namespace: kafka.Namespace, Name: name}, &secret)
	return secret.Data, client.IgnoreNotFound(err)
}

func (k *Keeper) authority(ctx context.Context, kafka *strimzi.Kafka, kind string, spec *strimzi.CertificateAuthority, template strimzi.Metadata) (pki.Pair, error) {
	name := kafka.Name + "-" + kind
	key, err := k.read(ctx, kafka, name)
	if err != nil {
		return pki.Pair{}, err
	}
	cert, err := k.read(ctx, kafka, name+"-cert")
	if err != nil {
		return pki.Pair{}, err
	}
	ca := pki.Pair{Cert: cert["ca.crt"], Key: key["ca.key"]}
	spec = cmp.Or(spec, &strimzi.CertificateAuthority{})
	missing := len(ca.Cert) == 0 || len(ca.Key) == 0
	if generate := spec.GenerateCertificateAuthority; generate != nil && !*generate {
		if missing {
			return ca, fmt.Errorf("the Secrets %s and %[1]s-cert must hold ca.key and ca.crt", name)
		}
		return ca, nil
	}
	if missing {
		if ca, err = pki.NewCA(kind+" v0", time.Now(), time.Duration(cmp.Or(spec.ValidityDays, 365))*24*time.Hour); err != nil {
			return ca, err
		}
	}
	if err := k.Apply.Object(ctx, &corev1.Secret{ObjectMeta: render.Meta(kafka, name), Data: map[string][]byte{"ca.key": ca.Key}}); err != nil {
		return ca, err
	}
	return ca, k.Apply.Object(ctx, &corev1.Secret{ObjectMeta: render.Meta(kafka, name+"-cert", template), Data: map[string][]byte{"ca.crt": ca.Cert}})
}

// leaf returns a Secret with STEM.crt and STEM.key, which are issued unless the live ones will do.
func (k *Keeper) leaf(ctx context.Context, kafka *strimzi.Kafka, ca pki.Pair, name, stem, subject string, sans []string) (*corev1.Secret, error) {
	data, err := k.read(ctx, kafka, name)
	if err != nil {
		return nil, err
	}
	pair := pki.Pair{Cert: data[stem+".crt"], Key: data[stem+".key"]}
	if !pki.Fits(pair, ca, sans) {
		if pair, err = pki.Issue(ca, subject, sans, time.Now()); err != nil {
			return nil, fmt.Errorf("issuing a certificate for %s: %w", name, err)
		}
	}
	return &corev1.Secret{ObjectMeta: render.Meta(kafka, name), Data: map[string][]byte{stem + ".crt": pair.Cert, stem + ".key": pair.Key}}, nil
}
