package restarts

import (
	"context"
	"strings"
	"time"

	grpcstatus "google.golang.org/grpc/status"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

const (
	callTimeout = 3 * time.Second
	// maxReason is the roller's limit, in bytes.
	maxReason = 256
)

var (
	causes = map[roll.Cause]rollerv1.Cause{
		roll.CauseSpec: rollerv1.Cause_CAUSE_SPEC, roll.CauseCertificates: rollerv1.Cause_CAUSE_CERTIFICATES, roll.CauseManual: rollerv1.Cause_CAUSE_MANUAL,
		roll.CauseStorage: rollerv1.Cause_CAUSE_STORAGE, roll.CauseScale: rollerv1.Cause_CAUSE_SCALE,
	}
	actions = map[roll.Action]rollerv1.Action{
		roll.ActionRestart: rollerv1.Action_ACTION_RESTART, roll.ActionWipe: rollerv1.Action_ACTION_WIPE, roll.ActionReplaceVolumes: rollerv1.Action_ACTION_REPLACE_VOLUMES,
		roll.ActionRemove: rollerv1.Action_ACTION_REMOVE, roll.ActionJoin: rollerv1.Action_ACTION_JOIN, roll.ActionStop: rollerv1.Action_ACTION_STOP,
	}
)

// Roller is the way to the roller.
type Roller struct {
	Client rollerv1.RollerServiceClient
	// Requester is the operator's user name, by which it knows its own requests in a ledger.
	Requester string
}

// Send makes the changes. A failure is only a warning, so that the spec is still put into effect while the roller is
// away, and the next reconcile tries again. All calls share one deadline.
func Send(ctx context.Context, roller rollerv1.RollerServiceClient, ledger types.NamespacedName, changes Changes) (waits []wait.Wait) {
	target := roll.TargetOfLedger(ledger.Name)
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	for _, batch := range changes.Requests {
		first := batch[0]
		if _, err := roller.RequestRoll(ctx, &rollerv1.RequestRollRequest{
			Namespace: ledger.Namespace, Kind: target.Kind, Cluster: target.Name, Cause: causes[first.Cause], Action: actions[first.Action], Reason: first.Reason, Pods: refs(batch),
		}); err != nil {
			waits = append(waits, wait.Warn("RollNotRequested", "the roller has not accepted a restart (%s): %s", first.Reason, grpcstatus.Convert(err).Message()).After(time.Second))
		}
	}
	for _, withdrawal := range changes.Withdrawals {
		if _, err := roller.CancelRoll(ctx, &rollerv1.CancelRollRequest{
			Namespace: ledger.Namespace, Kind: target.Kind, Cluster: target.Name, Id: withdrawal.Roll, Pods: refs(withdrawal.Pods),
		}); err != nil {
			waits = append(waits, wait.Warn("RollNotCancelled", "the roll %s is no longer wanted, but the roller has not withdrawn it: %s", withdrawal.Roll, grpcstatus.Convert(err).Message()).After(time.Second))
		}
	}
	return waits
}

func refs(wants []Want) []*rollerv1.PodRef {
	pods := make([]*rollerv1.PodRef, len(wants))
	for i, want := range wants {
		detail := strings.ToValidUTF8(want.Detail[:min(len(want.Detail), maxReason)], "")
		pods[i] = &rollerv1.PodRef{Name: want.Pod, Uid: string(want.UID), Key: string(want.Key), Reason: detail, Pvcs: want.PVCs}
	}
	return pods
}
