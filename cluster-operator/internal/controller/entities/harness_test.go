//go:build apiserver

package entities

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"math/big"
	"net"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/yaml"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/named"
	"github.com/ballast-kafka/ballast/services/api"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka/kafkatest"
	"github.com/ballast-kafka/ballast/services/names"
)

var apiServer *rest.Config

func TestMain(m *testing.M) {
	ctrl.SetLogger(logr.Discard())
	env := &envtest.Environment{CRDDirectoryPaths: []string{"../../../../charts/ballast/files/crds"}, ErrorIfCRDPathMissing: true}
	env.ControlPlaneStartTimeout, env.ControlPlaneStopTimeout = 2*time.Minute, 2*time.Minute
	var err error
	if apiServer, err = env.Start(); err == nil {
		m.Run()
		err = env.Stop()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// world is a namespace on a real API server, with two clusters that are stand-ins. The tests call the reconciles.
type world struct {
	*testing.T
	kube       client.Client
	namespace  string
	a, b       *broker
	reconciler reconciler
	// writes counts the operator's to the API server.
	writes *atomic.Int64
	// requests are all that settle makes. Those of teams are added to them.
	requests *[]ctrl.Request
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func newWorld(t *testing.T) *world {
	w := &world{T: t, writes: new(atomic.Int64)}
	var err error
	w.kube, err = client.New(apiServer, client.Options{Scheme: api.NewScheme()})
	w.must(err)
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "test-"}}
	w.must(w.kube.Create(t.Context(), namespace))
	w.namespace = namespace.Name
	w.requests = &[]ctrl.Request{requestFor(w.namespace, "a"), requestFor(w.namespace, "b"), requestFor(w.namespace, "nowhere")}
	w.a, w.b = w.newCluster("a"), w.newCluster("b")

	counted := rest.CopyConfig(apiServer)
	counted.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return roundTripper(func(r *http.Request) (*http.Response, error) {
			if r.Method != http.MethodGet {
				w.writes.Add(1)
			}
			return next.RoundTrip(r)
		})
	})
	operator, err := client.New(counted, client.Options{Scheme: api.NewScheme()})
	w.must(err)
	passwords := named.New(operator, metadata.NewForConfigOrDie(apiServer), func(types.NamespacedName) {})
	t.Cleanup(func() { passwords.Sweep(w.key("a"), true) })
	// With pages of one, any two resources of a test are apart unless they must be together.
	w.reconciler = reconciler{reader{operator, operator, passwords, w.connect, 1, false}, writer{client.WithFieldOwner(operator, apply.Manager), operator}}
	return w
}

func (w *world) connect(_ context.Context, _, address string) (net.Conn, error) {
	b := map[byte]*broker{'a': w.a, 'b': w.b}[address[0]]
	if b.down {
		return nil, errors.New("connection refused")
	}
	ours, theirs := net.Pipe()
	go b.serve(theirs)
	return ours, nil
}

func (w *world) newCluster(name string) *broker {
	w.apply(`{kind: Kafka, metadata: {name: ` + name + `}, spec: {entityOperator: {topicOperator: {}, userOperator: {}},
		kafka: {listeners: [{name: plain, port: 9092, type: internal, tls: false}]}}}`)
	w.patchStatus("Kafka", name, `{kafkaVersion: 4.3.0, kafkaMetadataVersion: 4.3-IV0}`)
	pod := &corev1.Pod{ObjectMeta: w.meta(name + "-node-0"), Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "kafka", Image: "kafka"}}}}
	pod.Labels = map[string]string{names.LabelCluster: name, names.LabelBrokerRole: "true"}
	w.must(w.kube.Create(w.Context(), pod))
	pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	w.must(w.kube.Status().Update(w.Context(), pod))

	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	w.must(err)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign, NotAfter: time.Now().AddDate(9, 0, 0)}
	ca, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	w.must(err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	w.must(err)
	own := kafkatest.New(w.T, w.namespace, name, kafkatest.State{}).Secret
	for secret, data := range map[string]map[string][]byte{
		names.OperatorCerts(name): own,
		name + "-clients-ca":      {"ca.key": pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER})},
		name + "-clients-ca-cert": {"ca.crt": pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: ca})},
	} {
		w.must(w.kube.Create(w.Context(), &corev1.Secret{ObjectMeta: w.meta(secret), Data: data}))
	}
	identity, err := tls.X509KeyPair(own[names.OperatorCertKey], own[names.OperatorKeyKey])
	w.must(err)
	return &broker{
		tls:    &tls.Config{Certificates: []tls.Certificate{identity}, SessionTicketsDisabled: true},
		host:   pod.Name,
		topics: map[string]*fakeTopic{}, acls: map[fakeACL]bool{}, quotas: map[[2]string]float64{}, passwords: map[string]string{},
	}
}

