package pki

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

const operatorCerts = "k-cluster-operator-certs"

// lose deletes Secrets an hour after the pods have started.
func (w *world) lose(secrets ...string) {
	w.Now = w.Now.Add(time.Hour)
	for _, name := range secrets {
		delete(w.Secrets, name)
	}
}

// finishAtStart is finish for nodes that never reload, and checks only what their Raft clients hold.
func (w *world) finishAtStart() {
	w.Helper()
	for step := w.settle(); len(step.Restarts) > 0; step = w.settle() {
		if step.Failure != nil {
			w.Fatal(step.Failure)
		}
		for name, versions := range w.loaded {
			w.loaded[name] = versions[:1]
		}
		w.checkTrust()
		w.restart(w.index(step.Restarts[0].Node.Name))
	}
}

func TestALostClusterCALocksNobodyOut(t *testing.T) {
	for _, also := range [][]string{nil, {operatorCerts}, {operatorCerts, "k-trustbundle"}, {operatorCerts, "k-pool-0"}} {
		t.Run(fmt.Sprint(also), func(t *testing.T) {
			w := generated(t)
			w.lose(append(also, caKeys, caCerts)...)
			if !hasWarning(w.settle(), "ClusterCaReplaced") {
				t.Error("nothing says that clients need the new CA")
			}
			if err := w.verify(w.chain(1), w.Secrets[caCerts].Data[certKey]); err != nil {
				t.Errorf("a client that starts now: %v", err)
			}
			w.finishAtStart()
			w.checkConverged()
			own := parseCertificates(w.Secrets[operatorCerts].Data[names.OperatorCertKey])[0]
			if step := w.settle(); len(step.Warnings) > 0 || own.Subject.CommonName != "cluster-operator" {
				t.Errorf("Ballast ends as %s, with %v", own.Subject, step.Warnings)
			}
		})
	}
}

func TestWhenEverySecretIsLostTheConditionGivesTheWayOut(t *testing.T) {
	for name, wayOut := range map[string]func(w *world, backup map[string]Secret){
		"a restart of all": func(w *world, _ map[string]Secret) {
			for i := range w.Nodes {
				w.restart(i)
			}
		},
		"a backup": func(w *world, backup map[string]Secret) { w.Secrets = backup },
	} {
		w := generated(t)
		backup := maps.Clone(w.Secrets)
		w.lose(w.SecretNames()...)
		if failure := w.settle().Failure; failure == nil || failure.Reason != "CertificatesLost" || !strings.Contains(failure.Message, "kubectl delete pods -l") {
			t.Fatalf("the failure is %v", failure)
		}
		wayOut(w, backup)
		if step := w.settle(); step.Failure != nil || len(step.Restarts) > 0 {
			t.Errorf("after %s: %v, and %d restarts", name, step.Failure, len(step.Restarts))
		}
		w.checkConverged()
	}

	w := generated(t)
	w.lose(operatorCerts, "k-pool-0", "k-pool-1", "k-pool-2")
	w.finishAtStart() // The CA is still there, so nothing is locked out.
	w.expectRestarts(1)
}

func TestRestoringALostCAUndoesItsReplacement(t *testing.T) {
	w := generated(t)
	backup, old := maps.Clone(w.Secrets), w.ca()
	w.lose(caKeys, caCerts, operatorCerts)
	w.restart(w.index(w.settle().Restarts[0].Node.Name))
	w.Secrets[caKeys], w.Secrets[caCerts] = backup[caKeys], backup[caCerts]
	w.finishAtStart()
	if w.checkConverged(); !w.ca().Equal(old) {
		t.Error("the CA is another")
	}
}

