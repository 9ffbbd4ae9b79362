package rollerclient

import (
	"context"
	"crypto/tls"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	certutil "k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/names"
)

// echo answers with the caller's authorization header.
type echo struct {
	rollerv1.UnimplementedRollerServiceServer
}

func (echo) GetRoll(ctx context.Context, _ *rollerv1.GetRollRequest) (*rollerv1.GetRollResponse, error) {
	return &rollerv1.GetRollResponse{Roll: &rollerv1.Roll{Requester: metadata.ValueFromIncomingContext(ctx, "authorization")[0]}}, nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serve(t *testing.T, address string) (server *grpc.Server, bound, ca string) {
	t.Helper()
	chain, key, err := certutil.GenerateSelfSignedCertKey(names.RollerHost("own"), nil, nil)
	must(t, err)
	pair, err := tls.X509KeyPair(chain, key)
	must(t, err)
	listener, err := net.Listen("tcp", address)
	must(t, err)
	server = grpc.NewServer(grpc.Creds(credentials.NewServerTLSFromCert(&pair)))
	rollerv1.RegisterRollerServiceServer(server, echo{})
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return server, listener.Addr().String(), string(chain)
}

func TestTheClientFollowsReplicaCAAndToken(t *testing.T) {
	first, address, ca := serve(t, "127.0.0.1:0")
	published := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: "own", Name: names.RollerCAConfigMap},
		Data:       map[string]string{names.RollerCAKey: ca},
	}
	api := fake.NewClientBuilder().WithObjects(published).Build()
	config := Config{address: address, tokenFile: filepath.Join(t.TempDir(), "token")}
	conn, err := config.connect(api, "own")
	must(t, err)
	defer conn.Close()
	call := func(token string, options ...grpc.CallOption) error {
		must(t, os.WriteFile(config.tokenFile, []byte(token+"\n"), 0o600))
		reply, err := rollerv1.NewRollerServiceClient(conn).GetRoll(t.Context(), &rollerv1.GetRollRequest{}, options...)
		if got := reply.GetRoll().GetRequester(); err == nil && got != "Bearer "+token {
			t.Errorf("the roller saw %q, want the token %s", got, token)
		}
		return err
	}
	must(t, call("one"))

	first.GracefulStop()
	_, _, published.Data[names.RollerCAKey] = serve(t, address)
	if err := call("two"); err == nil || !strings.Contains(err.Error(), "unknown authority") {
		t.Fatalf("a server whose CA is not published: %v", err)
	}
	must(t, api.Update(t.Context(), published))
	must(t, call("three", grpc.WaitForReady(true)))
}
