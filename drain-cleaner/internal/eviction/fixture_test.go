//go:build apiserver

package eviction

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"google.golang.org/grpc"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/ballast-kafka/ballast/drain-cleaner/internal/webhook"
	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/api"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/boot"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/servingcert"
)

const namespace = "default"

var (
	config   *rest.Config
	kube     client.Client
	replicas [2]*Handler
	roller   = &fakeRoller{}
	handled  atomic.Int64

	// The webhook is served at two ports, and calledAt is that of the last call.
	plainPort, certifiedPort = freePorts()
	calledAt                 atomic.Int64
)

// TestMain puts two replicas behind a real API server. They take calls in turn, so every retry meets the other one.
func TestMain(m *testing.M) {
	ctrl.SetLogger(logr.Discard())
	environment := &envtest.Environment{CRDDirectoryPaths: []string{"../../../charts/ballast/files/crds"}, ErrorIfCRDPathMissing: true}
	secrets := must(os.MkdirTemp("", "apiserver"))
	environment.ControlPlane.GetAPIServer().Configure().Set("admission-control-config-file", presentCertificate(secrets))
	environment.ControlPlaneStartTimeout, environment.ControlPlaneStopTimeout = 2*time.Minute, 2*time.Minute
	config = must(environment.Start())
	code := 1
	defer func() {
		utilruntime.Must(errors.Join(environment.Stop(), os.RemoveAll(secrets)))
		if failure := recover(); failure != nil {
			panic(failure)
		}
		os.Exit(code)
	}()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()

	kube = must(client.New(config, client.Options{Scheme: api.NewScheme()}))
	utilruntime.Must(kube.Create(ctx, webhookConfiguration(plainPort)))
	env := boot.Env{Namespace: namespace, Watched: []string{namespace}}
	options := ctrl.Options{Scheme: api.NewScheme(), Metrics: metricsserver.Options{BindAddress: "0"}}
	Options(&options)
	mgr := must(ctrl.NewManager(config, options))
	for i := range replicas {
		replicas[i] = must(NewHandler(ctx, mgr, env, roller, webhook.Trust{}))
		replicas[i].holdFor = lookEvery
	}
	flags := flag.NewFlagSet("", flag.PanicOnError)
	certificate := servingcert.Flags(flags)
	utilruntime.Must(flags.Parse([]string{"--service=webhook"}))
	tlsConfig := must(certificate.Serve(ctx, mgr, env, servingcert.ToWebhooks(mgr, "evictions")))
	for _, port := range []int{plainPort, certifiedPort} {
		handle := func(ctx context.Context, r admission.Request) admission.Response {
			calledAt.Store(int64(port))
			return replicas[handled.Add(1)%2].Handle(ctx, r)
		}
		utilruntime.Must(webhook.Serve(mgr, fmt.Sprint("127.0.0.1:", port), tlsConfig, admission.HandlerFunc(handle)))
	}
	go func() { utilruntime.Must(mgr.Start(ctx)) }()
	eventually(func() bool {
		_, _ = evict("probe", "probe-0", nil)
		return handled.Load() > 0
	})
	code = m.Run()
}

func freePorts() (int, int) {
	first, second := must(net.Listen("tcp", "127.0.0.1:0")), must(net.Listen("tcp", "127.0.0.1:0"))
	utilruntime.Must(errors.Join(first.Close(), second.Close()))
	return first.Addr().(*net.TCPAddr).Port, second.Addr().(*net.TCPAddr).Port
}

func webhookConfiguration(port int) client.Object {
	return &admissionregistrationv1.ValidatingWebhookConfiguration{
		ObjectMeta: metav1.ObjectMeta{Name: "evictions"},
		Webhooks: []admissionregistrationv1.ValidatingWebhook{{
			Name:                    "evictions.ballast.io",
			AdmissionReviewVersions: []string{"v1"},
			SideEffects:             new(admissionregistrationv1.SideEffectClassNoneOnDryRun),
			ClientConfig:            admissionregistrationv1.WebhookClientConfig{URL: new(fmt.Sprintf("https://localhost:%d/evictions", port))},
			Rules: []admissionregistrationv1.RuleWithOperations{{
				Operations: []admissionregistrationv1.OperationType{admissionregistrationv1.Create},
				Rule:       admissionregistrationv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"pods/eviction"}},
			}},
		}},
	}
}

func must[T any](value T, err error) T {
	utilruntime.Must(err)
	return value
}

func eventually(condition func() bool) {
	utilruntime.Must(wait.PollUntilContextTimeout(context.Background(), 50*time.Millisecond, time.Minute, true,
		func(context.Context) (bool, error) { return condition(), nil }))
}

type warnings []string

func (w *warnings) HandleWarningHeader(_ int, _, text string) { *w = append(*w, text) }

