package webhook

import (
	"crypto/tls"
	"errors"
	"io"
	"net"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
)

const lingerFor = time.Second

// lingering serves TLS, and leaves it to the caller to close first. If both ends close together, the caller often
// resets the connection, and a node's connection tracking may then take it for open for five more minutes. Once this
// replica has gone, a call from the same port would be sent to its old address and time out, and its eviction pass.
type lingering struct {
	net.Listener
	config *tls.Config
}

func (l lingering) Accept() (net.Conn, error) {
	socket, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return lingeringConn{tls.Server(socket, l.config)}, nil
}

type lingeringConn struct{ *tls.Conn }

func (c lingeringConn) Close() error {
	socket := c.NetConn()
	_ = socket.SetDeadline(time.Now().Add(lingerFor))
	// The HTTP server says this only of a connection that it knows to be TLS.
	if err := c.Handshake(); err != nil && !errors.Is(err, io.EOF) {
		ctrl.Log.Error(err, "A TLS handshake failed", "caller", socket.RemoteAddr().String())
	}
	_, _ = io.Copy(io.Discard, socket)
	return socket.Close()
}
