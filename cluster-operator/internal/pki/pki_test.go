package pki

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/x509"
	"encoding/pem"
	"maps"
	"slices"
	"strings"
	"testing"

	"software.sslmate.com/src/go-pkcs12"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

func generated(t *testing.T) *world { return newWorld(t, strimzi.CertificateAuthority{}).started() }

func TestANewClusterHasStrimzisSecrets(t *testing.T) {
	w := generated(t)
	w.finish()
	w.expectRestarts(0)
	for name, want := range map[string]string{
		caKeys: "ca.key", caCerts: "ca.crt ca.p12 ca.password", clientKeys: "ca.key", clientCert: "ca.crt ca.p12 ca.password",
		"k-cluster-operator-certs": "ca.crt cluster-operator.crt cluster-operator.key",
		"k-trustbundle":            "clients-ca.crt cluster-ca.crt",
		"k-pool-0":                 "cluster-ca.crt k-pool-0.crt k-pool-0.key keystore.pem",
		"k-pool-1":                 "clients-ca.crt cluster-ca.crt k-pool-1.crt k-pool-1.key keystore.pem",
	} {
		if got := strings.Join(slices.Sorted(maps.Keys(w.Secrets[name].Data)), " "); got != want {
			t.Errorf("%s holds %s, want %s", name, got, want)
		}
	}
	public := w.Secrets[caCerts]
	store := must(pkcs12.DecodeTrustStore(public.Data[storeKey], string(public.Data[passwordKey])))
	if len(store) != 1 || !store[0].Equal(w.ca()) || w.ca().Subject.String() != "CN=cluster-ca v0,O=io.strimzi" ||
		public.Annotations[certGeneration] != "0" || w.Secrets[caKeys].Annotations[keyGeneration] != "0" {
		t.Errorf("the CA is %s, with %v", w.ca().Subject, public.Annotations)
	}
	if leaf := w.chain(1)[0]; leaf.Subject.String() != "CN=k-kafka,O=io.strimzi" || leaf.VerifyHostname("host-1") != nil || leaf.VerifyHostname("10.0.0.1") != nil {
		t.Errorf("the node is %s at %v", leaf.Subject, hostsOf(leaf))
	}
}

func TestRenewalWaitsForAWindowUntilExpiryIsNear(t *testing.T) {
	w := generated(t)
	old := w.ca()
	w.WindowOpen, w.Now = false, old.NotAfter.Add(-11*day)
	w.annotate(caCerts, forceRenew)
	if !hasWarning(w.finish(), "CertificateRenewalWaiting") || !w.ca().Equal(old) {
		t.Fatal("did not wait for the window, or did not say so")
	}
	w.Now = old.NotAfter.Add(-9 * day)
	if key := w.settle().Restarts[0].Key; !strings.HasPrefix(key, names.KeyExpiring) {
		t.Errorf("the restart's key %s lets the roller wait for a window", key)
	}
	w.finish()
	w.expectRestarts(1)
	w.checkConverged()
	if err := w.verify(w.chain(1), certificates{old}.pem()); err != nil || w.ca().NotAfter.Sub(w.Now) != 365*day || w.Secrets[caCerts].Annotations[certGeneration] != "1" {
		t.Errorf("renewed until %s; a client with the old certificate gets: %v", w.ca().NotAfter, err)
	}
}

func TestTheNodesExpiryIsThatOfWhatTheyHold(t *testing.T) {
	w := generated(t)
	old := w.ca().NotAfter
	w.Now = old.Add(-20 * day)
	if got := w.settle().Expiries; !got["nodes"].Equal(old) || !got["cluster-ca"].After(old) || !got["clients-ca"].After(old) {
		t.Errorf("after a renewal and before the restarts: %v", got)
	}
	if got := w.finish().Expiries; !got["nodes"].After(old) {
		t.Errorf("after the restarts: %v", got)
	}
}

