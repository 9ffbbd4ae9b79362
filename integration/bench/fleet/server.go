package fleet

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/services/api"
)

// server is an API server with Ballast's CRDs, three nodes, and the clusters' namespaces.
type server struct {
	client.WithWatch
	env *envtest.Environment
	dir string
}

func startServer(ctx context.Context, l *lab.Lab, dir string) (*server, error) {
	s := &server{dir: dir, env: &envtest.Environment{CRDDirectoryPaths: []string{filepath.Join(l.Source, "charts", "ballast", "files", "crds")}}}
	s.env.ControlPlane.GetAPIServer().Configure().
		Set("service-cluster-ip-range", "10.79.0.0/16").Set("shutdown-watch-termination-grace-period", "1s").
		// With no route out it cannot choose an address of its own, and nothing uses this one.
		Set("advertise-address", lab.Gateway).Set("endpoint-reconciler-type", "none")
	config, err := s.env.Start()
	if err != nil {
		return nil, err
	}
	config.QPS = -1
	if s.WithWatch, err = client.NewWithWatch(config, client.Options{Scheme: api.NewScheme()}); err != nil {
		return nil, err
	}
	err = errors.Join(os.WriteFile(s.path("kubeconfig"), s.env.KubeConfig, 0o600), s.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: lab.Namespace}}))
	for _, n := range lab.Nodes {
		err = errors.Join(err, s.Create(ctx, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: n.Name()}, Status: corev1.NodeStatus{
			Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
			Addresses:  []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: n.Address()}},
		}}))
	}
	return s, errors.Join(err, eachCluster(ctx, func(ctx context.Context, namespace string) error {
		return s.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}})
	}))
}

func (s *server) path(file string) string { return filepath.Join(s.dir, file) }

// eachCluster takes as many at once as the operator does.
func eachCluster(ctx context.Context, do func(ctx context.Context, namespace string) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(16)
	for i := range clusters {
		group.Go(func() error {
			if err := do(ctx, namespace(i)); err != nil {
				return fmt.Errorf("in %s: %w", namespace(i), err)
			}
			return nil
		})
	}
	return group.Wait()
}
