// Package tunnel reaches the roller, or a pod, from outside the cluster with nothing but a kubeconfig.
package tunnel

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/keepalive"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	certutil "k8s.io/client-go/util/cert"

	"github.com/ballast-kafka/ballast/services/names"
)

// usualNamespace is looked at first, which needs no right outside it.
const usualNamespace = "ballast-system"

// tokenLife is the shortest that the API server grants.
const tokenLife = 10 * time.Minute

// Dial connects to the roller in namespace, or wherever it is found if that is empty. It calls as a service account,
// given as NAMESPACE/NAME or as a name in the roller's namespace. A lost connection is made again, to any ready replica.
func Dial(ctx context.Context, config *rest.Config, namespace, account string) (*grpc.ClientConn, error) {
	core, err := corev1client.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	published, err := findCA(ctx, core, namespace)
	if err != nil {
		return nil, err
	}
	namespace = published.Namespace
	roots, err := certutil.NewPoolFromBytes([]byte(published.Data[names.RollerCAKey]))
	if err != nil {
		return nil, fmt.Errorf("the roller in namespace %s has published no CA; are its pods running?", namespace)
	}
	caller := &token{core: core, namespace: namespace, name: account}
	if accountNamespace, name, ok := strings.Cut(account, "/"); ok {
		caller.namespace, caller.name = accountNamespace, name
	}
	// gRPC would report these two failures too, but wrapped beyond recognition.
	if _, err := caller.GetRequestMetadata(ctx); err != nil {
		return nil, err
	}
	forward := forwarder{config: config, core: core, namespace: namespace}
	if _, err := forward.readyPod(ctx); err != nil {
		return nil, err
	}
	return grpc.NewClient("passthrough:///"+names.RollerHost(namespace),
		grpc.WithContextDialer(forward.dialRoller),
		grpc.WithTransportCredentials(credentials.NewClientTLSFromCert(roots, "")),
		grpc.WithPerRPCCredentials(caller),
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: 200 * time.Millisecond, Multiplier: 1.6, MaxDelay: 2 * time.Second},
			MinConnectTimeout: 20 * time.Second,
		}),
		// A watch can be silent for hours, and proxies on the way drop idle connections.
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 30 * time.Second, Timeout: 15 * time.Second}),
	)
}

func findCA(ctx context.Context, core corev1client.CoreV1Interface, namespace string) (*corev1.ConfigMap, error) {
	search := namespace == ""
	if search {
		namespace = usualNamespace
	}
	published, err := core.ConfigMaps(namespace).Get(ctx, names.RollerCAConfigMap, metav1.GetOptions{})
	if err == nil {
		return published, nil
	}
	if !apierrors.IsNotFound(err) && !apierrors.IsForbidden(err) {
		return nil, fmt.Errorf("looking for Ballast: %w", err)
	}
	if search {
		all, listErr := core.ConfigMaps("").List(ctx, metav1.ListOptions{FieldSelector: "metadata.name=" + names.RollerCAConfigMap})
		if listErr == nil && len(all.Items) == 1 {
			return &all.Items[0], nil
		}
	}
	return nil, fmt.Errorf("cannot find Ballast in namespace %s (say where it is with --ballast-namespace): %w", namespace, err)
}

// token stands in for the user, because only a service account can get a token with the roller's audience.
type token struct {
	core            corev1client.CoreV1Interface
	namespace, name string

	mu      sync.Mutex
	value   string
	renewAt time.Time
}

func (*token) RequireTransportSecurity() bool { return true }

func (t *token) GetRequestMetadata(ctx context.Context, _ ...string) (map[string]string, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if now := time.Now(); now.After(t.renewAt) {
		issued, err := t.core.ServiceAccounts(t.namespace).CreateToken(ctx, t.name, &authenticationv1.TokenRequest{
			Spec: authenticationv1.TokenRequestSpec{Audiences: []string{names.RollerAudience}, ExpirationSeconds: new(int64(tokenLife.Seconds()))},
		}, metav1.CreateOptions{})
		if err != nil {
			return nil, fmt.Errorf("cannot act as service account %s/%s (choose another with --service-account): %w", t.namespace, t.name, err)
		}
		t.value, t.renewAt = issued.Status.Token, now.Add(tokenLife/2)
	}
	return map[string]string{"authorization": "Bearer " + t.value}, nil
}