func TestClientsOutlastAKeyReplacement(t *testing.T) {
	w := generated(t)
	old := w.Secrets[caCerts].Data[certKey]
	w.annotate(caKeys, forceReplace)
	for step := w.settle(); len(step.Restarts) > 0; step = w.settle() {
		for _, versions := range w.loaded {
			chain := parseCertificates(versions[0].Data[launch.KeyStore])
			for client, trust := range map[string][]byte{"never reloads": old, "starts now": w.Secrets[caCerts].Data[certKey], "reads the status": step.Trust} {
				if err := w.verify(chain, trust); err != nil {
					t.Fatalf("a client that %s: %v", client, err)
				}
			}
		}
		if len(w.restarts) == 0 && len(w.Nodes) == 3 { // A node that joins before any other has heard of the new CA.
			w.Nodes = append(w.Nodes, Node{Name: "k-pool-3", Hosts: []string{"late"}})
			w.settle()
			w.restart(3)
			w.checkTrust()
			if len(former(w.Secrets[caCerts])) != 1 {
				t.Error("the old certificate is not kept as ca-EXPIRY.crt")
			}
		}
		w.restart(w.index(step.Restarts[0].Node.Name))
	}
	if len(w.Secrets[caCerts].Data) != 3 || len(parseCertificates(w.Secrets[caCerts].Data[certKey])) != 1 || w.ca().Subject.CommonName != "cluster-ca v1" {
		t.Errorf("the old CA is left in %v", slices.Collect(maps.Keys(w.Secrets[caCerts].Data)))
	}
}

func TestTheWayBackFromExpiry(t *testing.T) {
	for _, policy := range []string{"renew-certificate", "replace-key"} {
		w := newWorld(t, strimzi.CertificateAuthority{CertificateExpirationPolicy: policy}).started()
		w.WindowOpen, w.Now = false, w.ca().NotAfter.Add(day)
		if failure := w.settle().Failure; failure == nil || !strings.Contains(failure.Message, "expired at 2031-01-01T00:00:00Z") || !strings.Contains(failure.Message, "kubectl delete pods") {
			t.Fatalf("%s: the failure is %v", policy, failure)
		}
		for i := range w.Nodes {
			w.restart(i)
		}
		if failure := w.finish().Failure; failure != nil {
			t.Errorf("%s: %v", policy, failure)
		}
		w.expectRestarts(1)
		w.checkConverged()
	}
}

func TestWhatKafkaCanReloadRestartsNothing(t *testing.T) {
	var user *issuer
	listen := func(w *world) {
		id := must(user.issue("", "mine", []string{"kafka.example.com"}, w.Now, w.Now.Add(90*day)))
		w.Listeners = []Listener{{Name: "own", Source: "Secret mine", Chain: id.chain.pem(), Key: id.key}}
	}
	for name, change := range map[string]func(*world){
		"a listener's certificate": listen,
		"the clients CA renewed":   func(w *world) { w.annotate(clientCert, forceRenew) },
		"the clients CA's key":     func(w *world) { w.annotate(clientKeys, forceReplace) },
		"the brokers' names":       func(w *world) { w.Nodes[1].Hosts, w.Nodes[2].Hosts = []string{"A.example."}, []string{"::1"} },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, strimzi.CertificateAuthority{})
			user = w.newCA(nil, 400*day)
			listen(w)
			leaf := w.started().chain(1)[0]
			clientsCA := parseCertificates(w.Secrets[clientCert].Data[certKey])[0]
			w.Now = w.Now.Add(day)
			change(w)
			step := w.settle()
			if now := w.chain(1)[0]; len(step.Reloads) != 2 || now.Equal(leaf) || !now.NotAfter.Equal(leaf.NotAfter) {
				t.Fatalf("%d reloads, with a certificate until %s", len(step.Reloads), now.NotAfter)
			}
			if parseCertificates(w.Secrets["k-pool-1"].Data[launch.ClientsTrustStore]).find(clientsCA) == nil {
				t.Error("existing clients are no longer trusted")
			}
			w.apply(step.Reloads[1].Failed)
			if w.finish(); !maps.Equal(w.restarts, map[string]int{"k-pool-2": 1}) {
				t.Errorf("restarts %v; want only the broker whose reload failed", w.restarts)
			}
		})
	}
}

