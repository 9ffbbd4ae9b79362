// Command bench is what "make bench" runs on a new lab, which it stops when it is done.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"syscall"

	"github.com/go-logr/logr"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/ballast-kafka/ballast/integration/bench"
	"github.com/ballast-kafka/ballast/integration/bench/fleet"
	"github.com/ballast-kafka/ballast/integration/cluster"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() error {
	options := bench.Options{Only: new(regexp.Regexp)}
	flag.IntVar(&options.Rounds, "rounds", 3, "how many samples each median is taken from")
	flag.IntVar(&options.Restarts, "restarts", 60, "how many broker restarts the Java clients go through, by Ballast and again by the script")
	flag.StringVar(&options.ClientFlags, "client-flags", "", "further flags for the clients' Java")
	flag.IntVar(&options.ClientDNS, "client-dns", 30, "the cluster's ballast.io/client-dns-seconds under the Java clients")
	flag.StringVar(&options.Strimzi, "strimzi", "", "a folder with a release of Strimzi to compare with")
	flag.TextVar(options.Only, "only", regexp.MustCompile(""), "a pattern for the parts to run: strimzi, rolls, stalls, leaders, partitions, webhook, memory, settled, planner, fleet, topics, entities")
	keep := flag.Bool("keep", false, "leave the lab running")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if flag.Arg(0) == fleet.Command {
		log.SetLogger(logr.Discard())
		return fleet.Inside(ctx, flag.Arg(1))
	}
	if min(options.Rounds, options.Restarts) < 1 {
		return errors.New("-rounds and -restarts must be 1 or more")
	}
	kube, err := cluster.Connect()
	if err != nil {
		return err
	}
	table, err := bench.Run(ctx, kube, options, func(format string, args ...any) { fmt.Printf(format+"\n", args...) })
	fmt.Printf("\n%s\nThe same is in %s\n", table, kube.Lab.Path("bench.json"))
	content, encodeErr := json.MarshalIndent(table, "", "  ")
	if !*keep {
		err = errors.Join(err, kube.Lab.Down(context.Background()))
	}
	return errors.Join(err, encodeErr, kube.Lab.Keep("bench.json", string(content)+"\n"), table.Check())
}
