package pki

import (
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

func TestTheIssuersAnnotation(t *testing.T) {
	for text, want := range map[string]string{
		"Issuer/ca": "Issuer/ca", " clusterissuer/a.b ": "ClusterIssuer/a.b", "Issuer.cert-manager.io/ca": "Issuer/ca",
		"VaultIssuer.example.com/ca": "VaultIssuer.example.com/ca",
		"":                           "", "ca": "", "Isuer/ca": "", "Issuer/": "", "Issuer/CA": "", "Issuer/kafka/ca": "", ".example.com/ca": "", "Kind./ca": "",
	} {
		choice := IssuerOf(map[string]string{AnnotationIssuer: text})
		if !choice.Wanted() || (choice.invalid != nil) != (want == "") || want != "" && choice.ref.String() != want {
			t.Errorf("%q is read as %+v", text, choice)
		}
	}
	for key, alike := range map[string]bool{
		"ballast.io/isuer": true, "Ballast.io/Issuer": true, "balast.io/issuer": true, "ballast.io/cluster-issuer": true, "cert-manager.io/cluster-issuer": true,
		"example.com/issuer": false, "ballast.io/rolls": false, "ballast.io/pdb": false, "issuer": false,
	} {
		if choice := IssuerOf(map[string]string{key: company}); choice.Wanted() || (choice.misspelt != "") != alike {
			t.Errorf("%s is read as %+v", key, choice)
		}
	}
}

func TestANewClusterWaitsForItsIssuer(t *testing.T) {
	w := newIssuerWorld(t, strimzi.CertificateAuthority{}).choose(company)
	root := w.newCA(nil, 4000*day)
	w.install(company, w.newCA(root, 2000*day), root.cert)
	w.down = true
	w.expectHold(wait.WaitingForIssuer, "k-pool-2")
	w.Now = w.Now.Add(time.Minute)
	w.expectHold(wait.IssuerFailed, company, "CertificateRequest k-cluster-operator-certs-", "nothing has approved it")
	for name := range w.Answers {
		w.Answers[name] = Answer{APIMissing: true, Message: "install cert-manager"}
	}
	if hold := w.world.settle().Hold; hold.Reason != wait.APIMissing {
		t.Errorf("without the CRDs: %+v", hold)
	}

	w.down = false
	w.started().expectIssued(company)
	w.expectRestarts(0)
	for i, x := range w.peers() {
		want := "CN=k-kafka,O=io.strimzi"
		if i == 0 {
			want = "CN=cluster-operator,O=io.strimzi"
		}
		if got := x.id.leaf().Subject.String(); got != want || w.verify(x.id.chain, certificates{root.cert}.pem()) != nil {
			t.Errorf("%s is %s, or a client that has only the root refuses it", x.secretName, got)
		}
	}
	if w.made != 4 || len(w.Secrets[clientKeys].Data[keyKey]) == 0 {
		t.Errorf("%d requests were made, or there is no clients CA", w.made)
	}
}

func TestNoMistakeInTheAnnotationMakesAKey(t *testing.T) {
	for name, mistake := range map[string]map[string]string{
		"ballast.io/isuer": {"ballast.io/isuer": company}, `"company"`: {AnnotationIssuer: "company"}, `""`: {AnnotationIssuer: ""}, "has gone": nil,
	} {
		t.Run(name, func(t *testing.T) {
			if mistake != nil {
				w := newIssuerWorld(t, strimzi.CertificateAuthority{})
				w.Issuer = IssuerOf(mistake)
				if w.expectHold(wait.IssuerFailed, name); len(w.Secrets[caKeys].Data) > 0 {
					t.Error("a new cluster has made a key")
				}
			}
			w := withIssuer(t)
			w.Issuer = IssuerOf(mistake)
			w.expectNotice(w.finish().Warnings, wait.IssuerFailed, name, "still come from "+company)
			w.expectRestarts(0)
			w.pass(340*day, 340*day)
			w.choose(company).expectIssued(company)
			w.expectRestarts(1)
		})
	}
	t.Run("a cluster with a key goes on with it", func(t *testing.T) {
		w := newIssuerWorld(t, strimzi.CertificateAuthority{}).started()
		w.Issuer = IssuerOf(map[string]string{"cert-manager.io/issuer": "ca"})
		w.expectNotice(w.finish().Warnings, reasonAnnotation, "cert-manager.io/issuer")
		w.choose("ClusterIssuer/compnay").finish()
		w.Now = w.Now.Add(time.Minute)
		w.expectNotice(w.finish().Warnings, wait.IssuerFailed, "compnay", "not found")
		w.Issuer = IssuerOf(nil)
		if step := w.finish(); len(step.Warnings) > 0 || w.peers()[1].secret.Data[nextKey] != nil {
			t.Errorf("something is left of the mistake: %+v", step.Warnings)
		}
		w.checkConverged()
		w.expectRestarts(0)
	})
}

func TestAnIssuerIsSwitchedOnAndOff(t *testing.T) {
	w := newIssuerWorld(t, strimzi.CertificateAuthority{}).started()
	w.expectNotice(w.choose(company).settle().Warnings, "ClusterCaReplaced", caCerts)
	if public := parseCertificates(w.Secrets[caCerts].Data[certKey]); len(public) != 2 || !signedBy(w.chain(0)[0], public[0]) {
		t.Error("clients are not given both CAs while nodes show the old one")
	}
	w.expectIssued(company)
	w.expectRestarts(3)

	w.install("Issuer/other", w.newCA(nil, 4000*day))
	w.choose("Issuer/other").expectIssued("Issuer/other")
	w.expectRestarts(3)

	w.choose(noIssuer).finish()
	w.checkConverged()
	w.expectRestarts(3)
	w.Issuer = IssuerOf(nil)
	if step := w.finish(); len(step.Warnings) > 0 || w.peers()[1].certified != nil || w.Secrets["k-pool-0"].Data[issuerChain] != nil {
		t.Errorf("something is left of the issuer: %+v", step.Warnings)
	}
	w.expectRestarts(0)
}

func TestAStoppedClusterMovesToAnIssuerAtOnce(t *testing.T) {
	w := newIssuerWorld(t, strimzi.CertificateAuthority{}).started()
	for i := range w.Nodes {
		w.Nodes[i].PodUID, w.Nodes[i].Ready = "", false
	}
	w.choose(company).started().expectIssued(company)
	w.expectRestarts(0)
}

func TestASwitchThatIsTakenBackEndsOnTheSameCA(t *testing.T) {
	for rounds, restarts := range []int{2, 2, 4} {
		w := newIssuerWorld(t, strimzi.CertificateAuthority{}).started()
		own := w.ca()
		w.choose(company).settle()
		for range rounds {
			w.round()
		}
		w.Issuer = IssuerOf(nil)
		w.finish()
		if w.checkConverged(); !w.ca().Equal(own) {
			t.Errorf("after %d rounds, the cluster has another CA", rounds)
		}
		w.expectRestarts(restarts)
	}
}

func TestTheSameCAMovedIntoAnIssuerCostsOneRestart(t *testing.T) {
	w := newIssuerWorld(t, strimzi.CertificateAuthority{}).started()
	w.install(company, &issuer{key: must(parseKey(w.Secrets[caKeys].Data[keyKey])), cert: w.ca()})
	w.choose(company).expectIssued(company)
	w.expectRestarts(1)
}

func TestSuppliedSecretsAreLeftAloneUnderAnIssuer(t *testing.T) {
	w := newIssuerWorld(t, supplied)
	w.supply(400 * day)
	keys, certs := w.started().Secrets[caKeys], w.Secrets[caCerts]
	w.expectNotice(w.choose(company).finish().Warnings, "CaKeyUnused", caKeys)
	if !keys.equal(w.Secrets[caKeys]) || !certs.equal(w.Secrets[caCerts]) {
		t.Error("the user's Secrets were written")
	}
	delete(w.Secrets, caKeys)
	w.expectIssued(company)
}

func TestAnIssuerWaitsForStrimzisPods(t *testing.T) {
	w := newIssuerWorld(t, strimzi.CertificateAuthority{}).started()
	w.Nodes[1].Inherited = true
	if w.expectNotice(w.choose(company).finish().Warnings, "CertificateRenewalWaiting", "Strimzi"); w.made > 0 {
		t.Error("a certificate was asked for")
	}
}

func TestAnIssuersCertificatesAreRenewed(t *testing.T) {
	t.Run("when due, in a window", func(t *testing.T) {
		w := withIssuer(t)
		w.pass(334*day, 334*day)
		w.WindowOpen, w.Now = false, w.Now.Add(2*day)
		w.expectNotice(w.finish().Warnings, "CertificateRenewalWaiting", "maintenance window")
		w.expectRestarts(0)
		w.pass(20*day, 20*day)
		w.expectIssued(company)
		w.expectRestarts(1)
	})
	t.Run("once for each force-renew", func(t *testing.T) {
		w := withIssuer(t)
		for range 2 {
			w.annotate(caCerts, forceRenew)
			w.expectIssued(company)
			w.expectRestarts(1)
		}
		delete(w.Secrets, caCerts)
		w.expectIssued(company)
		w.expectRestarts(0)
		w.annotate(caKeys, forceReplace)
		w.expectNotice(w.finish().Warnings, reasonAnnotation, forceRenew)
	})
	t.Run("after two thirds of a life that the issuer has cut short", func(t *testing.T) {
		w := newIssuerWorld(t, strimzi.CertificateAuthority{}).choose(company)
		w.tamper, w.down = func(c *x509.Certificate) { c.NotAfter = w.Now.Add(3 * day) }, true
		w.settle()
		w.Now, w.down = w.Now.Add(50*day), false
		w.started().pass(2*day, day/2)
		w.expectRestarts(0)
		w.Now = w.Now.Add(time.Hour)
		if restarts := w.settle().Restarts; len(restarts) != 3 || strings.HasPrefix(restarts[0].Key, names.KeyExpiring) {
			t.Errorf("want three restarts that are not urgent: %+v", restarts)
		}
		w.expectIssued(company)
		w.expectRestarts(1)
	})
	t.Run("before their CA expires, once that has been renewed", func(t *testing.T) {
		w := newIssuerWorld(t, strimzi.CertificateAuthority{}).choose(company)
		ca := w.newCA(nil, 90*day)
		w.install(company, ca)
		w.started().pass(70*day, 10*day)
		w.expectNotice(w.finish().Warnings, wait.IssuerFailed, "the issuer's CA expires at "+stamp(ca.cert.NotAfter))
		w.expectRestarts(0)
		renewed := caTemplate(ca.cert.Subject, w.Now, w.Now.Add(90*day))
		w.install(company, &issuer{key: ca.key, cert: must(sign(renewed, renewed, ca.key.Public(), ca.key))})
		// The answers come one at a time, and a pod restarts between them.
		w.Now = w.Now.Add(time.Hour)
		for _, request := range w.world.settle().Requests {
			w.serve(request)
			w.world.finish()
		}
		w.expectIssued(company)
		w.expectRestarts(1)
	})
	t.Run("while the spec is on hold, with the names that they have", func(t *testing.T) {
		w := withIssuer(t)
		w.SpecOnHold, w.Nodes[1].Hosts = true, nil
		w.pass(340*day, 340*day)
		w.expectRestarts(1)
		w.SpecOnHold, w.Nodes[1].Hosts = false, []string{"host-1", "10.0.0.1"}
		if w.expectIssued(company); w.made != 8 || len(hostsOf(w.chain(1)[0])) != 2 {
			t.Errorf("%d requests, and the names %v", w.made, hostsOf(w.chain(1)[0]))
		}
	})
	t.Run("after they have expired", func(t *testing.T) {
		w := withIssuer(t)
		w.Now, w.down = w.Now.Add(400*day), true
		w.expectNotice([]Notice{*w.settle().Failure}, wait.CertificatesExpired, "The issuer has not given")
		w.install(company, w.newCA(nil, 4000*day))
		w.down = false
		w.expectNotice([]Notice{*w.settle().Failure}, wait.CertificatesExpired, "kubectl delete pods")
		for i := range w.Nodes {
			w.restart(i)
		}
		w.expectIssued(company)
	})
}

func TestTheIssuersCAChanges(t *testing.T) {
	t.Run("under the same root, which clients need not hear of", func(t *testing.T) {
		w := newIssuerWorld(t, strimzi.CertificateAuthority{}).choose(company)
		root := w.newCA(nil, 4000*day)
		w.install(company, w.newCA(root, 2000*day), root.cert)
		w.started().install(company, w.newCA(root, 2000*day), root.cert)
		w.annotate(caCerts, forceRenew)
		if warnings := w.settle().Warnings; len(warnings) > 0 {
			t.Error(warnings)
		}
		w.expectIssued(company)
		w.expectRestarts(3)
	})
	t.Run("as a new node finds out", func(t *testing.T) {
		w := withIssuer(t)
		w.install(company, w.newCA(nil, 4000*day))
		w.Nodes = append(w.Nodes, Node{Name: "k-pool-3", Broker: true, Hosts: []string{"host-3"}})
		w.expectHold(wait.WaitingForIssuer, "k-pool-3", "restart to trust")
		if w.round(); w.settle().Hold != nil {
			t.Fatal("the new node still waits")
		}
		w.restart(3)
		w.expectNotice(w.finish().Warnings, "ClusterCaReplaced", forceRenew)
		w.expectRestarts(1)
		w.annotate(caCerts, forceRenew)
		w.expectIssued(company)
	})
	t.Run("with every answer", func(t *testing.T) {
		w := withIssuer(t)
		root := w.newCA(nil, 4000*day)
		w.annotate(caCerts, forceRenew)
		for _, request := range w.world.settle().Requests {
			w.install(company, w.newCA(root, 2000*day), root.cert)
			w.serve(request)
		}
		if step := w.finish(); len(step.Warnings) > 0 || w.made != 8 {
			t.Errorf("%d requests, and %v", w.made, step.Warnings)
		}
		w.expectRestarts(3)
	})
	t.Run("while a pod is down", func(t *testing.T) {
		w := withIssuer(t)
		old := w.ca()
		w.install(company, w.newCA(nil, 4000*day))
		w.annotate(caCerts, forceRenew)
		w.round()
		w.Nodes[2].Ready = false
		if w.finish(); !signedBy(w.chain(0)[0], old) {
			t.Error("the change went on")
		}
	})
}

func TestACertificateThatIsNotAsAskedIsNeverUsed(t *testing.T) {
	named := func(parts pkix.RDNSequence) func(*x509.Certificate) {
		return func(c *x509.Certificate) { c.RawSubject = must(asn1.Marshal(parts)) }
	}
	backwards := subject("k-kafka").ToRDNSequence()
	slices.Reverse(backwards)
	for why, tamper := range map[string]func(*x509.Certificate){
		`subject is "CN=k-kafka"`:              named(pkix.Name{CommonName: "k-kafka"}.ToRDNSequence()),
		`subject is "O=io.strimzi,CN=k-kafka"`: named(backwards),
		"another key":                          func(c *x509.Certificate) { c.PublicKey = must(newKey("", 0)).Public() },
		"lacks the names 10.0.0.1":             func(c *x509.Certificate) { c.IPAddresses = nil },
		"it is a CA":                           func(c *x509.Certificate) { c.IsCA = true },
		"digital signature":                    func(c *x509.Certificate) { c.KeyUsage = x509.KeyUsageKeyAgreement },
		"not valid for client auth":            func(c *x509.Certificate) { c.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth} },
		"not valid for server auth":            func(c *x509.Certificate) { c.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth} },
		"only from 2030-01-02":                 func(c *x509.Certificate) { c.NotBefore = c.NotBefore.Add(day) },
		"no later than the certificate in use": func(c *x509.Certificate) { c.NotAfter = c.NotBefore.Add(10 * time.Minute) },
		"did not come with it":                 nil,
	} {
		t.Run(why, func(t *testing.T) {
			w := withIssuer(t)
			w.annotate(caCerts, forceRenew)
			requests := w.world.settle().Requests
			w.serve(requests[0])
			w.tamper = tamper
			for _, request := range requests[1:] {
				if w.serve(request); tamper == nil {
					w.Answers[request.Name] = Answer{Certificate: w.Answers[request.Name].Certificate}
				}
			}
			w.expectNotice(w.finish().Warnings, wait.IssuerFailed, why, "k-pool-0, k-pool-1, k-pool-2.", "Nodes keep")
			w.expectRestarts(0)
			w.tamper = nil
			w.pass(time.Minute, time.Minute)
			w.expectIssued(company)
			w.expectRestarts(1)
		})
	}
}

