// Command kubectl-ballast is the kubectl plugin with which people see and steer the roller.
package main

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // Accept every kubeconfig that kubectl does.
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugin"
)

func main() {
	// client-go logs the end of each port-forward as an error. What matters comes back as a call's error.
	klog.SetLogger(logr.Discard())
	log.SetLogger(logr.Discard())

	args := os.Args[1:]
	// kubectl completes a plugin's arguments by running kubectl_complete-NAME, which may be a link to this binary.
	if strings.HasPrefix(filepath.Base(os.Args[0]), "kubectl_complete") {
		args = append([]string{cobra.ShellCompRequestCmd}, args...)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	code := plugin.Run(ctx, args, os.Stdout, os.Stderr)
	stop()
	os.Exit(code)
}
