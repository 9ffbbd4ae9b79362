package pki

import (
	"bytes"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
)

// inherited has the Secrets that Strimzi leaves: the CAs, and a certificate and a key for each node.
func inherited(t *testing.T) *world {
	w := generated(t)
	clear(w.loaded)
	for i := range w.Nodes {
		node := &w.Nodes[i]
		node.Inherited = true
		had := w.Secrets[node.Name].Data
		w.Secrets[node.Name] = Secret{Data: map[string][]byte{node.Name + ".crt": had[node.Name+".crt"], node.Name + ".key": had[node.Name+".key"]}}
		node.Hosts = append(node.Hosts, "a-name-that-it-lacks")
	}
	return w
}

func TestStrimzisPodKeepsItsKeysUntilItsSuccessorRunsWell(t *testing.T) {
	w := inherited(t)
	node := &w.Nodes[1]
	before := w.Secrets[node.Name].clone()
	expect := func(when string, kept bool) {
		t.Helper()
		step := w.settle()
		data := w.Secrets[node.Name].Data
		if same := bytes.Equal(data[node.Name+".crt"], before.Data[node.Name+".crt"]) && bytes.Equal(data[node.Name+".key"], before.Data[node.Name+".key"]); same != kept {
			t.Errorf("%s: Strimzi's keys are kept: %t", when, same)
		}
		if leaf := parseCertificates(data[launch.KeyStore])[0]; leaf.VerifyHostname("a-name-that-it-lacks") != nil || !signedBy(leaf, w.ca()) {
			t.Errorf("%s: the successor's certificate has the names %v", when, leaf.DNSNames)
		}
		if len(step.Restarts)+len(step.Reloads) > 0 {
			t.Errorf("%s: %d restarts and %d reloads are asked for", when, len(step.Restarts), len(step.Reloads))
		}
	}
	expect("before its turn", true)
	w.restart(1)
	node.Replaced = true
	expect("on trial", true)
	node.Inherited, node.Replaced = false, false
	expect("once it has run well", false)
}

func TestNoCAChangesWhileStrimzisPodsRemain(t *testing.T) {
	w := inherited(t)
	before := w.ca()
	w.annotate(caKeys, forceReplace)
	if step := w.settle(); !w.ca().Equal(before) || !hasWarning(step, "CertificateRenewalWaiting") {
		t.Errorf("the CA is the same: %t; the warnings are %v", w.ca().Equal(before), step.Warnings)
	}
	for i := range w.Nodes {
		w.Nodes[i].Inherited = false
		w.restart(i)
	}
	if w.finish(); w.ca().Equal(before) {
		t.Error("the request was forgotten")
	}
}

// Strimzi would issue a new certificate for a copy that differs by a byte.
func TestAUsersCopyOfTheCAIsKeptAsItIsWritten(t *testing.T) {
	w := generated(t)
	ca := must(LoadClientsCA(&w.State))
	secret := must(ca.UserSecret("app", w.ClientsCA, nil))
	secret[certKey] = append([]byte("subject=CN=clients\r\n"), secret[certKey]...)
	if after := must(ca.UserSecret("app", w.ClientsCA, secret)); !bytes.Equal(after[certKey], secret[certKey]) || !bytes.Equal(after[userCertKey], secret[userCertKey]) {
		t.Errorf("the Secret has changed, and its CA is\n%s", after[certKey])
	}
}