func TestAnIssuerMayAddNamesAndHaveAFastClock(t *testing.T) {
	w := newIssuerWorld(t, strimzi.CertificateAuthority{}).choose(company)
	w.tamper = func(c *x509.Certificate) {
		c.DNSNames, c.NotBefore = append(c.DNSNames, "k-kafka"), c.NotBefore.Add(5*time.Second)
	}
	w.expectHold(wait.WaitingForIssuer)
	w.Now = w.Now.Add(5 * time.Second)
	if w.started().expectIssued(company); w.made != 4 {
		t.Errorf("%d requests", w.made)
	}
}

func TestADeniedRequestIsMadeAgainLessAndLessOften(t *testing.T) {
	w := withIssuer(t)
	w.deny, w.made = true, 0
	w.annotate(caCerts, forceRenew)
	w.finish()
	// At once, and after 1, 3, 7, 15, 31, 63 and 123 minutes.
	if w.pass(3*time.Hour, time.Minute); w.made != 8*4 {
		t.Errorf("%d requests in three hours", w.made)
	}
	w.Now = w.Now.Add(time.Hour)
	w.expectNotice(w.world.settle().Warnings, wait.IssuerFailed, "not by this policy", "being asked again")
	w.expectRestarts(0)
}

func TestBrokersReloadAnIssuersCertificates(t *testing.T) {
	t.Run("for a new name, which holds the pods back until then", func(t *testing.T) {
		w := withIssuer(t)
		w.Now, w.down = w.Now.Add(200*day), true
		w.Nodes[1].Hosts = append(w.Nodes[1].Hosts, "kafka.example.com")
		w.expectHold(wait.WaitingForIssuer, "k-pool-1:")
		w.down = false
		if step := w.settle(); len(step.Reloads) != 1 || !slices.Contains(w.chain(1)[0].DNSNames, "kafka.example.com") {
			t.Errorf("%d reloads, and the names %v", len(step.Reloads), w.chain(1)[0].DNSNames)
		}
		w.expectIssued(company)
		w.expectRestarts(0)
		// Its Raft client still has the first certificate.
		w.pass(140*day, 140*day)
		w.expectRestarts(1)
	})
	t.Run("for a clients CA that no handshake can tell from the last", func(t *testing.T) {
		w := withIssuer(t)
		w.down = true
		w.annotate(clientCert, forceRenew)
		if step := w.settle(); len(step.Reloads) > 0 || len(step.Requests) != 2 || must(LoadClientsCA(&w.State)).Loaded {
			t.Errorf("%d reloads and %d requests, or the CA counts as loaded", len(step.Reloads), len(step.Requests))
		}
		if w.down = false; len(w.settle().Reloads) != 2 {
			t.Error("the brokers do not reload")
		}
		w.expectIssued(company)
		w.expectRestarts(0)
	})
	t.Run("and need no issuer for one with another name", func(t *testing.T) {
		w := withIssuer(t)
		w.down = true
		w.annotate(clientKeys, forceReplace)
		if step := w.settle(); len(step.Reloads) != 2 || len(step.Requests) > 0 {
			t.Errorf("%d reloads and %d requests", len(step.Reloads), len(step.Requests))
		}
	})
}

