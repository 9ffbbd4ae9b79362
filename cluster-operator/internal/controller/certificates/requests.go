package certificates

import (
	"context"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/certmanager"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// Requests are polled, since a watch needs the CRD to exist: often while one is young, as most are answered at once.
const (
	pollYoung, pollOld = time.Second, 10 * time.Second
	youngFor           = 30 * time.Second
)

// requestTask is all of a cluster's CertificateRequests that should exist.
type requestTask struct {
	Cluster types.NamespacedName
	Wanted  []*unstructured.Unstructured
}

// newRequests returns the job that keeps them. It is a job because each write passes cert-manager's webhook, which may hang.
func newRequests(applier apply.Applier, host background.Host) *background.Job[requestTask, map[string]pki.Answer] {
	// It does not talk to Kafka, for which there may be no certificate yet.
	host.Dialer = func(context.Context, types.NamespacedName) (*kafka.Dialer, error) { return nil, nil }
	return background.New(host, func(ctx context.Context, _ background.Cluster, task requestTask, _ map[string]pki.Answer) (map[string]pki.Answer, time.Duration, error) {
		answers, pause := keepRequests(ctx, applier, task)
		return answers, pause, nil
	})
}

func requestLabels(cluster string) map[string]string {
	return map[string]string{names.LabelCluster: cluster, names.LabelManagedBy: names.ManagedBy}
}

// keepRequests creates those that are missing, deletes those that have served, and reads the others. What goes wrong is
// the answer to the requests that it concerns.
func keepRequests(ctx context.Context, applier apply.Applier, task requestTask) (answers map[string]pki.Answer, pause time.Duration) {
	answers = map[string]pki.Answer{}
	if len(task.Wanted) > 0 {
		pause = pollOld
	}
	existing := certmanager.NewList()
	if err := applier.Live.List(ctx, existing, client.InNamespace(task.Cluster.Namespace), client.MatchingLabels(requestLabels(task.Cluster.Name))); err != nil {
		answer := certmanager.NotInstalled
		if !meta.IsNoMatchError(err) && !apierrors.IsNotFound(err) {
			answer, pause = pki.Answer{Message: "it cannot be read: " + kafka.Describe(err)}, pollOld
		}
		for _, wanted := range task.Wanted {
			answers[wanted.GetName()] = answer
		}
		return answers, pause
	}
	for i := range existing.Items {
		object := &existing.Items[i]
		if slices.ContainsFunc(task.Wanted, func(wanted *unstructured.Unstructured) bool { return wanted.GetName() == object.GetName() }) {
			if answers[object.GetName()] = certmanager.AnswerOf(object); time.Since(object.GetCreationTimestamp().Time) < youngFor {
				pause = pollYoung
			}
		} else if ownedBySecret(object) && client.IgnoreNotFound(applier.Client.Delete(ctx, object)) != nil && pause == 0 {
			pause = pollOld
		}
	}
	for _, wanted := range task.Wanted {
		if _, exists := answers[wanted.GetName()]; exists {
			continue
		}
		if err := applier.Client.Create(ctx, wanted.DeepCopy()); err != nil {
			answers[wanted.GetName()] = pki.Answer{Message: "it cannot be created: " + kafka.Describe(err)}
		} else {
			pause = pollYoung
		}
	}
	return answers, pause
}

// ownedBySecret tells Ballast's requests from those of a Certificate that has the same labels, as one for an Ingress does.
func ownedBySecret(object *unstructured.Unstructured) bool {
	return slices.ContainsFunc(object.GetOwnerReferences(), func(owner metav1.OwnerReference) bool { return owner.Kind == "Secret" })
}

// answers are what the job has last seen.
func (k *Keeper) answers(kafka *strimzi.Kafka) map[string]pki.Answer {
	if latest := k.requests.Latest(client.ObjectKeyFromObject(kafka)); latest != nil {
		return latest.Answer
	}
	return nil
}

// request gives the job its task. A cluster that has had no issuer since the operator started has none.
func (k *Keeper) request(kafka *strimzi.Kafka, read *snapshot, step pki.Step) {
	task := &requestTask{Cluster: client.ObjectKeyFromObject(kafka)}
	if _, before := k.requesting.Load(task.Cluster); !before && !step.UsesIssuer {
		return
	}
	k.requesting.Store(task.Cluster, true)
	for _, request := range step.Requests {
		// A request is of no use without the key in its Secret, so it goes with that, and so with the node or the Kafka.
		owner := metav1.OwnerReference{APIVersion: "v1", Kind: "Secret", Name: request.Secret, UID: read.secrets[request.Secret].UID}
		task.Wanted = append(task.Wanted, certmanager.Object(request, kafka.Namespace, requestLabels(kafka.Name), owner))
	}
	k.requests.Set(task.Cluster, task, background.Targets{})
}

func (k *Keeper) stopRequesting(kafka client.ObjectKey) {
	k.requesting.Delete(kafka)
	k.requests.Set(kafka, nil, background.Targets{})
}
