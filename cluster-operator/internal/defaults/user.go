package defaults

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
)

// LacksUser reports whether a revision demands a user other than root, and gives no number for it. The kubelet cannot
// tell that of the official image's user, which is a name. OpenShift adds a number of its own, and refuses any other.
func LacksUser(r *revision.Record) bool {
	pod := cmp.Or(r.Pod.Spec.SecurityContext, &corev1.PodSecurityContext{})
	container := cmp.Or(r.Pod.Spec.Containers[0].SecurityContext, &corev1.SecurityContext{})
	return ptr.Deref(cmp.Or(container.RunAsNonRoot, pod.RunAsNonRoot), false) && cmp.Or(container.RunAsUser, pod.RunAsUser) == nil
}

// WithUser adds, to the forms of a node that LacksUser, those with the official image's user: first if they are
// preferred, and else last. Either kind stays acceptable.
func WithUser(forms revision.Forms, preferred bool) revision.Forms {
	var numbered revision.Forms
	for _, form := range forms {
		next := clone(form)
		security := next.Pod.Spec.SecurityContext
		security.RunAsUser = new(render.KafkaUser)
		if security.FSGroup == nil {
			security.FSGroup, security.FSGroupChangePolicy = new(render.KafkaUser), cmp.Or(security.FSGroupChangePolicy, new(corev1.FSGroupChangeOnRootMismatch))
		}
		numbered = append(numbered, next)
	}
	if preferred {
		return slices.Concat(numbered, forms)
	}
	return slices.Concat(forms, numbered)
}