func TestAnIssuerCertifiesRSAKeysBeforeTheSuitesThatNeedThem(t *testing.T) {
	w := withIssuer(t)
	w.Keys = Keys{Served: settings.RSA, Required: settings.RSA}
	w.expectHold(wait.Reconfiguring, "rsa")
	w.expectIssued(company)
	if w.expectRestarts(1); typeOf(w.chain(0)[0]) != settings.RSA || w.chain(0)[0].KeyUsage != usageOf(settings.RSA) {
		t.Error("the controller has no RSA key that can be used")
	}
}

func TestSecretsDeletedUnderAnIssuer(t *testing.T) {
	t.Run("each alone", func(t *testing.T) {
		w := withIssuer(t)
		for _, name := range w.SecretNames() {
			delete(w.Secrets, name)
			w.settle()
		}
		w.expectIssued(company)
		w.expectRestarts(1)
	})
	t.Run("with a running pod that gets no answer, and so cannot learn of the others' new CA", func(t *testing.T) {
		w := withIssuer(t)
		delete(w.Secrets, "k-pool-0")
		w.install(company, w.newCA(nil, 4000*day))
		w.annotate(caCerts, forceRenew)
		for _, request := range w.world.settle().Requests {
			if request.Secret != "k-pool-0" {
				w.serve(request)
			}
		}
		if w.world.finish(); signedBy(w.chain(1)[0], w.issuers[company].cert) {
			t.Error("the others have moved on without it")
		}
	})
	t.Run("with the issuer down, and then on another CA", func(t *testing.T) {
		w := withIssuer(t)
		w.down = true
		delete(w.Secrets, names.OperatorCerts("k"))
		delete(w.Secrets, "k-pool-0")
		if w.expectHold(wait.WaitingForIssuer, "for k-pool-0:"); len(w.settle().Restarts) > 0 {
			t.Error("a pod with no certificate to return on is restarted")
		}
		w.checkTrust() // Ballast has borrowed a certificate.
		w.install(company, w.newCA(nil, 4000*day))
		w.down = false
		w.round()
		if step := w.settle(); len(step.Restarts) != 1 || !signedBy(w.chain(0)[0], w.issuers[company].cert) {
			t.Fatalf("the node does not restart last, with the new CA's certificate: %+v", step.Restarts)
		}
		w.restart(0)
		w.annotate(caCerts, forceRenew)
		w.expectIssued(company)
	})
}

