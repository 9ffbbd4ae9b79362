// Command chaos is what "make chaos" runs once the lab is up.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/ballast-kafka/ballast/integration/chaos"
	"github.com/ballast-kafka/ballast/integration/cluster"
)

func main() {
	var options chaos.Options
	flag.Uint64Var(&options.Seed, "seed", rand.Uint64N(1_000_000), "decides the work and the faults")
	flag.DurationVar(&options.Duration, "duration", 0, "how long to go on, such as 10m, in place of -faults and -each")
	flag.IntVar(&options.Faults, "faults", 100, "how many faults must land")
	flag.IntVar(&options.Each, "each", 5, "how many of each kind must land")
	flag.StringVar(&options.Story, "story", "", "what the cluster goes through first: changes, migration or takeover")
	flag.Parse()
	if err := run(options); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(options chaos.Options) error {
	if options.Duration < 0 {
		return fmt.Errorf("the duration is %s: give one such as 10m", options.Duration)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	kube, err := cluster.Connect()
	if err != nil {
		return err
	}
	if err := play(ctx, kube, options); err != nil {
		dir, keepErr := kube.KeepEvidence(context.Background(), "chaos")
		return errors.Join(err, keepErr, fmt.Errorf("events, statuses and logs are in %s", dir))
	}
	fmt.Println("\nNo guarantee was broken. The lab is still up; make lab-down stops it.")
	return nil
}

func play(ctx context.Context, kube *cluster.Kube, options chaos.Options) error {
	fmt.Printf("Starting the cluster. The seed is %d.\n", options.Seed)
	c, err := chaos.Stage(ctx, kube, options.Story)
	if err != nil {
		return err
	}
	history, err := chaos.Run(ctx, c, options, func(format string, args ...any) { fmt.Printf(format+"\n", args...) })
	if history == nil {
		return err
	}
	if err == nil {
		fmt.Printf("\n%s\n", history)
		err = history.Check()
	}
	file := filepath.Join(c.Kube.Lab.Source, "dist", fmt.Sprintf("chaos-%d.json", options.Seed))
	fmt.Println("The history is in", file)
	content, encodeErr := json.Marshal(history)
	return errors.Join(err, encodeErr, os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, content, 0o644))
}
