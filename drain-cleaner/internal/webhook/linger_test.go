package webhook

import (
	"crypto/tls"
	"io"
	"net"
	"net/http/httptest"
	"testing"
	"testing/synctest"
)

// The clock here is synctest's, which stands still until every goroutine waits.
func TestTheCallerClosesFirst(t *testing.T) {
	withCertificate := httptest.NewTLSServer(nil)
	withCertificate.Close()
	config := &tls.Config{Certificates: withCertificate.TLS.Certificates, SessionTicketsDisabled: true}
	for name, callerCloses := range map[string]bool{"a caller that closes": true, "one that never does": false} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				theirs, ours := net.Pipe()
				closed := make(chan error, 1)
				go func() {
					conn := lingeringConn{tls.Server(ours, config)}
					_, _ = io.WriteString(conn, "yes")
					closed <- conn.Close()
				}()
				caller := tls.Client(theirs, &tls.Config{InsecureSkipVerify: true})
				if _, err := io.ReadFull(caller, make([]byte, len("yes"))); err != nil {
					t.Fatal(err)
				}
				go func() { _, _ = io.Copy(io.Discard, caller) }()
				if synctest.Wait(); len(closed) > 0 {
					t.Fatal("the server closed before its caller")
				}
				if callerCloses {
					_ = caller.Close()
					if synctest.Wait(); len(closed) == 0 {
						t.Error("the server still waits, although its caller has closed")
					}
				}
				if err := <-closed; err != nil {
					t.Error(err)
				}
			})
		})
	}
}
