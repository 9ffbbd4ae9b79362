package pki

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

var supplied = strimzi.CertificateAuthority{GenerateCertificateAuthority: new(false)}

// The operator dies after each single write, so every step is planned afresh from a half-done one.
func TestAKeyReplacementSurvivesACrashAtEveryWrite(t *testing.T) {
	for name, policy := range map[string]strimzi.CertificateAuthority{"generated": {}, "supplied": supplied} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, policy)
			if w.ClusterCA.Supplied {
				w.supply(400 * day)
			}
			old := w.started().ca()
			if w.annotate(caKeys, forceReplace); w.ClusterCA.Supplied {
				w.supply(400 * day)
			}
			for step := must(Next(&w.State)); len(step.Writes)+len(step.Restarts) > 0; step = must(Next(&w.State)) {
				if len(step.Writes) > 0 {
					w.apply(step.Writes[0])
				} else {
					w.restart(w.index(step.Restarts[0].Node.Name))
				}
				w.checkTrust()
			}
			w.checkConverged()
			w.expectRestarts(3)
			if w.ca().Equal(old) || !w.ClusterCA.Supplied && w.Secrets[caKeys].Annotations[keyGeneration] != "1" {
				t.Errorf("the key was not replaced exactly once: %v", w.Secrets[caKeys].Annotations)
			}
		})
	}
}

func TestEveryPairOfPartiesAlwaysTrustsEachOther(t *testing.T) {
	policies := []strimzi.CertificateAuthority{{}, {CertificateExpirationPolicy: "replace-key"}, supplied}
	for seed := range uint64(30) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			w := newWorld(t, policies[seed%3])
			if w.ClusterCA.Supplied {
				w.supply(4000 * day)
			}
			w.started()
			// Renewal falls due in the course of the history, which is too short for anything to expire.
			w.Now = w.Now.Add(330 * day)
			for range 120 {
				w.happen(random)
				w.checkTrust()
			}
			w.WindowOpen = true
			for i := range w.Nodes {
				w.Nodes[i].Ready = true
			}
			w.finish()
			w.checkConverged()
			if !w.ClusterCA.Supplied && (forced(w.Secrets[caKeys], forceReplace) || forced(w.Secrets[caCerts], forceRenew)) {
				t.Error("a request was left unserved")
			}
		})
	}
}

func (w *world) happen(random *rand.Rand) {
	node := random.IntN(len(w.Nodes))
	switch roll := random.IntN(100); {
	case roll < 55: // The operator gets through some of a step. Pods may be replaced between its look and its writes.
		writes := must(Next(&w.State)).Writes
		for _, write := range writes[:random.IntN(len(writes)+1)] {
			if random.IntN(10) == 0 {
				w.restart(random.IntN(len(w.Nodes)))
			}
			w.apply(write)
			w.checkTrust()
		}
	case roll < 75:
		if restarts := must(Next(&w.State)).Restarts; len(restarts) > 0 {
			w.restart(w.index(restarts[random.IntN(len(restarts))].Node.Name))
		}
	case roll < 79:
		w.restart(node)
	case roll < 82:
		w.Nodes[node].Ready = !w.Nodes[node].Ready
	case roll < 85:
		w.Nodes[node].Hosts = []string{fmt.Sprint("moved-", roll, "-", w.pods)}
	case roll < 88:
		w.WindowOpen = !w.WindowOpen
	case roll < 92 && w.Now.YearDay() < 358:
		w.Now = w.Now.Add(3 * day)
	case roll < 94:
		w.annotate(clientKeys, forceReplace)
	case roll < 97 && w.ClusterCA.Supplied:
		w.supply(4000 * day)
	case roll < 97:
		w.annotate(caKeys, forceReplace)
	case !w.ClusterCA.Supplied:
		w.annotate(caCerts, forceRenew)
	}
}