func (w *world) must(err error) {
	if w.Helper(); err != nil {
		w.Fatal(err)
	}
}

func (w *world) key(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: w.namespace, Name: name}
}

func (w *world) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: w.namespace, Name: name}
}

func (w *world) object(kind, name string) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(strimzi.GroupVersion.WithKind(kind))
	object.SetNamespace(w.namespace)
	object.SetName(name)
	return object
}

// parse puts 40,000 characters in place of HUGE.
func (w *world) parse(manifest string) (tree map[string]any) {
	w.Helper()
	text, err := yaml.YAMLToJSON([]byte(manifest))
	w.must(err)
	w.must(json.Unmarshal([]byte(strings.ReplaceAll(string(text), "HUGE", strings.Repeat("0", 40000))), &tree))
	return tree
}

func (w *world) apply(manifest string) {
	w.Helper()
	w.must(w.applyTree(w.parse(manifest)))
}

// applyTree is an apply by a client that validates nothing.
func (w *world) applyTree(tree map[string]any) error {
	object := (&unstructured.Unstructured{Object: tree}).DeepCopy()
	object.SetAPIVersion(strimzi.GroupVersion.String())
	object.SetNamespace(w.namespace)
	return w.kube.Apply(w.Context(), client.ApplyConfigurationFromUnstructured(object), client.FieldOwner("user"), client.ForceOwnership)
}

// set applies a resource for a cluster, and settles.
func (w *world) set(kind, name, cluster, spec string) {
	w.Helper()
	w.apply(fmt.Sprintf("{kind: %s, metadata: {name: %s, labels: {strimzi.io/cluster: %s}}, spec: %s}", kind, name, cluster, spec))
	w.settle()
}

func (w *world) patchStatus(kind, name, status string) {
	w.Helper()
	text, err := json.Marshal(w.parse("status: " + status))
	w.must(err)
	w.must(w.kube.Status().Patch(w.Context(), w.object(kind, name), client.RawPatch(types.MergePatchType, text)))
}

func (w *world) remove(kind, name string) {
	w.Helper()
	w.must(w.kube.Delete(w.Context(), w.object(kind, name)))
	w.settle()
}

// settle reconciles until nothing is written to Kubernetes or to Kafka, and fails if that does not come.
func (w *world) settle() {
	w.Helper()
	writes := func() (count int) {
		for _, b := range []*broker{w.a, w.b} {
			b.with(func() { count += b.writes })
		}
		return count + int(w.writes.Load())
	}
	for range 5 {
		before := writes()
		_, err := w.reconciler.teamList(w.Context(), (*w.requests)[0])
		w.must(err)
		for _, request := range *w.requests {
			for _, controller := range []reconcile.Func{w.reconciler.topics, w.reconciler.users} {
				_, err := controller(w.Context(), request)
				w.must(err)
			}
		}
		if writes() == before {
			return
		}
	}
	w.Fatal("the operator keeps writing")
}

// status is a resource's conditions as text, or "gone".
func (w *world) status(kind, name string) (text string) {
	object := w.object(kind, name)
	if err := w.kube.Get(w.Context(), w.key(name), object); err != nil {
		w.must(client.IgnoreNotFound(err))
		return "gone"
	}
	list, _, _ := unstructured.NestedSlice(object.Object, "status", "conditions")
	for _, item := range list {
		c := item.(map[string]any)
		text += fmt.Sprintf("%v=%v %v %v\n", c["type"], c["status"], c["reason"], c["message"])
	}
	return text
}

// expect looks for texts in a resource's status. One that starts with ! must be absent.
func (w *world) expect(kind, name string, texts ...string) {
	w.Helper()
	status := "\n" + w.status(kind, name)
	for _, text := range texts {
		if text, absent := strings.CutPrefix(text, "!"); strings.Contains(status, text) == absent {
			w.Errorf("%s %s: want %q to be there: %t, in%s", kind, name, text, !absent, status)
		}
	}
}

func (w *world) holds(b *broker, want string) {
	if w.Helper(); b.holds() != want {
		w.Errorf("Kafka holds %q, want %q", b.holds(), want)
	}
}

func (w *world) secret(name string) *corev1.Secret {
	secret := &corev1.Secret{}
	w.must(client.IgnoreNotFound(w.kube.Get(w.Context(), w.key(name), secret)))
	return secret
}
