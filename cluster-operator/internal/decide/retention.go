package decide

import (
	"crypto/sha256"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/topics"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// announceDeletions has an Event for each setting that goes into effect and makes Kafka delete records.
func announceDeletions(o *observed.Cluster, last *accepted.Spec, p progress, now time.Time) (writes []Write) {
	var config map[string]string
	switch {
	case last == nil || p.plan == nil && p.tasks.Settings == nil:
		return nil
	case p.plan != nil:
		config = settings.Kafka(p.plan.Cluster.Kafka.Spec.Kafka.Config)
	default:
		config = p.tasks.Settings.Config
	}
	for _, note := range topics.BrokerDeletions(settings.Kafka(last.Kafka.Kafka.Config), config) {
		writes = append(writes, warningEvent(o.Kafka, "RecordsWillBeDeleted", "AlterConfig", note, now))
	}
	return writes
}

// warningEvent has the same name for as long as the Kafka's spec and the note stay, so that there is one.
func warningEvent(k *strimzi.Kafka, reason, action, note string, now time.Time) Write {
	const controller = "ballast.io/cluster-operator"
	name := fmt.Sprintf("%s-%.8x", k.Name, sha256.Sum256(fmt.Append(nil, k.UID, k.Generation, note)))
	return Write{Op: Create, Warning: reason, Object: &eventsv1.Event{
		ObjectMeta: metav1.ObjectMeta{Namespace: k.Namespace, Name: name},
		Regarding:  corev1.ObjectReference{APIVersion: strimzi.GroupVersion.String(), Kind: "Kafka", Namespace: k.Namespace, Name: k.Name, UID: k.UID},
		EventTime:  metav1.NewMicroTime(now), ReportingController: controller, ReportingInstance: controller,
		Type: corev1.EventTypeWarning, Reason: reason, Action: action, Note: fmt.Sprintf("%.1000s", note),
	}}
}
