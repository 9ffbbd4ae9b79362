//go:build apiserver

package certificates

import (
	"context"
	"crypto/tls"
	"errors"
	"maps"
	"net"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture/kubetest"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/named"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fixture is a cluster of one broker, whose pod is not ready and so is never dialled by Reconcile.
type fixture struct {
	*testing.T
	kube   client.Client
	keeper *Keeper
	kafka  *strimzi.Kafka
	node   Node
	pod    *corev1.Pod
}

func (f *fixture) reconcile() Result {
	f.Helper()
	result, err := f.keeper.Reconcile(f.Context(), f.kafka, []Node{f.node})
	must(f.T, err)
	return result
}

func (f *fixture) secret(suffix string) *corev1.Secret {
	f.Helper()
	secret := &corev1.Secret{}
	must(f.T, f.kube.Get(f.Context(), client.ObjectKey{Namespace: "default", Name: f.kafka.Name + suffix}, secret))
	return secret
}

func (f *fixture) annotate(suffix, key string) {
	secret := f.secret(suffix)
	secret.Annotations[key] = "true"
	must(f.T, f.kube.Update(f.Context(), secret))
}

func (f *fixture) versions() map[string]string {
	var secrets corev1.SecretList
	must(f.T, f.kube.List(f.Context(), &secrets))
	versions := map[string]string{}
	for _, secret := range secrets.Items {
		versions[secret.Name] = secret.ResourceVersion
	}
	return versions
}

func TestKeeper(t *testing.T) {
	config := kubetest.Start(t)
	kube, err := client.New(config, client.Options{})
	must(t, err)
	start := func(t *testing.T, name string) *fixture {
		f := &fixture{T: t, kube: kube, node: Node{Node: render.Node{Name: name + "-pool-0", Broker: true}, SANs: []string{"a"}}}
		f.kafka = &strimzi.Kafka{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name, UID: types.UID(name)}}
		f.kafka.Spec.Kafka.Listeners = []strimzi.Listener{{Name: "tls", Port: 9093, TLS: true}}
		f.keeper = NewKeeper(apply.Applier{Client: client.WithFieldOwner(kube, apply.Manager), Live: kube},
			named.New(kube, metadata.NewForConfigOrDie(config), func(types.NamespacedName) {}), &events.FakeRecorder{}, background.Host{})
		f.reconcile()
		f.pod = &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: f.node.Name, Labels: map[string]string{names.LabelCluster: name}},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "kafka", Image: "kafka"}}},
		}
		must(t, kube.Create(t.Context(), f.pod))
		return f
	}

	t.Run("others' edits survive and cause no write", func(t *testing.T) {
		f := start(t, "quiet")
		for _, suffix := range []string{"-cluster-ca", "-cluster-ca-cert", "-pool-0", "-cluster-operator-certs", "-trustbundle"} {
			secret := f.secret(suffix)
			secret.Labels["theirs"], secret.Annotations["theirs"], secret.Data["theirs"] = "x", "x", []byte("x")
			must(t, kube.Update(t.Context(), secret))
		}
		before := f.versions()
		result := f.reconcile()
		if !maps.Equal(before, f.versions()) || len(result.Restarts)+len(result.Waits) > 0 || result.Listeners["tls"] != string(f.secret("-cluster-ca-cert").Data["ca.crt"]) {
			t.Errorf("wrote, or asked for something, with the result %+v", result)
		}

		f.annotate("-cluster-ca-cert", "strimzi.io/force-renew")
		wanted := f.reconcile().Restarts
		public := f.secret("-cluster-ca-cert")
		if _, left := public.Annotations["strimzi.io/force-renew"]; left || public.Annotations["strimzi.io/ca-cert-generation"] != "1" ||
			public.Labels["theirs"]+public.Annotations["theirs"]+string(public.Data["theirs"]) != "xxx" {
			t.Errorf("after a renewal: %v", public.ObjectMeta)
		}
		if len(wanted) != 1 || wanted[0].Cause != roll.CauseCertificates || wanted[0].UID != f.pod.UID {
			t.Errorf("asked for %v", wanted)
		}
	})

	t.Run("metadata follows the spec and leaves the keys alone", func(t *testing.T) {
		f := start(t, "meta")
		key := f.secret("-cluster-ca").Data["ca.key"]
		f.kafka.Spec.Kafka.Template.ClusterCACert = &strimzi.ObjectTemplate{Metadata: strimzi.Metadata{Labels: map[string]string{"share": "yes"}}}
		f.reconcile()
		if public := f.secret("-cluster-ca-cert"); public.Labels["share"] != "yes" || len(public.OwnerReferences) != 1 {
			t.Errorf("with a template: %v", public.ObjectMeta)
		}
		f.kafka.Spec.Kafka.Template.ClusterCACert = nil
		f.kafka.Spec.ClusterCA = &strimzi.CertificateAuthority{GenerateSecretOwnerReference: new(false)}
		f.reconcile()
		public, private := f.secret("-cluster-ca-cert"), f.secret("-cluster-ca")
		if public.Labels["share"] != "" || len(public.OwnerReferences)+len(private.OwnerReferences) > 0 || string(private.Data["ca.key"]) != string(key) {
			t.Errorf("without a template or an owner: %v", public.ObjectMeta)
		}
	})

	t.Run("Strimzi takes no CA for the Secret of a node that has gone", func(t *testing.T) {
		f := start(t, "beside")
		f.keeper.BesideStrimzi = true
		f.reconcile()
		var pruned corev1.SecretList
		must(t, kube.List(t.Context(), &pruned, client.MatchingLabels{"strimzi.io/name": "beside-kafka", "strimzi.io/component-type": "kafka"}))
		for _, secret := range pruned.Items {
			if secret.Name != f.node.Name {
				t.Errorf("Strimzi would delete %s", secret.Name)
			}
		}
	})

	t.Run("only a broker that is seen not to reload is restarted", func(t *testing.T) {
		f := start(t, "reload")
		old := f.secret("-pool-0").Data[launch.KeyStore]
		// try looks once, long after a reload was first asked for, at a broker that serves this key store.
		try := func(keyStore []byte) map[string]string {
			read, step, err := f.keeper.settle(t.Context(), f.kafka, []Node{f.node}, pki.State{
				Now: time.Now(), Cluster: f.kafka.Name, ClusterCA: pki.NewPolicy(nil), ClientsCA: pki.NewPolicy(nil),
			})
			must(t, err)
			reload := step.Reloads[0]
			reload.Node.Ready = true
			long := attempt{First: time.Now().Add(-2 * giveUpAfter), Tries: giveUpAfterTries + 1}
			tried := tryReload(t.Context(), brokerServing(t, keyStore), reloading{f.node.Name, read.state.Secrets[f.node.Name].Data}, f.kafka.Spec.Kafka.Listeners, long)
			must(t, f.keeper.writeAll(t.Context(), f.kafka, read, nextReloads([]pki.Reload{reload}, attempts{attemptKey(reload): tried}).writes))
			return f.secret("-pool-0").Annotations
		}
		expect := func(annotations map[string]string, pending, restart bool) {
			t.Helper()
			if wanted := f.reconcile().Restarts; (annotations["ballast.io/reload-pending"] != "") != pending || (len(wanted) > 0) != restart {
				t.Errorf("the Secret has %v, and the roller was asked for %v", annotations, wanted)
			}
		}
		f.node.SANs = []string{"b"}
		expect(try(nil), true, false)
		expect(try(f.secret("-pool-0").Data[launch.KeyStore]), false, false)
		f.node.SANs = []string{"c"}
		expect(try(old), false, true)
	})

	t.Run("a supplied CA that is missing is named, and not made", func(t *testing.T) {
		f := start(t, "supplied")
		f.kafka.Name, f.node.Name = "absent", "absent-pool-0"
		f.kafka.Spec.ClusterCA = &strimzi.CertificateAuthority{GenerateCertificateAuthority: new(false)}
		defer f.keeper.named.Sweep(client.ObjectKeyFromObject(f.kafka), true)
		_, err := f.keeper.Reconcile(t.Context(), f.kafka, []Node{f.node})
		if err == nil || !strings.Contains(err.Error(), "Secret absent-cluster-ca") || f.versions()["absent-cluster-ca"] != "" {
			t.Errorf("error %v", err)
		}
	})
}

// brokerServing answers handshakes on every port, or on none without a key store.
func brokerServing(t *testing.T, keyStore []byte) *kafka.Dialer {
	return &kafka.Dialer{TLS: &tls.Config{}, Connect: func(context.Context, string, string) (net.Conn, error) {
		if keyStore == nil {
			return nil, errors.New("no route to host")
		}
		pair, err := tls.X509KeyPair(keyStore, keyStore)
		must(t, err)
		near, far := net.Pipe()
		go func() {
			_ = tls.Server(far, &tls.Config{Certificates: []tls.Certificate{pair}, SessionTicketsDisabled: true}).Handshake()
		}()
		return near, nil
	}}
}
