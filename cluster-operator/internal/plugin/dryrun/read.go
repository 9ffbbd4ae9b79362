// Package dryrun finds out what applying some files would do, by server dry runs that the operator answers.
package dryrun

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/cli-runtime/pkg/resource"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const kindKafka, kindPool = "Kafka", "KafkaNodePool"

// Read takes files as kubectl apply -f does. It returns Ballast's resources, and the names of the other objects.
func Read(files []string, recursive bool, namespace string, enforce bool) (resources []*unstructured.Unstructured, others []string, _ error) {
	infos, err := resource.NewLocalBuilder().Unstructured().ContinueOnError().
		FilenameParam(false, &resource.FilenameOptions{Filenames: files, Recursive: recursive}).Flatten().Do().Infos()
	if err != nil {
		return nil, nil, err
	}
	seen := map[string]bool{}
	for _, info := range infos {
		object := info.Object.(*unstructured.Unstructured)
		name := object.GetKind() + " " + object.GetName()
		switch {
		case object.GroupVersionKind().Group != strimzi.GroupVersion.Group || !slices.Contains([]string{kindKafka, kindPool, "KafkaTopic", "KafkaUser"}, object.GetKind()):
			others = append(others, name)
			continue
		case object.GetName() == "":
			return nil, nil, fmt.Errorf("%s: a %s has no metadata.name", info.Source, object.GetKind())
		case object.GetNamespace() == "":
			object.SetNamespace(namespace)
		case enforce && object.GetNamespace() != namespace:
			return nil, nil, fmt.Errorf("%s: %s is in namespace %s, and --namespace is %s", info.Source, name, object.GetNamespace(), namespace)
		}
		if seen[object.GetNamespace()+" "+name] {
			return nil, nil, fmt.Errorf("%s: %s is there twice", info.Source, name)
		}
		seen[object.GetNamespace()+" "+name], resources = true, append(resources, object)
	}
	return resources, others, nil
}
