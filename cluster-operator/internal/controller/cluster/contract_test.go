//go:build apiserver

package cluster_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func TestARemovalThatIsNoLongerWantedIsWithdrawn(t *testing.T) {
	t.Parallel()
	s := running(t)
	s.annotate(get[strimzi.Kafka](s, "events"), layout.AnnotationSkipCheck, "true")
	s.apply("replicas: 2", "replicas: 1")
	s.eventually(s.queued, "Scale Remove "+broker1)
	s.apply()
	s.eventually(s.queued, "<>")
	s.eventually(func() string { return fmt.Sprint(len(s.set("broker").Spec.Pods)) }, "2")
}

func TestOnlyWhatIsNoLongerWantedIsWithdrawn(t *testing.T) {
	t.Parallel()
	s := running(t)
	user, err := roller.As("someone")
	s.must(err)
	_, err = user.RequestRoll(t.Context(), &rollerv1.RequestRollRequest{
		Namespace: s.namespace, Cluster: "events", Cause: rollerv1.Cause_CAUSE_CERTIFICATES, Reason: "theirs", Pods: []*rollerv1.PodRef{{Name: broker0}},
	})
	s.must(err)
	heap := func(role string) []string {
		return []string{"roles: [" + role + "]", "roles: [" + role + "]\n  jvmOptions: {-Xmx: 1g}"}
	}
	s.apply(slices.Concat(heap("broker"), heap("controller"))...)
	s.eventually(s.queued, "Spec Restart "+broker0, "Spec Restart events-controller-2")
	s.apply(heap("controller")...)
	s.eventually(func() string { return fmt.Sprint(strings.Contains(s.queued(), "Spec Restart events-broker")) }, "false")
	s.reconciled()
	s.eventually(s.queued, "Certificates Restart "+broker0, "Spec Restart events-controller-2")
}

func TestADeletedLedgerIsFilledAgain(t *testing.T) {
	t.Parallel()
	s := running(t)
	s.apply(inKafka("image: kafka:new")...)
	s.eventually(func() string { return fmt.Sprint(strings.Count(s.queued(), "Spec Restart")) }, "5")
	before, ledger := s.queued(), get[roll.KafkaRoll](s, "events")
	s.must(admin.Delete(t.Context(), ledger))
	s.eventually(func() string { return fmt.Sprint(get[roll.KafkaRoll](s, "events").UID != ledger.UID, s.queued()) }, "true", before)
}

func TestADeletedConfigMapAfterALiveChangeRestartsNothing(t *testing.T) {
	t.Parallel()
	s := running(t)
	s.apply("hours: 24", "hours: 48")
	s.eventually(func() string { return s.pod(broker0).Annotations[revision.AnnotationStartedWith] }, `{"log.retention.hours":"24"}`)
	s.remove(get[corev1.ConfigMap](s, broker0), false)
	s.eventually(func() string {
		return fmt.Sprint(revision.Load(get[corev1.ConfigMap](s, broker0), revision.Of(s.pod(broker0))) != nil)
	}, "true")
	s.expectNoRestart()
}
