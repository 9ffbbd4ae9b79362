// Package boot starts and stops a Ballast service: flags, logs, the memory limit, probes, metrics and the leader lease.
package boot

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client/config"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/ballast-kafka/ballast/services/api"
)

const (
	// shutdownTimeout, with the chart's pre-stop pause, fits in the pod's grace period.
	shutdownTimeout = 20 * time.Second
	// renewDeadline is how long a leader that cannot renew its lease goes on.
	renewDeadline = 10 * time.Second
)

// Service describes one of Ballast's long-running programs.
type Service struct {
	// Name is the binary's, such as "roller". The lease is "ballast-" and the name.
	Name           string
	LeaderElection bool
	// GarbagePercent is GOGC where the environment has none, and 50 if it is zero.
	GarbagePercent int
	// Flags adds the service's own flags.
	Flags func(*flag.FlagSet)
	// Options has the last word on the manager's options. The scheme and the cache's namespaces are already set.
	Options func(*ctrl.Options)
	// Setup adds controllers and servers to a manager that has not started yet.
	Setup func(ctx context.Context, mgr ctrl.Manager, env Env) error
}

// Main runs the service until it is signalled, and exits with the reason if it cannot.
func Main(service Service) {
	farewell := lastWords()
	flags := flag.NewFlagSet(service.Name, flag.ContinueOnError)
	settings := addFlags(flags, os.Getenv)
	config.RegisterFlags(flags)
	if service.Flags != nil {
		service.Flags(flags)
	}
	err := flags.Parse(os.Args[1:])
	switch {
	case errors.Is(err, flag.ErrHelp):
		return
	case err != nil:
	case flags.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q", flags.Arg(0))
	default:
		err = run(ctrl.SetupSignalHandler(), service, settings)
	}
	if err != nil {
		_, _ = fmt.Fprintf(farewell, "%s: %s\n", service.Name, strings.ReplaceAll(err.Error(), "\n", "; "))
		os.Exit(1)
	}
}

func run(ctx context.Context, service Service, settings *settings) error {
	log := logr.FromSlogHandler(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: settings.logLevel}))
	ctrl.SetLogger(log)
	klog.SetLogger(log)

	env, err := settings.env()
	if err != nil {
		return err
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(cmp.Or(service.GarbagePercent, garbagePercent))
	}
	if err := limitMemory(os.Getenv); err != nil {
		return err
	}
	restConfig, err := ctrl.GetConfig()
	if err != nil {
		return fmt.Errorf("finding the API server: %w", err)
	}
	restConfig.UserAgent = "ballast-" + service.Name
	version, err := api.Version(ctx, restConfig)
	if err != nil {
		return fmt.Errorf("connecting to the API server: %w", err)
	}
	api.Speak(version)

	options, pod := managerOptions(service, settings, env), os.Getenv(envPod)
	if options.LeaderElection && pod != "" {
		// A pod runs one process at a time, so one that follows a crash may take up its pod's lease without waiting it out.
		options.LeaderElectionResourceLockInterface, err = resourcelock.NewFromKubeconfig(resourcelock.LeasesResourceLock,
			env.Namespace, options.LeaderElectionID, resourcelock.ResourceLockConfig{Identity: pod}, restConfig, renewDeadline)
		if err != nil {
			return fmt.Errorf("preparing the leader's lease: %w", err)
		}
	}
	mgr, err := ctrl.NewManager(restConfig, options)
	if err != nil {
		return fmt.Errorf("connecting to the API server: %w", err)
	}
	if err := errors.Join(mgr.AddHealthzCheck("ping", healthz.Ping), mgr.AddReadyzCheck("caches", synced(mgr.GetCache()))); err != nil {
		return fmt.Errorf("adding probes: %w", err)
	}
	if err := mgr.Add(versionWatch{restConfig, version}); err != nil {
		return err
	}
	explainLastExit(ctx, mgr, env.Namespace, pod, service.Name)
	if err := service.Setup(ctx, mgr, env); err != nil {
		return fmt.Errorf("setting up: %w", err)
	}
	log.Info("Starting", "service", service.Name, "namespace", env.Namespace, "watched", env.Watched)
	return mgr.Start(ctx)
}

func managerOptions(service Service, settings *settings, env Env) ctrl.Options {
	options := ctrl.Options{
		Scheme:                  api.NewScheme(),
		Metrics:                 metricsserver.Options{BindAddress: settings.metricsAddress},
		HealthProbeBindAddress:  settings.probeAddress,
		PprofBindAddress:        settings.profileAddress,
		GracefulShutdownTimeout: new(shutdownTimeout),

		LeaderElection:          service.LeaderElection,
		LeaderElectionID:        "ballast-" + service.Name,
		LeaderElectionNamespace: env.Namespace,
		RenewDeadline:           new(renewDeadline),
		// Safe because Main exits as soon as the manager has stopped.
		LeaderElectionReleaseOnCancel: true,
	}
	if len(env.Watched) > 0 {
		options.Cache.DefaultNamespaces = map[string]cache.Config{}
		for _, namespace := range env.Watched {
			options.Cache.DefaultNamespaces[namespace] = cache.Config{}
		}
	}
	if service.Options != nil {
		service.Options(&options)
	}
	boundCache(&options.Cache)
	return options
}

func synced(informers cache.Informers) healthz.Checker {
	return func(r *http.Request) error {
		ctx, cancel := context.WithTimeout(r.Context(), 500*time.Millisecond)
		defer cancel()
		if !informers.WaitForCacheSync(ctx) {
			return errors.New("the caches have not been filled yet")
		}
		return nil
	}
}
