//go:build apiserver

package cluster_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"google.golang.org/grpc"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
	"sigs.k8s.io/yaml"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/cluster"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/pods"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture/rollertest"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/restarts"
	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/api"
)

// These tests run the operator, with the chart's RBAC rules, against a real API server and the real roller's API. That
// roller never leads, and there is no kubelet, garbage collector or Kafka: the tests play their parts, and every DNS
// lookup fails.
var (
	admin    client.Client
	operator = &process{}
	roller   *rollertest.Roller
	network  = &outage{}
	writes   = &journal{}
)

const chart = "../../../../charts/ballast/files/"

func TestMain(m *testing.M) {
	if err := run(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(m *testing.M) (err error) {
	ctrl.SetLogger(logr.Discard())
	net.DefaultResolver = &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
		return nil, errors.New("DNS is down")
	}}
	env := &envtest.Environment{CRDDirectoryPaths: []string{chart + "crds"}, ErrorIfCRDPathMissing: true}
	env.WebhookInstallOptions = envtest.WebhookInstallOptions{LocalServingHost: "127.0.0.1", MutatingWebhooks: []*admissionv1.MutatingWebhookConfiguration{policyEngine}}
	env.ControlPlane.GetAPIServer().Configure().Append("enable-admission-plugins", "OwnerReferencesPermissionEnforcement")
	env.ControlPlane.GetAPIServer().Configure().Append("shutdown-watch-termination-grace-period", "1s")
	env.ControlPlaneStartTimeout, env.ControlPlaneStopTimeout = 2*time.Minute, 2*time.Minute
	if _, err := env.Start(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, env.Stop()) }()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	if admin, err = client.New(env.Config, client.Options{Scheme: api.NewScheme()}); err != nil {
		return err
	}
	hooks := env.WebhookInstallOptions
	server := webhook.NewServer(webhook.Options{Host: hooks.LocalServingHost, Port: hooks.LocalServingPort, CertDir: hooks.LocalServingCertDir})
	server.Register("/pods", &admission.Webhook{Handler: admission.HandlerFunc(admit)})
	go func() { _ = server.Start(ctx) }()

	if roller, err = rollertest.Start(env.Config); err != nil {
		return err
	}
	defer roller.Stop()
	network.RollerServiceClient = roller.Client
	user, err := env.AddUser(envtest.User{Name: "operator"}, nil)
	if err != nil {
		return err
	}
	operator.config = user.Config()
	operator.config.QPS = -1
	operator.config.Wrap(writes.wrap)
	if err := errors.Join(grant(ctx, "cluster-operator"), grant(ctx, "cluster-operator-cluster"), operator.start("helper:1")); err != nil {
		return err
	}
	defer operator.stop()
	if m.Run() != 0 {
		return errors.New("some tests failed")
	}
	return nil
}

func grant(ctx context.Context, name string) error {
	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: name}}
	rules, err := os.ReadFile(chart + "rbac/" + name + ".yaml")
	return errors.Join(err, yaml.Unmarshal(rules, &role.Rules), admin.Create(ctx, role), admin.Create(ctx, &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: name}, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: name},
		Subjects: []rbacv1.Subject{{Kind: "User", Name: "operator"}},
	}))
}

// process is the operator, which remembers nothing from one start to the next.
type process struct {
	config *rest.Config
	cache  client.Reader
	stop   func()
}

func (p *process) start(helperImage string) error {
	options := ctrl.Options{Scheme: api.NewScheme(), Metrics: metrics.Options{BindAddress: "0"}, Controller: config.Controller{SkipNameValidation: new(true)}}
	cluster.LimitCache(&options.Cache)
	mgr, err := ctrl.NewManager(p.config, options)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	p.cache, p.stop = mgr.GetCache(), func() { cancel(); running.Wait() }
	podErrors, err := pods.Setup(mgr)
	err = errors.Join(err, cluster.Setup(ctx, mgr, render.Options{HelperImage: helperImage, KafkaImage: "apache/kafka", DNSDomain: "ballast.test", Namespace: "ballast"},
		restarts.Roller{Client: network, Requester: roller.Username}, podErrors))
	running.Go(func() { _ = mgr.Start(ctx) })
	return err
}

var policyEngine = &admissionv1.MutatingWebhookConfiguration{
	ObjectMeta: metav1.ObjectMeta{Name: "policy"},
	Webhooks: []admissionv1.MutatingWebhook{{
		Name: "policy.example.test", AdmissionReviewVersions: []string{"v1"}, SideEffects: new(admissionv1.SideEffectClassNone),
		ClientConfig: admissionv1.WebhookClientConfig{Service: &admissionv1.ServiceReference{Path: new("pods")}},
		Rules: []admissionv1.RuleWithOperations{{
			Operations: []admissionv1.OperationType{admissionv1.Create},
			Rule:       admissionv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"pods"}},
		}},
	}},
}

// admit is a policy engine: it refuses unsigned images, and edits every other pod.
func admit(_ context.Context, request admission.Request) admission.Response {
	var pod corev1.Pod
	if err := json.Unmarshal(request.Object.Raw, &pod); err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	kafka := &pod.Spec.Containers[0]
	if strings.Contains(kafka.Image, "unsigned") {
		return admission.Denied("the image has no signature")
	}
	metav1.SetMetaDataAnnotation(&pod.ObjectMeta, "example.test/injected", "true")
	kafka.Resources.Requests = corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("250m")}
	pod.Spec.Tolerations = append(pod.Spec.Tolerations, corev1.Toleration{Key: "spot", Operator: corev1.TolerationOpExists})
	pod.Spec.Containers = append(pod.Spec.Containers, corev1.Container{Name: "sidecar", Image: "sidecar", SecurityContext: kafka.SecurityContext})
	edited, err := json.Marshal(pod)
	if err != nil {
		return admission.Errored(http.StatusInternalServerError, err)
	}
	return admission.PatchResponseFromRaw(request.Object.Raw, edited)
}

// journal records the operator's requests to the API server.
type journal struct {
	mu       sync.Mutex
	requests []string
}

type transport func(*http.Request) (*http.Response, error)

func (t transport) RoundTrip(request *http.Request) (*http.Response, error) { return t(request) }

func (j *journal) wrap(next http.RoundTripper) http.RoundTripper {
	return transport(func(request *http.Request) (*http.Response, error) {
		j.mu.Lock()
		j.requests = append(j.requests, request.Method+" "+request.URL.Path)
		j.mu.Unlock()
		return next.RoundTrip(request)
	})
}

func (j *journal) in(namespace string) []string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(j.requests), func(request string) bool { return !strings.Contains(request, "/namespaces/"+namespace+"/") })
}

// outage is the network between the operator and the real roller, which can be down for one namespace.
type outage struct {
	rollerv1.RollerServiceClient
	down sync.Map
}

func (o *outage) RequestRoll(ctx context.Context, request *rollerv1.RequestRollRequest, options ...grpc.CallOption) (*rollerv1.RequestRollResponse, error) {
	if down, _ := o.down.Load(request.GetNamespace()); down == true {
		return nil, errors.New("the roller is down")
	}
	return o.RollerServiceClient.RequestRoll(ctx, request, options...)
}