func TestAClientsCAThatLetsInMoreThanItsOwnClients(t *testing.T) {
	w := newWorld(t, strimzi.CertificateAuthority{})
	w.ClientsCA = NewPolicy(&supplied)
	root := w.newCA(nil, 900*day)
	own, other := w.newCA(root, 400*day), w.newCA(nil, 400*day)
	w.Secrets[clientCert] = Secret{Data: map[string][]byte{certKey: certificates{own.cert}.pem()}}
	cluster := &issuer{cert: w.started().ca(), key: must(parseKey(w.Secrets[caKeys].Data[keyKey]))}
	for name, test := range map[string]struct {
		crt, more certificates
		key       *issuer
		want      string
	}{
		"the intermediate alone":  {crt: certificates{own.cert}},
		"two that are unrelated":  {crt: certificates{own.cert, other.cert}},
		"the root is what signs":  {crt: certificates{root.cert, own.cert}, key: root},
		"with its root":           {crt: certificates{own.cert, root.cert}, key: own, want: "CN=root"},
		"the root first":          {crt: certificates{root.cert, own.cert}, want: "CN=root"},
		"the root in another key": {crt: certificates{own.cert}, more: certificates{root.cert}, want: "CN=root"},
		"the cluster CA":          {crt: certificates{cluster.cert}, want: "9091"},
		"under the cluster CA":    {crt: certificates{w.newCA(cluster, 100*day).cert}, want: "9091"},
	} {
		w.Secrets[clientCert] = Secret{Data: map[string][]byte{certKey: test.crt.pem(), "root.crt": test.more.pem()}}
		if delete(w.Secrets, clientKeys); test.key != nil {
			w.Secrets[clientKeys] = Secret{Data: map[string][]byte{keyKey: must(encodeKey(test.key.key))}}
		}
		if step := w.settle(); hasWarning(step, "ClientsCaTooWide") != (test.want != "") || !strings.Contains(fmt.Sprint(step.Warnings), test.want) {
			t.Errorf("%s: %v", name, step.Warnings)
		}
	}
}

func TestAPodThatCannotRestartLetsNoOtherExpire(t *testing.T) {
	for _, policy := range []string{"renew-certificate", "replace-key"} {
		w := newWorld(t, strimzi.CertificateAuthority{CertificateExpirationPolicy: policy}).started()
		expiry := w.ca().NotAfter
		for w.Now = expiry.Add(-31 * day); w.Now.Before(expiry.Add(-5 * day)); w.Now = w.Now.Add(5 * day) {
			for range 3 {
				for _, restart := range w.settle().Restarts {
					if restart.Node.Name != "k-pool-0" {
						w.restart(w.index(restart.Node.Name))
					}
				}
				w.checkTrust()
			}
		}
		for _, name := range []string{"k-pool-1", "k-pool-2"} {
			if held := parseCertificates(w.loaded[name][0].Data[launch.KeyStore])[0]; !held.NotAfter.After(expiry) {
				t.Errorf("%s: the certificate of %s expires with the stuck pod's", policy, name)
			}
		}
		if restarts := w.settle().Restarts; len(restarts) != 1 || !restarts[0].Expiry.Equal(expiry) || !strings.HasPrefix(restarts[0].Key, names.KeyExpiring) {
			t.Errorf("%s: the restarts are %v", policy, restarts)
		}
		w.finish()
		w.checkConverged()
	}
}

func TestAStoppedClusterStartsWithValidCertificates(t *testing.T) {
	for _, policy := range []string{"renew-certificate", "replace-key"} {
		for _, stop := range []time.Duration{340 * day, 360 * day, 900 * day} {
			w := newWorld(t, strimzi.CertificateAuthority{CertificateExpirationPolicy: policy}).started()
			old := w.ca()
			for i := range w.Nodes {
				w.Nodes[i].PodUID, w.Nodes[i].Ready = "", false
			}
			clear(w.loaded)
			w.Now = w.Now.Add(stop)
			if step := w.started().finish(); step.Failure != nil || len(step.Warnings) > 0 || w.ca().Equal(old) {
				t.Errorf("%s, after %s: %v %v", policy, stop, step.Failure, step.Warnings)
			}
			w.expectRestarts(0)
			w.checkConverged()
		}
	}
}
