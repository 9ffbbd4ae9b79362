package pki

import (
	"fmt"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const (
	rsaSuite   = "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384"
	ecdsaSuite = "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384"
)

func keysOf(t *testing.T, annotation, suites string) Keys {
	kafka, _ := fixture.Read(t, fixture.Text(t, "small", "    config:", "    config:\n      ssl.cipher.suites: '"+suites+"'"))
	kafka.Annotations = map[string]string{AnnotationKeyAlgorithm: annotation}
	return KeysOf(kafka)
}

func (w *world) keyTypes() string {
	return fmt.Sprint(typeOf(w.ca()), " ", typeOf(w.chain(0)[0]), " ", typeOf(w.chain(1)[0]))
}

func TestWhatAsksForWhichKeys(t *testing.T) {
	for _, test := range []struct{ annotation, suites, want string }{
		{"", "", ",,,false"},
		{" RSA ", "", "rsa,rsa,,false"},
		{"rsa4096", "", ",,,true"},
		{"", rsaSuite, ",rsa,rsa,false"},
		{"", rsaSuite + ", " + ecdsaSuite, ",,,false"},
		{"", "TLS_AES_256_GCM_SHA384," + rsaSuite, ",rsa,,false"},
		{"", rsaSuite + ",TLS_ECDHE_ECDSA_WITH_AES_256_CBC_SHA384", ",rsa,rsa,false"},
		{"rsa", ecdsaSuite, ",ecdsa,ecdsa,true"},
	} {
		k := keysOf(t, test.annotation, test.suites)
		if got := fmt.Sprintf("%s,%s,%s,%t", k.Chosen, k.Served, k.Required, k.problem != ""); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
	kafka, _ := fixture.Read(t, "spec: {zookeeper: {config: {ssl.quorum.ciphersuites: "+rsaSuite+"}}}")
	if got := KeysOf(kafka); got.Required != settings.RSA {
		t.Errorf("for ZooKeeper's suites: %+v", got)
	}
}

func TestANewClusterThatAsksForRSAHasNothingElse(t *testing.T) {
	w := newWorld(t, strimzi.CertificateAuthority{})
	w.Keys = keysOf(t, "rsa", "")
	step := w.started().finish()
	user := parseCertificates(must(must(LoadClientsCA(&w.State)).UserSecret("ann", w.ClientsCA, nil))[userCertKey])[0]
	if w.keyTypes() != "rsa rsa rsa" || typeOf(user) != settings.RSA || len(step.Warnings) > 0 {
		t.Errorf("the keys are %s, a user's is %s, with %v", w.keyTypes(), typeOf(user), step.Warnings)
	}
}

func TestAskingForRSALaterRestartsNobody(t *testing.T) {
	w := generated(t)
	w.Keys = keysOf(t, "rsa", "")
	if step := w.finish(); w.keyTypes() != "ecdsa ecdsa rsa" || !hasWarning(step, "CaKeyAlgorithm") {
		t.Errorf("the keys are %s, with %v", w.keyTypes(), step.Warnings)
	}
	w.Keys, w.Nodes[1].Hosts = Keys{}, []string{"other"}
	if w.finish(); w.keyTypes() != "ecdsa ecdsa rsa" {
		t.Errorf("a new certificate took the clients' key type away: %s", w.keyTypes())
	}
	w.expectRestarts(0)
}

func TestCipherSuitesWaitForTheKeysThatTheyNeed(t *testing.T) {
	w := generated(t)
	w.Keys = keysOf(t, "", rsaSuite)
	for range w.Nodes {
		step := w.settle()
		if step.Hold == nil || step.Hold.Reason != "Reconfiguring" {
			t.Fatalf("after %v, the hold is %v", w.restarts, step.Hold)
		}
		w.restart(w.index(step.Restarts[0].Node.Name))
	}
	if step := w.finish(); step.Hold != nil || w.keyTypes() != "ecdsa rsa rsa" {
		t.Fatalf("the keys are %s, with %v", w.keyTypes(), step.Hold)
	}
	w.expectRestarts(1)

	// A pod that has only these suites could not start with another key.
	w.Keys = keysOf(t, "", ecdsaSuite)
	if step := w.finish(); step.Hold == nil || step.Hold.Reason != "InvalidSpec" || w.keyTypes() != "ecdsa rsa rsa" {
		t.Fatalf("the keys are %s, with %v", w.keyTypes(), step.Hold)
	}
	w.Keys, w.Nodes[2].Current = keysOf(t, "ecdsa", rsaSuite+","+ecdsaSuite), false
	if step := w.finish(); step.Hold != nil || w.keyTypes() != "ecdsa rsa rsa" {
		t.Fatalf("before the last pod has both kinds of suite, the keys are %s, with %v", w.keyTypes(), step.Hold)
	}
	w.Nodes[2].Current = true
	w.finish()
	w.Keys = keysOf(t, "", ecdsaSuite)
	if step := w.finish(); step.Hold != nil || w.keyTypes() != "ecdsa ecdsa ecdsa" {
		t.Errorf("the keys are %s, with %v", w.keyTypes(), step.Hold)
	}
}
