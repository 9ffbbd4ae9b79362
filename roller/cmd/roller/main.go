// Command roller is the gate that every restart of a Kafka pod passes.
package main

import (
	"context"
	"flag"
	"fmt"
	"net"

	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/ballast-kafka/ballast/roller/internal/controller"
	"github.com/ballast-kafka/ballast/roller/internal/server"
	"github.com/ballast-kafka/ballast/roller/internal/target"
	"github.com/ballast-kafka/ballast/services/boot"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/servingcert"
)

func main() {
	var (
		address     string
		certificate *servingcert.Config
	)
	boot.Main(boot.Service{
		Name:           "roller",
		LeaderElection: true,
		Flags: func(flags *flag.FlagSet) {
			flags.StringVar(&address, "grpc-address", fmt.Sprintf(":%d", names.RollerPort), "where to serve the API")
			certificate = servingcert.Flags(flags)
		},
		Options: func(options *ctrl.Options) { target.ConfigureCache(&options.Cache) },
		Setup: func(ctx context.Context, mgr ctrl.Manager, env boot.Env) error {
			tlsConfig, err := certificate.Serve(ctx, mgr, env, servingcert.ToConfigMap(mgr, env.Namespace, names.RollerCAConfigMap))
			if err != nil {
				return err
			}
			listener, err := net.Listen("tcp", address)
			if err != nil {
				return err
			}
			access := target.Access{Live: mgr.GetAPIReader(), Client: mgr.GetClient(), Connect: new(net.Dialer).DialContext, Kept: &kafka.Kept{}}
			if err := server.Add(ctx, mgr, server.Config{Listener: listener, TLS: tlsConfig, Access: access, Watches: env.Watches}); err != nil {
				return err
			}
			return controller.Add(ctx, mgr, access)
		},
	})
}
