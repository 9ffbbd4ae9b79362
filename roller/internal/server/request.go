package server

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/roller/internal/kafkagate"
	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

// Limits on what a request may hold. Text is stored once for each pod, so it is what bounds the ledger's size.
const (
	maxPods   = 400
	maxReason = 256
	maxName   = 253
	maxKey    = 128
	maxPVCs   = 4
)

func invalid(format string, args ...any) error {
	return status.Errorf(codes.InvalidArgument, format, args...)
}

func targetOf(request addressed) roll.Target {
	return roll.Target{Kind: cmp.Or(request.GetKind(), roll.KindKafka), Name: request.GetCluster()}
}

func validAddress(request addressed) error {
	named := targetOf(request)
	if named.Kind != roll.KindKafka && !named.HasWorkers() {
		return invalid("kind must be %s, %s, %s or empty, not %.64q", roll.KindKafka, roll.KindConnect, roll.KindMirrorMaker, named.Kind)
	}
	if len(validation.IsDNS1123Label(request.GetNamespace())) > 0 {
		return invalid("namespace must be the name of a namespace, not %.64q", request.GetNamespace())
	}
	if len(validation.IsDNS1123Subdomain(named.Name)) > 0 || roll.TargetOfLedger(named.Ledger()) != named {
		return invalid("cluster must be the name of a %s resource, not %.64q", named.Kind, named.Name)
	}
	return nil
}

func validID(id string) error {
	if id == "" {
		return invalid("id is required")
	}
	return nil
}

func within(field, text string, limit int) error {
	if len(text) > limit {
		return invalid("%s has %d bytes, and may have %d", field, len(text), limit)
	}
	return nil
}

// oneLine keeps a caller's text from starting a line or an escape sequence in someone else's terminal.
func oneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text))
}

func readAction(action rollerv1.Action) (roll.Action, error) {
	if action == rollerv1.Action_ACTION_UNSPECIFIED {
		return roll.ActionRestart, nil
	}
	return lookUp(actions, action, "action")
}

func lookUp[Word, Enum comparable](table map[Word]Enum, value Enum, field string) (Word, error) {
	for word, known := range table {
		if known == value {
			return word, nil
		}
	}
	var none Word
	return none, invalid("%s %v is not one that this roller knows", field, value)
}

// readRequest checks all that can be checked without looking at the cluster.
func readRequest(request *rollerv1.RequestRollRequest) (roll.Request, error) {
	asked := roll.Request{
		Cause: roll.CauseAPI, Force: request.GetForce(),
		Reason: oneLine(request.GetReason()), OnBehalfOf: oneLine(request.GetOnBehalfOf()),
	}
	var err error
	if asked.Action, err = readAction(request.GetAction()); err != nil {
		return asked, err
	}
	if request.GetCause() != rollerv1.Cause_CAUSE_UNSPECIFIED {
		if asked.Cause, err = lookUp(causes, request.GetCause(), "cause"); err != nil {
			return asked, err
		}
	}
	chosen := selection{pods: request.GetPods(), pool: request.GetPool(), all: request.GetAll()}
	switch {
	case chosen.ways() != 1:
		return asked, invalid("set exactly one of pods, pool and all")
	case asked.Action != roll.ActionRestart && len(chosen.pods) == 0:
		return asked, invalid("any action but a restart must name its pods")
	case asked.Cause == roll.CauseEviction && (asked.Action != roll.ActionRestart || asked.Force || len(chosen.pods) != 1):
		return asked, invalid("an eviction is the plain restart of one named pod")
	}
	for _, err := range []error{within("reason", asked.Reason, maxReason), within("on_behalf_of", asked.OnBehalfOf, maxName), chosen.valid(asked)} {
		if err != nil {
			return asked, err
		}
	}
	return asked, nil
}

func readUIDs(pods []*rollerv1.PodRef) ([]types.UID, error) {
	var uids []types.UID
	for i, ref := range pods {
		if ref.GetUid() == "" {
			return nil, invalid("pods[%d].uid is required", i)
		}
		uids = append(uids, types.UID(ref.GetUid()))
	}
	return uids, nil
}

var forcible = map[rollerv1.Action]roll.Action{rollerv1.Action_ACTION_WIPE: roll.ActionWipe, rollerv1.Action_ACTION_REMOVE: roll.ActionRemove}

// selection is the pods that a request is about.
type selection struct {
	pods           []*rollerv1.PodRef
	pool, kubeNode string
	all            bool
}

func (s selection) ways() int {
	return len(slices.DeleteFunc([]bool{len(s.pods) > 0, s.pool != "", s.kubeNode != "", s.all}, func(set bool) bool { return !set }))
}

