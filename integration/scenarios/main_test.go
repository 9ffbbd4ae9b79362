//go:build lab

package scenarios

import (
	"context"
	"errors"
	"fmt"
	"os"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
)

// kube is the lab's API server. The tests run inside the lab's network, so pod and Service names resolve too.
var kube *cluster.Kube

// keep leaves the clusters in place, to be looked at. The shared one is then reused by the next run.
var keep = os.Getenv("KEEP") != ""

func TestMain(m *testing.M) {
	if err := runAll(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runAll(m *testing.M) (err error) {
	ctx := context.Background()
	if kube, err = cluster.Connect(); err != nil {
		return err
	}
	_, err = demo.Cluster(kube).Kafka(ctx)
	found := !apierrors.IsNotFound(err)

	if m.Run() != 0 {
		defer func() { err = errors.Join(err, errors.New("some scenarios failed")) }()
	}

	if !found && !keep {
		if err := demo.Cluster(kube).Delete(ctx); err != nil {
			return err
		}
	}
	// This also shows that no finalizer holds on to a namespace.
	return cluster.Eventually(ctx, func() error {
		var namespaces corev1.NamespaceList
		err := kube.List(ctx, &namespaces)
		for _, namespace := range namespaces.Items {
			if namespace.DeletionTimestamp != nil {
				return fmt.Errorf("namespace %s is not deleted: %+v", namespace.Name, namespace.Status.Conditions)
			}
		}
		return err
	})
}
