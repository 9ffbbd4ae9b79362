package bench

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/images"
	"github.com/ballast-kafka/ballast/integration/lab"
)

// addStrangers adds 5,000 Secrets and 5,000 pods that no scheduler takes, and has the services start among them.
func (b *bench) addStrangers(ctx context.Context) (Table, error) {
	const namespace = "strangers"
	if err := b.Kube.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}); err != nil {
		return nil, err
	}
	if err := cluster.Eventually(ctx, func() error {
		_, err := cluster.Kubectl(ctx, "", "get", "serviceaccount/default", "-n", namespace)
		return err
	}); err != nil {
		return nil, err
	}
	err := inParallel(ctx, 5000, func(ctx context.Context, i int) error {
		meta := metav1.ObjectMeta{Namespace: namespace, Name: fmt.Sprint("stranger-", i)}
		return errors.Join(
			b.Kube.Create(ctx, &corev1.Secret{ObjectMeta: meta, Data: map[string][]byte{"key": make([]byte, 2048)}}),
			b.Kube.Create(ctx, &corev1.Pod{ObjectMeta: meta, Spec: corev1.PodSpec{SchedulerName: "none", Containers: []corev1.Container{{Name: "app", Image: "app"}}}}))
	})
	if err != nil {
		return nil, err
	}
	return nil, b.restartServices(ctx)
}

func (b *bench) restartServices(ctx context.Context) error {
	_, err := cluster.Kubectl(ctx, "", "delete", "pods", "--all", "-n", lab.Namespace)
	return errors.Join(err, b.Kube.Lab.AwaitBallast(ctx))
}

// memory gives each service's higher replica.
func (b *bench) memory(context.Context) (table Table, _ error) {
	for _, service := range images.Services {
		peaks, err := b.peaks(service.Name)
		if err != nil {
			return nil, err
		}
		table = append(table, worst("Peak RSS of "+service.Name+", one cluster with its features", "MiB", 64, peaks...))
	}
	return table, nil
}

// peaks has one for each replica of a service.
func (b *bench) peaks(service string) (peaks []float64, _ error) {
	for _, process := range b.Kube.Lab.Processes("/" + service) {
		peak, err := lab.PeakMiB(process)
		if err != nil {
			return nil, err
		}
		peaks = append(peaks, peak)
	}
	if len(peaks) == 0 {
		return nil, fmt.Errorf("no %s is running", service)
	}
	return peaks, nil
}