func (s selection) valid(asked roll.Request) error {
	if len(s.pods) > maxPods {
		return invalid("pods has %d entries, and may have %d", len(s.pods), maxPods)
	}
	seen := map[string]bool{}
	for i, ref := range s.pods {
		field := fmt.Sprintf("pods[%d]", i)
		if len(validation.IsDNS1123Subdomain(ref.GetName())) > 0 {
			return invalid("%s.name must be the name of a pod, not %.64q", field, ref.GetName())
		}
		if seen[ref.GetName()] {
			return invalid("%s names %s a second time", field, ref.GetName())
		}
		seen[ref.GetName()] = true
		if forces := ref.GetForces(); forces != rollerv1.Action_ACTION_UNSPECIFIED && (forcible[forces] == "" || !asked.Force || asked.Action != roll.ActionRestart) {
			return invalid("%s.forces must be a wipe or a removal, in a forced restart", field)
		}
		if pvcs := len(ref.GetPvcs()); (pvcs > 0) != (asked.Action == roll.ActionReplaceVolumes) || pvcs > maxPVCs {
			return invalid("%s.pvcs must name 1 to %d PVCs for ACTION_REPLACE_VOLUMES, and none for any other action", field, maxPVCs)
		}
		for _, err := range []error{
			within(field+".uid", ref.GetUid(), maxKey), within(field+".key", ref.GetKey(), maxKey), within(field+".reason", ref.GetReason(), maxReason),
		} {
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// foreignPVC is the first of the names that is not that of one of the pod's PVCs, or "".
func foreignPVC(p *plan.Pod, pvcs []string) string {
	for _, name := range pvcs {
		if !slices.ContainsFunc(p.PVCs, func(pvc roll.Claim) bool { return pvc.Name == name }) {
			return cmp.Or(name, " ")
		}
	}
	return ""
}

// resolve pins the selection to the pods that exist now.
func (s selection) resolve(pods []plan.Pod, action roll.Action) ([]ledger.Pod, error) {
	var named []ledger.Pod
	for _, ref := range s.pods {
		pod := ledger.Pod{
			Name: ref.GetName(), UID: types.UID(ref.GetUid()), Gone: true, Key: ref.GetKey(), Reason: oneLine(ref.GetReason()), Forces: forcible[ref.GetForces()],
			PVCs: slices.Compact(slices.Sorted(slices.Values(ref.GetPvcs()))),
		}
		at := slices.IndexFunc(pods, func(p plan.Pod) bool {
			return p.Name == pod.Name && p.UID != "" && (pod.UID == "" || p.UID == pod.UID)
		})
		switch {
		case at < 0 && pod.UID == "":
			return nil, status.Errorf(codes.NotFound, "%v: %s", ledger.ErrGone, pod.Name)
		case at >= 0 && action == roll.ActionRemove && pods[at].Orphaned:
			return nil, status.Errorf(codes.FailedPrecondition, "the pod set of %s is missing, so nothing says that it is no longer wanted", pod.Name)
		case at >= 0 && action == roll.ActionRemove && pods[at].Wanted != "":
			return nil, status.Errorf(codes.FailedPrecondition, "%s is still in its pod set and would be recreated", pod.Name)
		case at >= 0 && action == roll.ActionJoin && (!pods[at].Is(kafkagate.Voter) || pods[at].Wanted == ""):
			return nil, status.Errorf(codes.FailedPrecondition, "%s is not a controller or ZooKeeper pod that its pod set lists", pod.Name)
		case at >= 0 && action == roll.ActionStop && !pods[at].Stopped:
			return nil, status.Errorf(codes.FailedPrecondition, "%s would be recreated: to stop its cluster, annotate the Kafka with %s=true", pod.Name, names.AnnotationStopped)
		case at >= 0 && foreignPVC(&pods[at], pod.PVCs) != "":
			return nil, status.Errorf(codes.NotFound, "%s keeps no data on a PVC %.64q", pod.Name, foreignPVC(&pods[at], pod.PVCs))
		case at >= 0:
			pod.UID, pod.Node, pod.Gone = pods[at].UID, pods[at].KubeNode.Name, false
		}
		named = append(named, pod)
	}
	for _, p := range pods {
		if p.UID != "" && (s.all || s.pool != "" && p.Pool == s.pool || s.kubeNode != "" && p.KubeNode.Name == s.kubeNode) {
			named = append(named, ledger.Pod{Name: p.Name, UID: p.UID, Node: p.KubeNode.Name})
		}
	}
	switch {
	case len(named) == 0 && s.pool != "":
		return nil, status.Errorf(codes.NotFound, "the cluster has no pod in a pool %.64q", s.pool)
	case len(named) == 0 && s.all:
		return nil, status.Error(codes.FailedPrecondition, "the cluster has no pods")
	}
	return named, nil
}
