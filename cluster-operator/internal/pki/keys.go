package pki

import (
	"cmp"
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"fmt"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// AnnotationKeyAlgorithm chooses, on a Kafka, the type of its keys: rsa or ecdsa.
const AnnotationKeyAlgorithm = "ballast.io/key-algorithm"

// Annotations on a node's Secret.
const (
	// annotationRequiredKey is the only type of key that the node's pod may be able to start with.
	annotationRequiredKey = "ballast.io/required-key"
	// annotationStaleKey is there while the stale pod may show a key of a type that the cipher suites exclude.
	annotationStaleKey = "ballast.io/stale-key"
)

// Keys is what a Kafka asks of its keys. Where it asks nothing, a key has the type of its predecessor, or of its CA.
type Keys struct {
	// Chosen is the user's own choice, which covers the CAs too.
	Chosen settings.KeyType
	// Served is what brokers must show for their clients' sake, and Required what no node can run without.
	Served, Required settings.KeyType
	// problem is what is wrong with the annotation.
	problem string
}

// KeysOf reads the annotation and the cipher suites.
func KeysOf(kafka *strimzi.Kafka) Keys {
	var k Keys
	servers := []settings.TLS{settings.KafkaTLS(settings.Kafka(kafka.Spec.Kafka.Config))}
	if render.RunsZooKeeper(kafka) {
		servers = append(servers, settings.ZooKeeperTLS(settings.ZooKeeper(kafka.Spec.ZooKeeper.Config))...)
	}
	for _, server := range servers {
		if kind, required := server.KeyType(); required {
			k.Required = kind
		}
	}
	forClients, _ := servers[0].KeyType()
	text := kafka.Annotations[AnnotationKeyAlgorithm]
	switch chosen := settings.KeyType(strings.ToLower(strings.TrimSpace(text))); {
	case chosen == "":
	case chosen != settings.RSA && chosen != settings.ECDSA:
		k.problem = fmt.Sprintf("%s is %.64q, and is ignored: write rsa or ecdsa", AnnotationKeyAlgorithm, text)
	case cmp.Or(k.Required, chosen) != chosen:
		k.problem = fmt.Sprintf("%s is %s, and is ignored: the cipher suites work only with %s", AnnotationKeyAlgorithm, chosen, k.Required)
	default:
		k.Chosen = chosen
	}
	k.Served = cmp.Or(k.Required, k.Chosen, forClients)
	return k
}

// The sizes of RSA keys. Larger ones take seconds to make.
const leafBits, caBits = 2048, 3072

func newKey(kind settings.KeyType, rsaBits int) (crypto.Signer, error) {
	if kind == settings.RSA {
		return rsa.GenerateKey(rand.Reader, rsaBits)
	}
	return ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
}

func typeOf(cert *x509.Certificate) settings.KeyType {
	switch {
	case cert == nil:
		return ""
	case cert.PublicKeyAlgorithm == x509.RSA:
		return settings.RSA
	}
	return settings.ECDSA
}

// usageOf allows an RSA key the key exchange of the suites TLS_RSA_*.
func usageOf(kind settings.KeyType) x509.KeyUsage {
	if kind == settings.RSA {
		return x509.KeyUsageDigitalSignature | x509.KeyUsageKeyEncipherment
	}
	return x509.KeyUsageDigitalSignature
}

// keysFor is what is asked, unless a pod has cipher suites that would keep it from starting with such a key.
func (p *planner) keysFor(peers []peer) Keys {
	if p.Keys.problem != "" {
		p.warn(reasonAnnotation, p.Keys.problem)
	}
	for _, x := range peers {
		pinned := settings.KeyType(x.secret.Annotations[annotationRequiredKey])
		if pinned == "" || pinned == p.Keys.Required {
			continue
		}
		if p.Keys.Required == "" {
			return Keys{Served: pinned}
		}
		p.Hold = &Notice{wait.InvalidSpec, fmt.Sprintf("no pod is changed: the nodes' cipher suites work only with %s keys, and the new ones only with %s keys. "+
			"List suites of both kinds first, and remove the old ones once every pod has restarted", pinned, p.Keys.Required)}
		return Keys{Served: pinned}
	}
	return p.Keys
}

// wanted is the type that a peer's key must have, or "" if either will do.
func (k Keys) wanted(x peer) settings.KeyType {
	switch {
	case x.node == nil:
		return ""
	case x.node.Broker:
		return k.Served
	}
	return k.Required
}

// noteKey records in a node's Secret what its pod depends on.
func (p *planner) noteKey(x peer, secret Secret, id *identity, keys Keys) {
	switch {
	case keys.Required != "" && typeOf(id.leaf()) == keys.Required:
		secret.Annotations[annotationRequiredKey] = string(keys.Required)
		if x.id != nil && typeOf(x.id.leaf()) != keys.Required {
			secret.Annotations[annotationStaleKey] = "true"
		}
	case p.Keys.Required == "" && x.node.Ready && x.node.Current:
		delete(secret.Annotations, annotationRequiredKey)
	}
}

// reportKeys holds new cipher suites back, since a node that had them could not connect to one that still shows its old key.
func (p *planner) reportKeys(keys Keys, peers []peer, files []file) {
	var waiting []string
	for _, x := range peers[1:] {
		old := x.id != nil && typeOf(x.id.leaf()) != keys.Required || x.stale() && x.secret.Annotations[annotationStaleKey] != ""
		if keys.Required != "" && old && x.node.PodUID != "" {
			waiting = append(waiting, x.node.Name)
		}
	}
	if len(waiting) > 0 {
		p.Hold = &Notice{wait.Reconfiguring, fmt.Sprintf("the new cipher suites need %s keys, so changes to pods wait until these have restarted with one: %s",
			keys.Required, wait.Some(waiting, ", "))}
	}
	for i, f := range files[1:] {
		if chain := parseCertificates(f.content); keys.Required != "" && len(chain) > 0 && typeOf(chain[0]) != keys.Required {
			p.warn(reasonUnusable, fmt.Sprintf("listener %s: no client can connect, as the cipher suites need an %s key, and %s has none",
				p.Listeners[i].Name, keys.Required, p.Listeners[i].Source))
		}
	}
	for _, a := range []authority{p.clusterCA(), p.clientsCA()} {
		certs := parseCertificates(p.Secrets[a.certSecret()].Data[certKey])
		if keys.Chosen != "" && !a.Supplied && len(p.Secrets[a.keySecret].Data[keyKey]) > 0 && len(certs) > 0 && typeOf(certs[0]) != keys.Chosen {
			p.warn("CaKeyAlgorithm", fmt.Sprintf("%s keeps its %s key until that is replaced. To replace it now: kubectl annotate secret %s %s=true",
				a.name, typeOf(certs[0]), a.keySecret, forceReplace))
		}
	}
}
