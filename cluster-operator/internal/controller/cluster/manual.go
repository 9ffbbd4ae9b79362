package cluster

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

const (
	// annotationRolling lists, on a pod set, the UIDs of the pods that a manual roll has yet to be requested for.
	annotationRolling = "ballast.io/pods-to-roll"
	// resizePatience is how long a kubelet gets to grow a file system that is in use.
	resizePatience = 3 * time.Minute
)

// The reasons of the requests that last only as long as their cause does.
const (
	reasonPodAnnotated = "the pod has the annotation " + render.AnnotationManualRoll
	reasonWipe         = "the pod has the annotation " + render.AnnotationWipe
	reasonResize       = "a volume's file system grows only when it is mounted again"
)

func isTrue(value string) bool { return strings.EqualFold(strings.TrimSpace(value), "true") }

// requestForPods asks for the restarts that a pod's own annotations and volumes call for, and withdraws those that they
// no longer do. An annotation goes with its pod, so it cannot act twice.
func (p *pass) requestForPods(ctx context.Context) {
	for _, n := range p.cluster.Nodes() {
		pod := p.running[n.Name]
		if pod == nil || pod.DeletionTimestamp != nil {
			continue
		}
		for _, key := range []string{render.AnnotationManualRoll, render.AnnotationWipe} {
			p.checkSwitch("the pod "+pod.Name, pod.Annotations, key)
		}
		p.want(ctx, pod, isTrue(pod.Annotations[render.AnnotationManualRoll]), "",
			&rollerv1.RequestRollRequest{Cause: rollerv1.Cause_CAUSE_MANUAL, Reason: reasonPodAnnotated})
		p.want(ctx, pod, isTrue(pod.Annotations[render.AnnotationWipe]), "",
			&rollerv1.RequestRollRequest{Cause: rollerv1.Cause_CAUSE_MANUAL, Reason: reasonWipe, Action: rollerv1.Action_ACTION_WIPE})
		resize := p.stuckResize(pod)
		p.want(ctx, pod, resize != "", resize, &rollerv1.RequestRollRequest{Cause: rollerv1.Cause_CAUSE_STORAGE, Reason: reasonResize})
	}
}

func (p *pass) checkSwitch(object string, annotations map[string]string, key string) {
	if value, ok := annotations[key]; ok && !isTrue(value) && !strings.EqualFold(strings.TrimSpace(value), "false") {
		p.warn("InvalidAnnotation", fmt.Sprintf("%s has %s=%q, which does nothing: write true", object, key, value))
	}
}

func (p *pass) want(ctx context.Context, pod *corev1.Pod, wanted bool, key string, request *rollerv1.RequestRollRequest) {
	var open *roll.Request
	waiting := false
	for _, restart := range p.ledger.Restarts {
		i := slices.IndexFunc(restart.Requests, func(r roll.Request) bool { return r.Reason == request.GetReason() })
		if restart.UID == pod.UID && i >= 0 {
			open, waiting = &restart.Requests[i], restart.State.Waiting()
		}
	}
	switch {
	case wanted && open == nil:
		request.Pods = []*rollerv1.PodRef{ref(pod, key, "")}
		p.request(ctx, request)
	case !wanted && waiting:
		p.cancel(ctx, open.Roll)
	}
}

func (p *pass) cancel(ctx context.Context, id string) {
	ctx, cancel := context.WithTimeout(ctx, rollerTimeout)
	defer cancel()
	if _, err := p.roller.CancelRoll(ctx, &rollerv1.CancelRollRequest{Namespace: p.kafka.Namespace, Cluster: p.kafka.Name, Id: id}); err != nil {
		p.warn("RollNotCancelled", fmt.Sprintf("the roll %s is no longer wanted, but the roller has not withdrawn it: %v", id, err))
		p.recheckAfter(time.Second)
	}
}

