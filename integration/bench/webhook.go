package bench

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptrace"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/faults"
	"github.com/ballast-kafka/ballast/integration/lab"
)

const review = `{"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": {
	"uid": "1", "namespace": "kafka", "name": "postgres-0", "operation": "CREATE", "userInfo": {"username": "drainer"},
	"object": {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"namespace": "kafka", "name": "postgres-0"}}}}`

// webhook plays the API server, on a fixed schedule whatever the answers take. The TLS handshake is not counted.
func (b *bench) webhook(ctx context.Context) (Table, error) {
	const perSecond, calls = 200, 1000
	var secret corev1.Secret
	var service corev1.Service
	for name, object := range map[string]client.Object{"ballast-drain-cleaner-tls": &secret, "ballast-drain-cleaner": &service} {
		if err := b.Kube.Get(ctx, client.ObjectKey{Namespace: lab.Namespace, Name: name}, object); err != nil {
			return nil, err
		}
	}
	config := &tls.Config{RootCAs: x509.NewCertPool(), ServerName: faults.WebhookHost}
	config.RootCAs.AppendCertsFromPEM(secret.Data["ca.crt"])
	caller := &http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{TLSClientConfig: config}}
	var connected []float64
	// The caller's own garbage collection is not the webhook's time, and so happens between rounds.
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	for range b.options.Rounds {
		if err := idle(ctx); err != nil {
			return nil, err
		}
		runtime.GC()
		var group errgroup.Group
		answered, began := make([]float64, calls), time.Now()
		for i := range calls {
			time.Sleep(time.Until(began.Add(time.Duration(i) * time.Second / perSecond)))
			group.Go(func() error {
				asked := time.Now()
				trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { asked = time.Now() }}
				err := admit(httptrace.WithClientTrace(ctx, trace), caller, service.Spec.ClusterIP)
				answered[i] = time.Since(asked).Seconds() * 1000
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		slices.Sort(answered)
		connected = append(connected, answered[calls*99/100])
	}
	return Table{{Measure: "Webhook, other pods at 200 a second, p99 once connected", Unit: "ms", Value: median(connected), Samples: connected}}, nil
}

func admit(ctx context.Context, caller *http.Client, address string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "https://"+address+"/evictions", strings.NewReader(review))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := caller.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer admissionv1.AdmissionReview
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return err
	}
	if answer.Response == nil || !answer.Response.Allowed {
		return fmt.Errorf("the eviction was not admitted: %v", answer.Response)
	}
	return nil
}
