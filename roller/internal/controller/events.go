package controller

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/ballast-kafka/ballast/roller/internal/executor"
	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

// The action and reasons of a restart's Event are Strimzi's, on which its users filter.
const (
	actionRestart = "StrimziInitiatedPodRestart"
	actionWait    = "Wait"
	actionFinish  = "Finish"
)

var restartReasons = map[roll.Cause]string{
	roll.CauseAPI:          "ManualRollingUpdate",
	roll.CauseManual:       "ManualRollingUpdate",
	roll.CauseSpec:         "PodHasOldRevision",
	roll.CauseCertificates: "KafkaCertificatesChanged",
	roll.CauseStorage:      "FileSystemResizeNeeded",
	roll.CauseScale:        "ScaleDown",
	roll.CauseEviction:     "PodEvicted",
}

// notice is one Event about a pod.
type notice struct {
	pod                        string
	uid                        types.UID
	kind, reason, action, note string
}

// change is a restart before and after a step.
type change struct{ before, after *roll.Restart }

func changes(result executor.Result) []change {
	var all []change
	for i := range result.Before.Restarts {
		before := &result.Before.Restarts[i]
		for after := range ledger.All(result.After) {
			if after.UID == before.UID {
				all = append(all, change{before, after})
				break
			}
		}
	}
	return all
}

// news is what a step did that a person should hear of. A restart is announced once its delete has succeeded.
func news(result executor.Result) []notice {
	var all []notice
	for _, c := range changes(result) {
		r := c.after
		add := func(kind, reason, action, format string, args ...any) {
			all = append(all, notice{r.Pod, r.UID, kind, reason, action, fmt.Sprintf(format, args...)})
		}
		switch {
		case slices.Contains(result.Deleted, r.UID):
			for _, cause := range ledger.Causes(r) {
				q := r.Requests[slices.IndexFunc(r.Requests, func(q roll.Request) bool { return q.Cause == cause })]
				add(corev1.EventTypeNormal, restartReasons[cause], actionRestart, "%s of %s, for %s", r.Action, r.Pod, describe(q))
			}
			if r.Warning != "" {
				add(corev1.EventTypeWarning, "UnsafeRestart", actionRestart, "%s: %s", r.Pod, r.Warning)
			}
		case r.State == c.before.State && r.Reason == c.before.Reason:
		case r.State == roll.Blocked && r.Reason != roll.ReasonTurn:
			add(corev1.EventTypeNormal, string(r.Reason), actionWait, "%s is blocked (wanted for %v): %s", r.Pod, ledger.Causes(r), r.Message)
		case r.State == roll.Parked || r.State == roll.Stuck:
			add(corev1.EventTypeWarning, string(r.Reason), actionWait, "%s is %s: %s", r.Pod, r.State, r.Message)
		case r.State == roll.Done && r.Reason == "":
			add(corev1.EventTypeNormal, "RestartFinished", actionFinish, "%s is done, %s after it was stopped",
				r.Pod, r.FinishedAt.Sub(r.StoppedAt.Time).Round(100*time.Millisecond))
		case r.State.Finished():
			add(corev1.EventTypeNormal, string(r.Reason), actionFinish, "%s: %s", r.Pod, r.Message)
		}
	}
	before, after := result.Before.Halt, result.After.Halt
	switch {
	case after != nil && (before == nil || before.Revision != after.Revision):
		all = append(all, notice{after.Pod, "", corev1.EventTypeWarning, "RolloutHalted", actionWait, after.Message})
	case after == nil && before != nil:
		all = append(all, notice{before.Pod, "", corev1.EventTypeNormal, "RolloutResumed", actionFinish, before.Pod + " no longer halts rollouts"})
	}
	return all
}

func describe(q roll.Request) string {
	text := string(q.Cause) + " asked by " + q.Requester
	if q.OnBehalfOf != "" {
		text += " for " + q.OnBehalfOf
	}
	if q.Reason != "" {
		text += ": " + q.Reason
	}
	return text
}

func (r *reconciler) announce(ctx context.Context, owner client.Object, n notice) {
	log.FromContext(ctx).Info(n.note, "pod", n.pod, "reason", n.reason)
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: owner.GetNamespace(), Name: n.pod, UID: n.uid}}
	r.events.Eventf(owner, pod, n.kind, n.reason, n.action, "%s", ledger.Clip(n.note))
}