func TestPartiesAlwaysTrustEachOtherWhateverAnIssuerDoes(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 1))
			w := newIssuerWorld(t, strimzi.CertificateAuthority{})
			if seed%2 == 0 {
				w.choose(company)
			}
			w.started()
			w.Now = w.Now.Add(330 * day)
			for range 200 {
				w.happen(random)
				w.checkTrust()
			}
			w.WindowOpen, w.deny, w.down = true, false, false
			for i := range w.Nodes {
				w.Nodes[i].Ready = true
			}
			w.choose(company).finish()
			delete(w.Secrets[caKeys].Annotations, forceReplace)
			w.annotate(caCerts, forceRenew)
			w.expectIssued(company)
		})
	}
}

func (w *issuerWorld) happen(random *rand.Rand) {
	switch roll := random.IntN(100); {
	case roll < 70:
		w.world.happen(random)
	case roll < 85:
		for _, request := range w.world.settle().Requests {
			if random.IntN(4) > 0 {
				w.serve(request)
			}
		}
	case roll < 90:
		w.round()
	case roll < 93:
		w.install(company, w.newCA(nil, 4000*day))
	case roll < 95:
		w.deny, w.down = random.IntN(4) == 0, random.IntN(4) == 0
	case roll < 99:
		w.choose([]string{company, company, company, noIssuer, "Issuer/missing", "mistyped"}[random.IntN(6)])
	default:
		w.Issuer = IssuerOf(nil)
	}
}
