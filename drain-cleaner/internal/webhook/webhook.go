// Package webhook makes an admission handler reachable, and trusted, by the API server.
package webhook

import (
	"bytes"
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"time"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/ballast-kafka/ballast/services/servingcert"
)

// timeout is the webhook's timeoutSeconds in the chart. Nobody waits for an answer after that.
const timeout = 10 * time.Second

// Serve has the manager serve the handler at /evictions, and finish the calls under way when it stops.
func Serve(mgr ctrl.Manager, address string, tlsConfig *tls.Config, handler admission.Handler) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("listening for the API server: %w", err)
	}
	mux := http.NewServeMux()
	mux.Handle("POST /evictions", &admission.Webhook{Handler: handler})
	server := &http.Server{Handler: mux, ReadTimeout: timeout, WriteTimeout: timeout, ConnContext: withConnection}
	// Trust checks the certificate, and not the handshake: the API server takes a failed handshake for a webhook that is
	// down, and by default lets the eviction pass.
	tlsConfig = tlsConfig.Clone()
	tlsConfig.ClientAuth = tls.RequestClientCert
	// The API server would go on using an idle connection to a replica that has left the Service. It does not repeat a
	// call that crosses that connection's closing, and the eviction would pass unseen.
	server.SetKeepAlivesEnabled(false)
	return mgr.Add(&manager.Server{Name: "webhook", Server: server, Listener: lingering{listener, tlsConfig}, ShutdownTimeout: new(timeout)})
}

// PublishCA keeps the caBundle of a ValidatingWebhookConfiguration current, and writes no other field.
func PublishCA(mgr ctrl.Manager, name string) servingcert.Publisher {
	return func(ctx context.Context, bundle []byte) error {
		var have admissionregistrationv1.ValidatingWebhookConfiguration
		if err := mgr.GetAPIReader().Get(ctx, client.ObjectKey{Name: name}, &have); err != nil {
			return err
		}
		want, changed := have.DeepCopy(), false
		for i := range want.Webhooks {
			config := &want.Webhooks[i].ClientConfig
			changed = changed || !bytes.Equal(config.CABundle, bundle)
			config.CABundle = bundle
		}
		if !changed {
			return nil
		}
		return mgr.GetClient().Patch(ctx, want, client.StrategicMergeFrom(&have, client.MergeFromWithOptimisticLock{}), servingcert.FieldOwner)
	}
}
