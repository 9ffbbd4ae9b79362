// Package rollerclient connects a Ballast service to the roller.
package rollerclient

import (
	"context"
	"flag"
	"fmt"
	"net"
	"strconv"
	"time"

	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/retry"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/keepalive"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/boot"
	"github.com/ballast-kafka/ballast/services/names"
)

// callTimeout bounds a unary call and its retries, unless the caller's own deadline is earlier.
const callTimeout = 10 * time.Second

// Config says where the roller is and how to authenticate to it.
type Config struct {
	address   string
	tokenFile string
}

// Flags registers the package's flags.
func Flags(flags *flag.FlagSet) *Config {
	c := &Config{}
	flags.StringVar(&c.address, "roller-address", "", "host and port of the roller (default: its Service in Ballast's namespace)")
	flags.StringVar(&c.tokenFile, "roller-token-file", "/var/run/secrets/ballast/token", "a service account token with the audience "+names.RollerAudience)
	return c
}

// Dial returns a client that connects on first use, and again whenever its replica goes away. The connection lasts as
// long as the process, so that calls still under way at shutdown can finish.
func (c *Config) Dial(mgr ctrl.Manager, env boot.Env) (rollerv1.RollerServiceClient, error) {
	conn, err := c.connect(mgr.GetAPIReader(), env.Namespace)
	if err != nil {
		return nil, fmt.Errorf("preparing the connection to the roller: %w", err)
	}
	return rollerv1.NewRollerServiceClient(conn), nil
}

func (c *Config) connect(reader client.Reader, namespace string) (*grpc.ClientConn, error) {
	host := names.RollerHost(namespace)
	address := c.address
	if address == "" {
		address = net.JoinHostPort(host, strconv.Itoa(names.RollerPort))
	}
	// The Service picks a replica for each connection, so gRPC's own resolver would only add its pauses between look-ups.
	return grpc.NewClient("passthrough:///"+address,
		grpc.WithAuthority(host),
		grpc.WithNoProxy(),
		grpc.WithTransportCredentials(publishedCA{credentials.NewTLS(nil), reader, namespace}),
		grpc.WithPerRPCCredentials(tokenFile(c.tokenFile)),
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: 50 * time.Millisecond, Multiplier: 1.6, Jitter: 0.2, MaxDelay: time.Second},
			MinConnectTimeout: 3 * time.Second,
		}),
		// A replica whose node has died closes nothing.
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 10 * time.Second, Timeout: 5 * time.Second}),
		// Every unary call is idempotent.
		grpc.WithChainUnaryInterceptor(withDeadline, retry.UnaryClientInterceptor(
			retry.WithCodes(codes.Unavailable),
			retry.WithMax(6),
			retry.WithBackoff(retry.BackoffExponential(50*time.Millisecond)),
		)),
	)
}

func withDeadline(ctx context.Context, method string, req, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, opts ...grpc.CallOption) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return invoke(ctx, method, req, reply, conn, opts...)
}
