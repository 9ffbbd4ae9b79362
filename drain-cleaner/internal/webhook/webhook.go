// Package webhook makes an admission handler reachable by the API server, and checks who calls it.
package webhook

import (
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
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
