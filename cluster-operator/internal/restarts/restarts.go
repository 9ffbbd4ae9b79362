// Package restarts is the operator's one contract with the roller. The operator lists what it wants; what the ledger
// lacks is requested, and what the operator asked for and no longer wants is withdrawn.
package restarts

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

// Key tells apart the requests of one cause and action for a pod. The roller blocks a request whose key has survived
// the pod's last restart, so a key names what the restart should cure.
type Key string

// NoKey is for a request of which a pod has only one kind.
const NoKey Key = ""

// RevisionKey is that of a new revision.
func RevisionKey(revision string) Key { return Key(revision) }

// CertificatesKey is that of the certificates with this fingerprint.
func CertificatesKey(fingerprint string) Key { return Key(fingerprint) }

// ResizeKey is that of a PVC whose file system is to grow.
func ResizeKey(pvc *corev1.PersistentVolumeClaim) Key {
	return Key(fmt.Sprintf("%s/%s", pvc.UID, pvc.Spec.Resources.Requests.Storage()))
}

// LostKey is that of a PVC whose volume is no more.
func LostKey(pvc *corev1.PersistentVolumeClaim) Key { return Key(names.KeyLost + pvc.UID) }

// AnnotationKey is that of a pod's own annotation.
func AnnotationKey(pod types.UID) Key { return Key("annotation/" + pod) }

// ID is what makes two requests the same.
type ID struct {
	UID    types.UID
	Cause  roll.Cause
	Action roll.Action
	Key    Key
}

// handedOver reports whether a request is that of a pod set's annotation. It is asked for once, and is then the user's to cancel.
func (id ID) handedOver() bool {
	return id.Cause == roll.CauseManual && id.Action == roll.ActionRestart && id.Key == NoKey
}

// Want is one thing that the operator wants done to a pod.
type Want struct {
	ID
	Pod string
	// PVCs are those of a ReplaceVolumes.
	PVCs []string
	// Reason is for people, and Detail replaces it for this pod. Neither is ever compared.
	Reason, Detail string
}

func idOf(restart *roll.Restart, request *roll.Request) ID {
	return ID{restart.UID, request.Cause, request.Action, Key(request.Key)}
}

// Open lists the unfinished requests in a ledger, whoever made them.
func Open(ledger *roll.Ledger) map[ID]bool {
	open := map[ID]bool{}
	for i := range ledger.Restarts {
		for _, request := range ledger.Restarts[i].Requests {
			open[idOf(&ledger.Restarts[i], &request)] = true
		}
	}
	return open
}

// Withdrawal takes some pods out of a roll.
type Withdrawal struct {
	Roll string
	Pods []Want
}

// Changes make a ledger agree with what is wanted. Requests go first, so that a newer revision supersedes an older one.
type Changes struct {
	// Requests are batches of one cause, action and reason, each of which makes one roll.
	Requests    [][]Want
	Withdrawals []Withdrawal
}

// maxPods is below the roller's limit for one request.
const maxPods = 200

// Compare returns the changes. Requester is the operator's own user name: others' requests are never withdrawn. Nor are
// those of an undecided cause, for which the operator cannot tell at the moment what it wants.
func Compare(wanted []Want, ledger *roll.Ledger, requester string, undecided ...roll.Cause) Changes {
	var changes Changes
	open, stillWanted := Open(ledger), map[ID]bool{}
	for _, want := range wanted {
		if !open[want.ID] && !stillWanted[want.ID] {
			changes.request(want)
		}
		stillWanted[want.ID] = true
	}
	for i := range ledger.Restarts {
		restart := &ledger.Restarts[i]
		for _, request := range restart.Requests {
			id := idOf(restart, &request)
			ours := request.Requester == requester && !id.handedOver()
			if ours && restart.State.Waiting() && !stillWanted[id] && !slices.Contains(undecided, id.Cause) {
				changes.withdraw(request.Roll, Want{ID: id, Pod: restart.Pod})
			}
		}
	}
	return changes
}

func (c *Changes) request(want Want) {
	for i, batch := range c.Requests {
		// A change of voters is a roll of its own, as the roller may refuse one and accept the next.
		if first := batch[0]; first.Cause == want.Cause && first.Reason == want.Reason && len(batch) < maxPods &&
			first.Action == want.Action && (want.Action == roll.ActionRestart || want.Action == roll.ActionStop) {
			c.Requests[i] = append(batch, want)
			return
		}
	}
	c.Requests = append(c.Requests, []Want{want})
}

func (c *Changes) withdraw(id string, want Want) {
	i := slices.IndexFunc(c.Withdrawals, func(w Withdrawal) bool { return w.Roll == id })
	if i < 0 {
		i, c.Withdrawals = len(c.Withdrawals), append(c.Withdrawals, Withdrawal{Roll: id})
	}
	c.Withdrawals[i].Pods = append(c.Withdrawals[i].Pods, want)
}
