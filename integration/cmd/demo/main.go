// Command demo is what "make demo" runs once the lab is up.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
)

const closing = `
Every drain exited 0, each pod restarted once, and no write was lost.

The lab is still up. To look around:
  . %s
  kubectl -n kafka get kafkas,kafkarolls,pods -o wide
  kubectl ballast -n kafka status my-cluster
  kubectl ballast -n kafka history my-cluster
To stop it:
  make lab-down
`

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	kube, err := cluster.Connect()
	if err != nil {
		return err
	}
	if err := show(ctx, demo.Cluster(kube)); err != nil {
		dir, keepErr := kube.KeepEvidence(context.Background(), "demo")
		return errors.Join(err, keepErr, fmt.Errorf("events, statuses and logs are in %s", dir))
	}
	fmt.Printf(closing, kube.Lab.Path("env"))
	return nil
}

func show(ctx context.Context, c *cluster.Cluster) error {
	say := func(format string, args ...any) { fmt.Printf(format+"\n", args...) }
	say("Starting 3 controllers and 3 brokers on local volumes, from examples/my-cluster.yaml")
	if err := demo.Create(ctx, c); err != nil {
		return err
	}
	report, err := demo.DrainAll(ctx, c, say)
	if err != nil {
		return err
	}
	say("\n%s", report)
	return report.Check()
}
