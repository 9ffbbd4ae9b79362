//go:build apiserver

package server

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"log"
	"net"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	authnv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/cert"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/yaml"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/roller/internal/controller"
	"github.com/ballast-kafka/ballast/roller/internal/target"
	"github.com/ballast-kafka/ballast/services/api"
	"github.com/ballast-kafka/ballast/services/names"
)

const chart = "../../../charts/ballast/files/"

// One whole roller, with the chart's permissions, serves all tests from a real API server.
var (
	admin  client.Client
	conn   *grpc.ClientConn
	roller rollerv1.RollerServiceClient
	// connectors maps a namespace to the way to its Kafka.
	connectors sync.Map
)

type connector = func(ctx context.Context, network, address string) (net.Conn, error)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestMain(m *testing.M) {
	ctrl.SetLogger(logr.Discard())
	env := &envtest.Environment{CRDDirectoryPaths: []string{chart + "crds"}, ErrorIfCRDPathMissing: true, ControlPlaneStartTimeout: 2 * time.Minute}
	env.ControlPlane.GetAPIServer().Configure().Append("enable-admission-plugins", "OwnerReferencesPermissionEnforcement")
	admin = must(client.New(must(env.Start()), client.Options{Scheme: api.NewScheme()}))
	defer func() {
		if err := env.Stop(); err != nil {
			log.Print(err)
		}
	}()
	ctx, stop := context.WithCancel(context.Background())
	stopped := startRoller(ctx, env)
	m.Run()
	stop()
	if err := <-stopped; err != nil {
		panic(err)
	}
}

func create(ctx context.Context, objects ...client.Object) {
	for _, object := range objects {
		must(0, admin.Create(ctx, object))
	}
}

func startRoller(ctx context.Context, env *envtest.Environment) <-chan error {
	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: "roller"}}
	rules := append(must(os.ReadFile(chart+"rbac/roller.yaml")), must(os.ReadFile(chart+"rbac/roller-cluster.yaml"))...)
	must(0, yaml.Unmarshal(rules, &role.Rules))
	create(ctx, role, &rbacv1.ClusterRoleBinding{
		ObjectMeta: role.ObjectMeta, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: "roller"}, Subjects: []rbacv1.Subject{{Kind: "User", Name: "roller"}},
	}, &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: "node"},
		Status:     corev1.NodeStatus{Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}},
	})
	options := ctrl.Options{Scheme: api.NewScheme(), Metrics: metricsserver.Options{BindAddress: "0"}}
	target.ConfigureCache(&options.Cache)
	mgr := must(ctrl.NewManager(must(env.AddUser(envtest.User{Name: "roller"}, env.Config)).Config(), options))

	certPEM, keyPEM, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	must(0, err)
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	access := target.Access{Live: mgr.GetAPIReader(), Client: mgr.GetClient(), Connect: func(ctx context.Context, network, address string) (net.Conn, error) {
		connect, _ := connectors.Load(strings.Split(address, ".")[2])
		return connect.(connector)(ctx, network, address)
	}}
	must(0, Add(ctx, mgr, Config{
		Listener: listener, Access: access, TLS: &tls.Config{Certificates: []tls.Certificate{must(tls.X509KeyPair(certPEM, keyPEM))}},
		Watches: func(namespace string) bool { return namespace != "unwatched" },
	}))
	must(0, controller.Add(ctx, mgr, access))
	stopped := make(chan error, 1)
	go func() { stopped <- mgr.Start(ctx) }()

	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certPEM)
	conn = must(grpc.NewClient(listener.Addr().String(),
		grpc.WithTransportCredentials(credentials.NewClientTLSFromCert(roots, "")), grpc.WithDefaultCallOptions(grpc.WaitForReady(true))))
	roller = rollerv1.NewRollerServiceClient(conn)
	return stopped
}

var accounts int

// signIn makes a service account with permissions on the given resources in a namespace, and a context with its token.
func signIn(t *testing.T, namespace, audience string, resources ...string) context.Context {
	accounts++
	meta := metav1.ObjectMeta{Namespace: namespace, Name: fmt.Sprint("caller-", accounts)}
	account := &corev1.ServiceAccount{ObjectMeta: meta}
	create(t.Context(), account,
		&rbacv1.Role{ObjectMeta: meta, Rules: []rbacv1.PolicyRule{{APIGroups: []string{"ballast.io"}, Resources: resources, Verbs: []string{"get", "create"}}}},
		&rbacv1.RoleBinding{ObjectMeta: meta, RoleRef: rbacv1.RoleRef{Kind: "Role", Name: meta.Name}, Subjects: []rbacv1.Subject{{Kind: "ServiceAccount", Name: meta.Name}}})
	token := &authnv1.TokenRequest{Spec: authnv1.TokenRequestSpec{Audiences: []string{audience}}}
	must(0, admin.SubResource("token").Create(t.Context(), account, token))
	awaitPermission(t, meta, resources[0])
	return metadata.AppendToOutgoingContext(t.Context(), "authorization", "Bearer "+token.Status.Token)
}

func signInWithAllPermissions(t *testing.T, namespace string) context.Context {
	return signIn(t, namespace, names.RollerAudience, "kafkarolls", "kafkarolls/request", "kafkarolls/force")
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	if err := wait.PollUntilContextTimeout(t.Context(), 20*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) { return holds(), nil }); err != nil {
		t.Fatalf("waiting until %s: %v", what, err)
	}
}
