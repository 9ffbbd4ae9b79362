//go:build apiserver

package cluster_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const examples = "../../../../examples/"

// exampleChecks hold what the manual says of an example's pods.
var exampleChecks = map[string]func(*corev1.Pod) bool{
	// kind, minikube and k3s have one small node, with no zone.
	"quickstart.yaml": func(pod *corev1.Pod) bool {
		return pod.Spec.Affinity == nil && len(pod.Spec.NodeSelector)+len(pod.Spec.TopologySpreadConstraints) == 0
	},
	// By default the autoscaler moves a pod of a controller that it does not know only with this annotation.
	"cluster-autoscaler.yaml": func(pod *corev1.Pod) bool {
		return metav1.GetControllerOf(pod).Kind == "StrimziPodSet" && pod.Annotations["cluster-autoscaler.kubernetes.io/safe-to-evict"] == "true"
	},
}

func TestEveryExampleIsAccepted(t *testing.T) {
	files, _ := filepath.Glob(examples + "*.yaml")
	index, err := os.ReadFile(examples + "README.md")
	if err != nil || len(files) == 0 {
		t.Fatalf("%d examples: %v", len(files), err)
	}
	for _, file := range files {
		name := filepath.Base(file)
		t.Run(name, func(t *testing.T) {
			if !strings.Contains(string(index), "("+name+")") {
				t.Error("examples/README.md does not list it")
			}
			s := newSite(t)
			manifest, err := os.ReadFile(file)
			s.must(err)
			s.must(s.tryApply(string(manifest)))
			if name == "oauth.yaml" { // The manual makes this.
				ca, _, err := cert.GenerateSelfSignedCertKey("kubernetes", nil, nil)
				s.must(err)
				s.must(admin.Create(t.Context(), &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: "kubernetes-ca"}, Data: map[string][]byte{"ca.crt": ca}}))
			}
			var kafkas strimzi.KafkaList
			s.must(admin.List(t.Context(), &kafkas, client.InNamespace(s.namespace)))
			for _, kafka := range kafkas.Items {
				pods := s.awaitPodsOf(&kafka)
				for _, pod := range pods {
					if check := exampleChecks[name]; check != nil && !check(&pod) {
						t.Errorf("%s is not as the manual says: %v", pod.Name, pod)
					}
				}
				conditions := func() string { return fmt.Sprint(get[strimzi.Kafka](s, kafka.Name).Status.Conditions) }
				s.eventually(conditions, "Creating")
				for _, condition := range get[strimzi.Kafka](s, kafka.Name).Status.Conditions {
					// The small examples have one node, and are rightly told that it is no quorum to rely on.
					if condition.Type == "Warning" && (len(pods) > 1 || condition.Reason != "KafkaKRaftControllerNodeCount") {
						t.Error(condition)
					}
				}
			}
		})
	}
}

// awaitPodsOf gives load balancers their addresses, until there are as many pods as the manifest asks for.
func (s site) awaitPodsOf(kafka *strimzi.Kafka) []corev1.Pod {
	here, want := client.InNamespace(s.namespace), 0
	var pools strimzi.KafkaNodePoolList
	s.must(admin.List(s.Context(), &pools, here))
	for _, pool := range pools.Items {
		want += int(pool.Spec.Replicas)
	}
	if ensemble := kafka.Spec.ZooKeeper; ensemble != nil {
		// Brokers wait for the ensemble, which never starts here.
		want = int(ensemble.Replicas)
	}
	var pods corev1.PodList
	s.eventually(func() string {
		var services corev1.ServiceList
		s.must(admin.List(s.Context(), &services, here))
		for _, service := range services.Items {
			if service.Spec.Type == corev1.ServiceTypeLoadBalancer && len(service.Status.LoadBalancer.Ingress) == 0 {
				s.setStatus(&service, `{"loadBalancer": {"ingress": [{"hostname": "`+service.Name+`.example.test"}]}}`)
			}
		}
		s.must(admin.List(s.Context(), &pods, here))
		return fmt.Sprintf("enough: %t; %v", len(pods.Items) >= max(want, 1), get[strimzi.Kafka](s, kafka.Name).Status.Conditions)
	}, "enough: true")
	return pods.Items
}
