// Package server is the roller's gRPC API. Every replica serves it: a call only reads or changes the ledger, and the
// elected replica acts on that.
package server

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"runtime/debug"
	"time"

	"github.com/go-logr/logr"
	grpcprom "github.com/grpc-ecosystem/go-grpc-middleware/providers/prometheus"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/auth"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/logging"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/recovery"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/health"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/reflection"
	"google.golang.org/grpc/status"
	ctrl "sigs.k8s.io/controller-runtime"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/roller/internal/target"
)

const (
	maxMessageBytes = 256 << 10
	maxStreams      = 256
	callTimeout     = 30 * time.Second
	// stopTimeout is how long calls under way may take to finish at shutdown.
	stopTimeout = 10 * time.Second
)

// Config is what the API needs.
type Config struct {
	Listener net.Listener
	TLS      *tls.Config
	Access   target.Access
	// Watches reports whether this installation serves a namespace.
	Watches func(namespace string) bool
}

type server struct {
	listener net.Listener
	grpc     *grpc.Server
	health   *health.Server
	changes  *changes
}

// Add adds the API to a manager.
func Add(ctx context.Context, mgr ctrl.Manager, config Config) error {
	ledgers, err := watchLedgers(ctx, mgr.GetCache())
	if err != nil {
		return fmt.Errorf("watching ledgers: %w", err)
	}
	metrics := grpcprom.NewServerMetrics(grpcprom.WithServerHandlingTimeHistogram())
	if err := ctrlmetrics.Registry.Register(metrics); err != nil {
		return fmt.Errorf("registering the API's metrics: %w", err)
	}
	log := slog.New(logr.ToSlogHandler(mgr.GetLogger().WithName("api")))
	logger := logging.LoggerFunc(func(ctx context.Context, level logging.Level, message string, fields ...any) {
		log.Log(ctx, slog.Level(level), message, fields...)
	})
	logOptions := []logging.Option{logging.WithLogOnEvents(logging.FinishCall), logging.WithLevels(logLevel)}
	onPanic := recovery.WithRecoveryHandler(func(cause any) error {
		log.Error("A call panicked", "cause", cause, "stack", string(debug.Stack()))
		return status.Error(codes.Internal, "the roller failed; its log has the details")
	})
	guard := newGuard(config.Access.Client)

	s := &server{listener: config.Listener, health: health.NewServer(), changes: ledgers}
	s.grpc = grpc.NewServer(
		grpc.Creds(credentials.NewTLS(config.TLS)),
		grpc.MaxRecvMsgSize(maxMessageBytes),
		grpc.MaxConcurrentStreams(maxStreams),
		grpc.ConnectionTimeout(10*time.Second),
		grpc.KeepaliveParams(keepalive.ServerParameters{Time: time.Minute}),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: 5 * time.Second, PermitWithoutStream: true}),
		grpc.ChainUnaryInterceptor(metrics.UnaryServerInterceptor(), logging.UnaryServerInterceptor(logger, logOptions...),
			recovery.UnaryServerInterceptor(onPanic), withDeadline, auth.UnaryServerInterceptor(guard.authenticate)),
		grpc.ChainStreamInterceptor(metrics.StreamServerInterceptor(), logging.StreamServerInterceptor(logger, logOptions...),
			recovery.StreamServerInterceptor(onPanic), auth.StreamServerInterceptor(guard.authenticate)),
	)
	rollerv1.RegisterRollerServiceServer(s.grpc, &service{access: config.Access, watches: config.Watches, guard: guard, changes: ledgers})
	healthv1.RegisterHealthServer(s.grpc, openHealth{s.health})
	s.health.SetServingStatus(rollerv1.RollerService_ServiceDesc.ServiceName, healthv1.HealthCheckResponse_SERVING)
	reflection.Register(s.grpc)
	return mgr.Add(s)
}

func (s *server) NeedLeaderElection() bool { return false }

func (s *server) Start(ctx context.Context) error {
	served := make(chan error, 1)
	go func() { served <- s.grpc.Serve(s.listener) }()
	select {
	case err := <-served:
		return fmt.Errorf("serving the API: %w", err)
	case <-ctx.Done():
	}
	s.health.Shutdown()
	s.changes.close()
	defer time.AfterFunc(stopTimeout, s.grpc.Stop).Stop()
	s.grpc.GracefulStop()
	return nil
}

func withDeadline(ctx context.Context, request any, _ *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (any, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return handle(ctx, request)
}

func logLevel(code codes.Code) logging.Level {
	switch code {
	case codes.OK, codes.Canceled, codes.DeadlineExceeded, codes.NotFound, codes.ResourceExhausted:
		return logging.LevelDebug
	case codes.Internal, codes.Unknown:
		return logging.LevelError
	}
	return logging.LevelInfo
}

// openHealth is the one service that needs no token, so that a load balancer can probe it.
type openHealth struct{ *health.Server }

func (openHealth) AuthFuncOverride(ctx context.Context, _ string) (context.Context, error) {
	return ctx, nil
}
