package validate

import (
	"maps"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/quorum"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/policy"
	"github.com/ballast-kafka/ballast/services/window"
)

func (r *Report) annotations(kafka *strimzi.Kafka) {
	const path = "metadata.annotations"
	if _, err := policy.Parse(kafka.Annotations); err != nil {
		r.warn(reasonAnnotation, path, "%v", err)
	}
	if _, err := render.PDBMode(kafka); err != nil {
		r.warn(reasonAnnotation, path, "%v", err)
	}
	if _, err := layout.Evacuates(kafka.Annotations); err != nil {
		r.warn(reasonAnnotation, path, "%v", err)
	}
	if _, err := layout.AllowsStale(kafka.Annotations); err != nil {
		r.warn(reasonAnnotation, path, "%v", err)
	}
	if _, err := quorum.WantsDynamic(kafka.Annotations); err != nil {
		r.warn(reasonAnnotation, path, "%v", err)
	}
	if _, err := reassign.Rate(kafka.Annotations); err != nil {
		r.warn(reasonAnnotation, path, "%v", err)
	}
	if _, err := takeover.WishOf(kafka.Annotations); err != nil {
		r.warn(reasonAnnotation, path, "%v", err)
	}
	if _, err := teams.InForce(kafka, nil); err != nil {
		r.warn(reasonAnnotation, path, "%v", err)
	}
	if _, err := window.Parse(kafka.Spec.MaintenanceTimeWindows, kafka.Annotations[names.AnnotationTimeZone]); err != nil {
		r.warn("InvalidMaintenanceWindow", "spec.maintenanceTimeWindows", "no window opens until this is corrected: %v", err)
	}
	known := []string{
		names.AnnotationAllowDataLoss, names.AnnotationAvailability, names.AnnotationMaxParallel, render.AnnotationPDB,
		reassign.AnnotationThrottle, names.AnnotationRolls, layout.AnnotationScaleDown, names.AnnotationTimeZone,
		names.AnnotationStopped, names.AnnotationClusterID, versions.AnnotationAllowNewer, layout.AnnotationAllowStale, names.AnnotationRollsBeforePause, pki.AnnotationKeyAlgorithm,
		takeover.Annotation, accepted.AnnotationEnable, names.AnnotationLocalVolumes, names.AnnotationQuorum,
		names.AnnotationTeams, pki.AnnotationIssuer, names.AnnotationClientDNS,
	}
	for _, key := range slices.Sorted(maps.Keys(kafka.Annotations)) {
		switch {
		case key == render.AnnotationSidecars || key == render.AnnotationInitContainers:
			r.warn(reasonAnnotation, path, "%s does nothing here: put it in template.pod.metadata.annotations", key)
		case strings.HasPrefix(key, "ballast.io/") && !slices.Contains(known, key):
			r.warn(reasonAnnotation, path, "%s means nothing to Ballast, which knows %s", key, strings.Join(known, ", "))
		case key == "strimzi.io/internal-cluster-security", strings.HasPrefix(key, "strimzi.io/in-place-resizing"):
			r.warn(reasonAnnotation, path, "%s is not supported, and is ignored", key)
		case key == render.AnnotationManualRoll:
			r.warn(reasonAnnotation, path, "%s does nothing here: put it on a pod or a StrimziPodSet", key)
		}
	}
}
