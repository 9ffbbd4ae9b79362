// Command images builds Ballast's images, and pushes them or loads them into a local cluster. It needs only Go, on
// Linux or macOS, so it must import nothing of the lab.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"

	"sigs.k8s.io/yaml"

	"github.com/ballast-kafka/ballast/integration/images"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() error {
	var release images.Release
	flag.StringVar(&release.Registry, "registry", "", "push to this host[:port][/path], with the credentials of docker login")
	flag.StringVar(&release.Load, "load", "", "load the images into kind, minikube, k3s or k3d")
	flag.StringVar(&release.Cluster, "cluster", "", "with -load, the cluster's name or minikube's profile")
	flag.StringVar(&release.Architectures, "arch", "", "amd64, arm64 or amd64,arm64 (default: both with -registry, and otherwise this machine's)")
	flag.StringVar(&release.Tag, "tag", "", "the images' tag (default: the chart's appVersion)")
	flag.StringVar(&release.Dir, "out", "dist", "the folder for programs and archives")
	if flag.Parse(); flag.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q: use -load kind, or -registry HOST/PATH", flag.Arg(0))
	}
	text, err := os.ReadFile("charts/ballast/Chart.yaml")
	if err != nil {
		return fmt.Errorf("run this at the root of a clone of Ballast: %w", err)
	}
	var chart struct{ AppVersion string }
	if err := yaml.Unmarshal(text, &chart); err != nil {
		return fmt.Errorf("reading the chart's appVersion: %w", err)
	}
	release.Tag = cmp.Or(release.Tag, chart.AppVersion)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	return release.Build(ctx, ".", os.Stdout)
}
