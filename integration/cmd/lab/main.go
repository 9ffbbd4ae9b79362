// Command lab starts, updates and stops the lab. The Makefile is its usual caller.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/netip"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"

	"github.com/ballast-kafka/ballast/integration/cloud"
	"github.com/ballast-kafka/ballast/integration/lab"
)

const usage = `usage: lab COMMAND
  up [-kafka VERSIONS]     start the lab if need be, then build and install Ballast
  start [-kafka VERSIONS]  start the lab without Ballast
  down                     stop the lab and delete its state
  running                  exit 0 if the lab is running
  exec PROGRAM [ARG...]    run a program in the lab's network, with the cluster's DNS`

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) == 0 {
		return errors.New(usage)
	}
	command, args := args[0], args[1:]

	// The lab starts these itself.
	switch {
	case command == "forward":
		return lab.Forward()
	case command == "cloud" && len(args) == 3:
		balancers, err := netip.ParsePrefix(args[2])
		if err != nil {
			return err
		}
		return cloud.Run(context.Background(), args[0], args[1], balancers)
	case command == "node" && len(args) == 1:
		n, err := strconv.Atoi(args[0])
		if err != nil {
			return err
		}
		return (&lab.Lab{Dir: os.Getenv("LAB_DIR")}).RunNode(lab.Node(n))
	}

	l, err := lab.Open()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	switch {
	case command == "running":
		if !l.Running() {
			os.Exit(1)
		}
		return nil
	case os.Geteuid() != 0:
		return errors.New("the lab needs root, for namespaces and cgroups: run this with sudo")
	case command == "up", command == "start":
		return up(ctx, l, command == "up", args)
	case command == "down":
		return l.Down(ctx)
	case command == "exec" && len(args) > 0:
		return l.Exec(args)
	}
	return errors.New(usage)
}

func up(ctx context.Context, l *lab.Lab, deploy bool, args []string) error {
	flags := flag.NewFlagSet("up", flag.ExitOnError)
	versions := flags.String("kafka", "", "Kafka versions to load, separated by spaces")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if err := l.Start(ctx, strings.Fields(*versions)); err != nil {
		return err
	}
	if deploy {
		if err := l.Deploy(ctx); err != nil {
			return err
		}
	}
	fmt.Printf("The lab is up. For kubectl, helm and grpcurl: . %s\n", l.Path("env"))
	return nil
}
