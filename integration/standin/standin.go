// Package standin runs real Kafka in objects of Strimzi's shape, with no Strimzi.
package standin

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"text/template"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Name is the one that the cluster must have. Its one pool is Pool.
const Name, Pool = "events", "node"

// Create does what a user and Strimzi's operator would have done, and waits for the pods. Ballast must have besideStrimzi.
func Create(ctx context.Context, c *cluster.Cluster) error {
	own, err := manifest(c, nil)
	if err != nil {
		return err
	}
	if err := c.Apply(ctx, own); err != nil {
		return err
	}
	var pool strimzi.KafkaNodePool
	kafka, err := c.Kafka(ctx)
	if err := errors.Join(err, c.Kube.Get(ctx, c.Key(Pool), &pool), createSecrets(ctx, c)); err != nil {
		return err
	}
	made, err := manifest(c, map[string]string{
		"Namespace": c.Namespace, "KafkaUID": string(kafka.UID), "PoolUID": string(pool.UID), "KafkaImage": "docker.io/apache/kafka", "IdleImage": lab.PauseImage,
	})
	if err != nil {
		return err
	}
	if _, err := cluster.Kubectl(ctx, made, "create", "-n", c.Namespace, "--field-manager", "strimzi-kafka-operator", "-f", "-"); err != nil {
		return err
	}
	if err := createPods(ctx, c); err != nil {
		return err
	}
	return changeLive(ctx, c)
}

// changeLive gives the brokers the one setting of the spec that their files lack.
func changeLive(ctx context.Context, c *cluster.Cluster) error {
	tool, err := lab.KafkaTool(ctx, "4.4.0", "ConfigCommand", "--bootstrap-server", c.Bootstrap(9092),
		"--alter", "--entity-type", "brokers", "--entity-default", "--add-config", "log.retention.ms=172800000")
	if err != nil {
		return err
	}
	if out, err := tool.CombinedOutput(); err != nil {
		return fmt.Errorf("changing a setting: %w\n%s", err, out)
	}
	return nil
}

func manifest(c *cluster.Cluster, input map[string]string) (string, error) {
	parsed, err := template.ParseFiles(filepath.Join(c.Kube.Lab.Source, "cluster-operator", "internal", "fixture", "manifests", "strimzi.tmpl"))
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = parsed.Execute(&text, input)
	return text.String(), err
}

func createPods(ctx context.Context, c *cluster.Cluster) error {
	var set podset.StrimziPodSet
	if err := c.Kube.Get(ctx, c.Key(Name+"-"+Pool), &set); err != nil {
		return err
	}
	for _, pod := range set.Spec.Pods {
		pod.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(&set, podset.GroupVersion.WithKind("StrimziPodSet"))}
		if err := c.Kube.Create(ctx, &pod); err != nil {
			return err
		}
	}
	_, err := cluster.Kubectl(ctx, "", "wait", "-n", c.Namespace, "pods", "--all", "--for=condition=Ready", "--timeout", cluster.Patience.String())
	return err
}