func evict(user, pod string, options *metav1.DeleteOptions, dryRun ...string) (warned warnings, err error) {
	as := rest.CopyConfig(config)
	as.Impersonate, as.WarningHandler = rest.ImpersonationConfig{UserName: user, Groups: []string{"system:masters"}}, &warned
	eviction := &policyv1.Eviction{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: pod}, DeleteOptions: options}
	request := kubernetes.NewForConfigOrDie(as).PolicyV1().RESTClient().Post().
		AbsPath("/api/v1/namespaces", namespace, "pods", pod, "eviction").Body(eviction)
	for _, value := range dryRun {
		request.Param("dryRun", value)
	}
	err = request.Do(context.Background()).Error()
	return warned, err
}

// cluster is a Kafka with one pod set. No kubelet runs, so a deleted pod terminates until it is removed.
type cluster struct {
	kafka *unstructured.Unstructured
	set   *podset.StrimziPodSet
	pod   *corev1.Pod
}

func newCluster(t *testing.T) *cluster {
	kafka := &unstructured.Unstructured{}
	utilruntime.Must(kafka.UnmarshalJSON([]byte(`{"apiVersion": "kafka.strimzi.io/v1", "kind": "Kafka",
		"metadata": {"namespace": "default", "generateName": "k"},
		"spec": {"kafka": {"listeners": [{"name": "plain", "port": 9092, "type": "internal", "tls": false}]}}}`)))
	utilruntime.Must(kube.Create(t.Context(), kafka))
	c := &cluster{kafka: kafka, set: &podset.StrimziPodSet{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: namespace, Name: kafka.GetName() + "-pool", Labels: map[string]string{names.LabelManagedBy: names.ManagedBy},
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(kafka, strimzi.GroupVersion.WithKind("Kafka"))},
		},
		Spec: podset.Spec{Pods: []corev1.Pod{}},
	}}
	utilruntime.Must(kube.Create(t.Context(), c.set))
	c.createPod("first")
	c.awaitOwned(true)
	roller.set(nil)
	return c
}

func (c *cluster) awaitOwned(want bool) {
	eventually(func() bool {
		return (must(ownersOf(context.Background(), replicas[0].cached, client.ObjectKeyFromObject(c.pod))).cluster != "") == want
	})
}

func (c *cluster) createPod(node string) {
	c.pod = &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: namespace, Name: c.set.Name + "-0",
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(c.set, podSetKind())},
		},
		Spec: corev1.PodSpec{NodeName: node, Containers: []corev1.Container{{Name: "kafka", Image: "kafka"}}},
	}
	utilruntime.Must(kube.Create(context.Background(), c.pod))
}

func (c *cluster) stopPod() { utilruntime.Must(kube.Delete(context.Background(), c.pod)) }

func (c *cluster) removePod() {
	utilruntime.Must(kube.Delete(context.Background(), c.pod, client.GracePeriodSeconds(0)))
}

func (c *cluster) running() bool {
	var pod corev1.Pod
	err := kube.Get(context.Background(), client.ObjectKeyFromObject(c.pod), &pod)
	return err == nil && pod.DeletionTimestamp == nil
}

// fakeRoller blocks every restart, after running act.
type fakeRoller struct {
	rollerv1.RollerServiceClient
	mu       sync.Mutex
	act      func() error
	requests []*rollerv1.RequestRollRequest
}

const blockedBy = "orders-3 would fall below min ISR 2; waiting for broker 1"

func (f *fakeRoller) set(act func() error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.act, f.requests = act, nil
}

func (f *fakeRoller) asked() []*rollerv1.RequestRollRequest {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.requests
}

func (f *fakeRoller) RequestRoll(_ context.Context, r *rollerv1.RequestRollRequest, _ ...grpc.CallOption) (*rollerv1.RequestRollResponse, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.requests = append(f.requests, r)
	reply := &rollerv1.RequestRollResponse{Roll: &rollerv1.Roll{Id: r.GetPods()[0].GetUid()}}
	if f.act == nil {
		return reply, nil
	}
	return reply, f.act()
}

func (*fakeRoller) GetRoll(_ context.Context, r *rollerv1.GetRollRequest, _ ...grpc.CallOption) (*rollerv1.GetRollResponse, error) {
	return &rollerv1.GetRollResponse{Roll: &rollerv1.Roll{Restarts: []*rollerv1.Restart{{Uid: r.GetId(), Reason: "MinISR", Message: blockedBy}}}}, nil
}

func (*fakeRoller) PlanRoll(_ context.Context, r *rollerv1.PlanRollRequest, _ ...grpc.CallOption) (*rollerv1.PlanRollResponse, error) {
	step := &rollerv1.Step{Pod: r.GetCluster() + "-pool-0", Reason: "MinISR", Message: blockedBy}
	if r.GetNode() == "" {
		step.Reason, step.Message = "Paused", "rollouts are held"
	}
	return &rollerv1.PlanRollResponse{Steps: []*rollerv1.Step{step}}, nil
}