// stuckResize returns a key for a file system of the pod's that has waited too long to grow, or "".
func (p *pass) stuckResize(pod *corev1.Pod) string {
	for _, volume := range pod.Spec.Volumes {
		if volume.PersistentVolumeClaim == nil || p.claims[volume.PersistentVolumeClaim.ClaimName] == nil {
			continue
		}
		claim := p.claims[volume.PersistentVolumeClaim.ClaimName]
		for _, condition := range claim.Status.Conditions {
			if condition.Type != corev1.PersistentVolumeClaimFileSystemResizePending || condition.Status != corev1.ConditionTrue {
				continue
			}
			wait := time.Until(condition.LastTransitionTime.Add(resizePatience))
			switch {
			case wait > 0:
				p.recheckAfter(wait)
			case !pod.CreationTimestamp.After(condition.LastTransitionTime.Time):
				return fmt.Sprintf("%s/%s", claim.UID, claim.Spec.Resources.Requests.Storage())
			case time.Since(pod.CreationTimestamp.Time) > resizePatience:
				p.warn("PvcResizingWarning", fmt.Sprintf("the file system of the claim %s has not grown, although its pod has restarted", claim.Name))
			}
		}
	}
	return ""
}

// requestForSets turns a pod set's annotation into a list of pod UIDs in one write, and only then asks the roller. A
// request for a UID can be repeated, so wherever the operator dies, each pod restarts once.
func (p *pass) requestForSets(ctx context.Context) error {
	for i := range p.sets {
		set := &p.sets[i]
		p.checkSwitch("the StrimziPodSet "+set.Name, set.Annotations, render.AnnotationManualRoll)
		if isTrue(set.Annotations[render.AnnotationManualRoll]) {
			if err := p.pinPods(ctx, set); err != nil {
				return err
			}
		}
		uids, pinned := set.Annotations[annotationRolling]
		if !pinned {
			continue
		}
		request := &rollerv1.RequestRollRequest{Cause: rollerv1.Cause_CAUSE_MANUAL, Reason: "the pod set had the annotation " + render.AnnotationManualRoll}
		pods, err := p.podsNow(ctx, set)
		if err != nil {
			return err
		}
		for _, pod := range pods {
			if slices.Contains(strings.Fields(uids), string(pod.UID)) {
				request.Pods = append(request.Pods, ref(pod, "", ""))
			}
		}
		if p.request(ctx, request) {
			if err := p.annotate(ctx, set, func(annotations map[string]string) { delete(annotations, annotationRolling) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// podsNow asks the API server for a set's pods that are not already on their way out.
func (p *pass) podsNow(ctx context.Context, set *podset.StrimziPodSet) ([]*corev1.Pod, error) {
	var list corev1.PodList
	if err := p.live.List(ctx, &list, client.InNamespace(set.Namespace), client.MatchingLabels(set.Spec.Selector.MatchLabels)); err != nil {
		return nil, err
	}
	var pods []*corev1.Pod
	for i := range list.Items {
		if pod := &list.Items[i]; pod.DeletionTimestamp == nil && metav1.IsControlledBy(pod, set) {
			pods = append(pods, pod)
		}
	}
	return pods, nil
}

func (p *pass) pinPods(ctx context.Context, set *podset.StrimziPodSet) error {
	pods, err := p.podsNow(ctx, set)
	if err != nil {
		return err
	}
	uids := make([]string, len(pods))
	for i, pod := range pods {
		uids[i] = string(pod.UID)
	}
	return p.annotate(ctx, set, func(annotations map[string]string) {
		delete(annotations, render.AnnotationManualRoll)
		annotations[annotationRolling] = strings.Join(uids, " ")
	})
}

func (p *pass) annotate(ctx context.Context, set *podset.StrimziPodSet, change func(map[string]string)) error {
	patch := client.MergeFromWithOptions(set.DeepCopy(), client.MergeFromWithOptimisticLock{})
	change(set.Annotations)
	return p.client.Patch(ctx, set, patch)
}