func TestAListenersCertificateAsPeopleSaveIt(t *testing.T) {
	w := newWorld(t, strimzi.CertificateAuthority{})
	root := w.newCA(nil, 400*day)
	middle := w.newCA(root, 400*day)
	id := must(middle.issue("", "mine", []string{"kafka.example.com"}, w.Now, w.Now.Add(90*day)))
	sec1 := pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: must(x509.MarshalECPrivateKey(must(parseKey(id.key)).(*ecdsa.PrivateKey)))})
	disordered := certificates{id.leaf(), root.cert, middle.cert, root.cert}.pem()
	w.Listeners = []Listener{{Name: "own", Source: "Secret mine", Key: sec1, Chain: append([]byte("\uFEFF"), bytes.ReplaceAll(disordered, []byte("\n"), []byte("\r\n"))...)}}
	want := slices.Concat(id.key, certificates{id.leaf(), middle.cert, root.cert}.pem())
	held := func() []byte { return w.Secrets["k-pool-1"].Data[launch.ListenerKeyStore("own")] }
	if w.started(); !bytes.Equal(held(), want) {
		t.Fatalf("the key store is\n%s", held())
	}

	w.Listeners[0].Key = must(encodeKey(root.key))
	if step := w.settle(); !hasWarning(step, reasonUnusable) || len(step.Reloads) > 0 || !bytes.Equal(held(), want) {
		t.Errorf("a key that does not fit: %v", step.Warnings)
	}
	w.Listeners[0].Name = "new"
	if _, err := Next(&w.State); err == nil || !strings.Contains(err.Error(), "listener new: Secret mine") {
		t.Errorf("a new listener with no usable certificate: %v", err)
	}
	w.Listeners, w.Nodes[1].Current = nil, false
	if w.settle(); held() == nil {
		t.Error("dropped a file that the pod's revision needs")
	}
	w.Nodes[1].Current = true
	if w.settle(); held() != nil {
		t.Error("kept the key of a listener that is gone")
	}
}

func TestASuppliedCA(t *testing.T) {
	w := newWorld(t, supplied)
	if _, err := func() (step Step, err error) {
		for step, err = Next(&w.State); err == nil; step, err = Next(&w.State) {
			w.apply(step.Writes[0])
		}
		return step, err
	}(); !strings.Contains(err.Error(), "ca.key in Secret k-cluster-ca") {
		t.Fatalf("with no Secrets: %v", err)
	}
	root := w.newCA(nil, 4000*day)
	ca := w.newCA(root, 500*day)
	w.supplyKey(ca)
	w.supplyCerts(root.cert, ca.cert)
	given := w.Secrets[caCerts]
	w.started()
	if err := w.verify(w.chain(1), certificates{root.cert}.pem()); err != nil {
		t.Errorf("a client that trusts only the root: %v", err)
	}
	if trust := w.Secrets["k-pool-1"].Data[launch.ClusterTrustStore]; !bytes.Equal(trust, certificates{ca.cert}.pem()) {
		t.Error("whoever the root certifies can pass for a node")
	}

	w.Now = w.Now.Add(340 * day)
	w.finish()
	w.expectRestarts(1)
	w.Now = ca.cert.NotAfter.Add(-day)
	if !hasWarning(w.finish(), "CertificateExpiring") || !w.chain(1)[0].NotAfter.Equal(ca.cert.NotAfter) || !w.Secrets[caCerts].equal(given) {
		t.Error("the CA's expiry was not reported, or its Secret was written")
	}
	w.expectRestarts(0)

	w.supplyKey(w.newCA(nil, 400*day))
	if !hasWarning(w.finish(), reasonUnusable) {
		t.Error("a key without its certificate was not reported")
	}
	w.expectRestarts(0)
	w.Now = w.Now.Add(2 * day)
	if failure := w.settle().Failure; failure == nil || !strings.Contains(failure.Message, "Put a valid CA") {
		t.Errorf("the failure is %v", failure)
	}
}

func TestLostSecretsAreMadeAgain(t *testing.T) {
	for name, restarts := range map[string]int{caCerts: 3, caKeys: 9, "k-cluster-operator-certs": 0, "k-pool-1": 1, "k-trustbundle": 0} {
		w := generated(t)
		delete(w.Secrets, name)
		w.finish()
		w.checkConverged()
		if got := w.restarts["k-pool-0"] + w.restarts["k-pool-1"] + w.restarts["k-pool-2"]; got != restarts || w.Secrets[name].Data == nil {
			t.Errorf("without %s: %d restarts, want %d", name, got, restarts)
		}
	}
}

func TestARenewalPeriodThatDoesNotFitDoesNotLoop(t *testing.T) {
	w := newWorld(t, strimzi.CertificateAuthority{ValidityDays: 10}).started()
	w.Now = w.Now.Add(day)
	if !hasWarning(w.finish(), "CertificateRenewalDays") {
		t.Error("not reported")
	}
	w.expectRestarts(0)
}

func TestASpecOnHoldIsStillRenewed(t *testing.T) {
	w := generated(t)
	w.SpecOnHold, w.Nodes[1].Hosts, w.Listeners = true, nil, []Listener{{Name: "typo"}}
	w.Now = w.Now.Add(340 * day)
	w.finish()
	w.expectRestarts(1)
	if err := w.chain(1)[0].VerifyHostname("host-1"); err != nil {
		t.Error(err)
	}
}
