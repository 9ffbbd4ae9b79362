package pki

import (
	"bytes"
	"crypto/x509"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	caKeys     = "k-cluster-ca"
	caCerts    = "k-cluster-ca-cert"
	clientKeys = "k-clients-ca"
	clientCert = "k-clients-ca-cert"
)

// world is a cluster whose pods hold on to what they have loaded.
type world struct {
	*testing.T
	State
	// loaded holds, by node, each version of its Secret since its pod started: the Raft client has the first, and the
	// listeners may have reloaded any other.
	loaded   map[string][]Secret
	restarts map[string]int
	pods     int
	// verified remembers the pairs that have passed, since signatures are slow.
	verified map[string]bool
}

func newWorld(t *testing.T, policy strimzi.CertificateAuthority) *world {
	w := &world{T: t, loaded: map[string][]Secret{}, restarts: map[string]int{}, verified: map[string]bool{}, State: State{
		Now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC), WindowOpen: true,
		Cluster: "k", ClusterCA: NewPolicy(&policy), ClientsCA: NewPolicy(nil), Secrets: map[string]Secret{},
	}}
	for i := range 3 {
		w.Nodes = append(w.Nodes, Node{Name: fmt.Sprint("k-pool-", i), Broker: i > 0, Hosts: []string{fmt.Sprint("host-", i), "10.0.0.1"}})
	}
	return w
}

// started builds the cluster, and starts its pods.
func (w *world) started() *world {
	w.Helper()
	w.settle()
	for i := range w.Nodes {
		w.restart(i)
	}
	clear(w.restarts)
	return w
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (w *world) apply(write Write) {
	w.Secrets[write.Name] = write.Secret
	if w.loaded[write.Name] != nil && write.Secret.Data[launch.KeyStore] != nil { // No pod reloads a Secret with no certificate.
		w.loaded[write.Name] = append(w.loaded[write.Name], write.Secret)
	}
}

func (w *world) settle() Step {
	w.Helper()
	for range 12 {
		step, err := Next(&w.State)
		if err != nil {
			w.Fatal(err)
		}
		if len(step.Writes) == 0 {
			return step
		}
		for _, write := range step.Writes {
			w.apply(write)
		}
	}
	w.Fatal("the writes never end")
	return Step{}
}

func (w *world) restart(i int) {
	node := &w.Nodes[i]
	w.pods++
	node.PodUID, node.Ready, node.Current = fmt.Sprint("uid-", w.pods), true, true
	node.Created = w.Now
	w.loaded[node.Name] = []Secret{w.Secrets[node.Name]}
	w.restarts[node.Name]++
}

func (w *world) index(name string) int {
	return slices.IndexFunc(w.Nodes, func(n Node) bool { return n.Name == name })
}

// finish does what is asked, one pod at a time, until nothing is.
func (w *world) finish() Step {
	w.Helper()
	for range 100 {
		step := w.settle()
		w.checkTrust()
		switch {
		case len(step.Reloads) > 0:
			w.apply(step.Reloads[0].Confirmed)
		case len(step.Restarts) > 0:
			w.restart(w.index(step.Restarts[0].Node.Name))
		default:
			return step
		}
	}
	w.Fatal("the restarts never end")
	return Step{}
}

func (w *world) expectRestarts(each int) {
	w.Helper()
	for _, node := range w.Nodes {
		if got := w.restarts[node.Name]; got != each {
			w.Errorf("%s restarted %d times, want %d", node.Name, got, each)
		}
	}
	clear(w.restarts)
}

func (w *world) annotate(secret, annotation string) {
	s := w.Secrets[secret].clone()
	s.Annotations[annotation] = "true"
	w.Secrets[secret] = s
}

func (w *world) ca() *x509.Certificate { return parseCertificates(w.Secrets[caCerts].Data[certKey])[0] }

func (w *world) chain(node int) certificates {
	return parseCertificates(w.Secrets[w.Nodes[node].Name].Data[launch.KeyStore])
}

func (w *world) verify(chain certificates, trust []byte) error {
	options := x509.VerifyOptions{Roots: x509.NewCertPool(), Intermediates: x509.NewCertPool(), CurrentTime: w.Now}
	if chain[0].Subject.CommonName == "cluster-operator" {
		options.KeyUsages = []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth}
	}
	options.Roots.AppendCertsFromPEM(trust)
	options.Intermediates.AppendCertsFromPEM(chain[1:].pem())
	_, err := chain[0].Verify(options)
	return err
}

// checkTrust has everything that any peer may show verified by everything that any peer may trust.
func (w *world) checkTrust() {
	w.Helper()
	operator := w.Secrets[names.OperatorCerts(w.Cluster)].Data
	shown := map[string]string{string(operator[names.OperatorCertKey]): "the operator"}
	trusted := map[string]string{string(operator[names.OperatorTrustKey]): "the operator"}
	for name, versions := range w.loaded {
		for _, secret := range versions {
			shown[string(secret.Data[launch.KeyStore])], trusted[string(secret.Data[launch.ClusterTrustStore])] = name, name
		}
	}
	for chain, shower := range shown {
		for trust, truster := range trusted {
			if key := w.Now.String() + chain + trust; !w.verified[key] {
				if err := w.verify(parseCertificates([]byte(chain)), []byte(trust)); err != nil {
					w.Fatalf("at %s, %s does not trust %s: %v", stamp(w.Now), truster, shower, err)
				}
				w.verified[key] = true
			}
		}
	}
}

// checkConverged expects every pod to have started on the current CA, and on that alone.
func (w *world) checkConverged() {
	w.Helper()
	for name, versions := range w.loaded {
		data := versions[0].Data
		if !bytes.Equal(data[launch.ClusterTrustStore], certificates{w.ca()}.pem()) || !signedBy(parseCertificates(data[launch.KeyStore])[0], w.ca()) {
			w.Fatalf("%s has not started on the current CA alone", name)
		}
	}
}

// newCA is a CA of the user's, under parent or else a root. Its name never changes, as with most scripts.
func (w *world) newCA(parent *issuer, life time.Duration) *issuer {
	key := must(newKey("", 0))
	template := caTemplate(subject("root"), w.Now, w.Now.Add(life))
	if parent == nil {
		return &issuer{key: key, cert: must(sign(template, template, key.Public(), key))}
	}
	template.Subject = subject("under " + parent.cert.Subject.CommonName)
	return &issuer{key: key, cert: must(sign(template, parent.cert, key.Public(), parent.key))}
}

func (w *world) supplyKey(ca *issuer) {
	w.Secrets[caKeys] = Secret{Data: map[string][]byte{keyKey: must(encodeKey(ca.key))}}
}

func (w *world) supplyCerts(bundle ...*x509.Certificate) {
	w.Secrets[caCerts] = Secret{Data: map[string][]byte{certKey: certificates(bundle).pem()}}
}

func (w *world) supply(life time.Duration) {
	ca := w.newCA(nil, life)
	w.supplyKey(ca)
	w.supplyCerts(ca.cert)
}

func hasWarning(step Step, reason string) bool {
	return slices.ContainsFunc(step.Warnings, func(n Notice) bool { return n.Reason == reason })
}
