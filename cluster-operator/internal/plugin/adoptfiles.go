package plugin

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugin/dryrun"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/preflight"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// adoptFiles needs no Kubernetes, and no kubeconfig.
func (s *session) adoptFiles(files []string, recursive bool) error {
	namespace := "default"
	if *s.kubeconfig.Namespace != "" {
		namespace = *s.kubeconfig.Namespace
	}
	resources, _, err := dryrun.Read(files, recursive, namespace, false)
	if err != nil {
		return err
	}
	kafkas, kafkasErr := decode[strimzi.Kafka](resources, "Kafka")
	pools, poolsErr := decode[strimzi.KafkaNodePool](resources, "KafkaNodePool")
	topics, topicsErr := decode[strimzi.KafkaTopic](resources, "KafkaTopic")
	users, usersErr := decode[strimzi.KafkaUser](resources, "KafkaUser")
	if err := errors.Join(kafkasErr, poolsErr, topicsErr, usersErr); err != nil {
		return err
	}
	if len(kafkas) == 0 {
		return errors.New("the files have no Kafka")
	}
	var reports []preflight.Report
	blocked := 0
	for _, k := range kafkas {
		var own []strimzi.KafkaNodePool
		for _, pool := range within(pools, k.Namespace, k.Name) {
			own = append(own, *pool)
		}
		topicNamespace, userNamespace := watchedNamespaces(k)
		report := preflight.Manifests(k, own, within(topics, topicNamespace, k.Name), within(users, userNamespace, k.Name))
		if reports = append(reports, report); len(report.Blockers) > 0 {
			blocked++
		}
	}
	if err := s.printReports(map[string][]preflight.Report{"clusters": reports}, reports...); err != nil {
		return err
	}
	if blocked > 0 {
		return exitf(exitBlocked, "%d of %d clusters cannot be taken over as they are written", blocked, len(reports))
	}
	fmt.Fprintln(s.stderr, "The files have nothing that blocks. What runs is checked by kubectl ballast adopt CLUSTER.")
	return nil
}

func watchedNamespaces(k *strimzi.Kafka) (topics, users string) {
	topics, users = k.Namespace, k.Namespace
	if operator := k.Spec.EntityOperator; operator != nil && operator.TopicOperator != nil {
		topics = cmp.Or(operator.TopicOperator.WatchedNamespace, topics)
	}
	if operator := k.Spec.EntityOperator; operator != nil && operator.UserOperator != nil {
		users = cmp.Or(operator.UserOperator.WatchedNamespace, users)
	}
	return topics, users
}

func decode[T any](resources []*unstructured.Unstructured, kind string) (all []*T, _ error) {
	for _, resource := range resources {
		if resource.GetKind() != kind {
			continue
		}
		typed := new(T)
		text, err := json.Marshal(resource)
		if err == nil {
			err = json.Unmarshal(text, typed)
		}
		if err != nil {
			return nil, fmt.Errorf("reading %s %s: %w", kind, resource.GetName(), err)
		}
		all = append(all, typed)
	}
	return all, nil
}

func within[T metav1.Object](resources []T, namespace, cluster string) []T {
	return slices.DeleteFunc(slices.Clone(resources), func(r T) bool { return r.GetNamespace() != namespace || r.GetLabels()[names.LabelCluster] != cluster })
}
