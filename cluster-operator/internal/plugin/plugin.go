// Package plugin is the command line of kubectl ballast.
package plugin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"k8s.io/cli-runtime/pkg/genericclioptions"
)

// Exit codes.
const (
	exitError     = 1
	exitUsage     = 2
	exitBlocked   = 3
	exitCancelled = 4
	exitTimeout   = 5
)

// exit is an outcome with a code of its own.
type exit struct {
	code    int
	message string
}

func (e exit) Error() string { return e.message }

func exitf(code int, format string, args ...any) error {
	return exit{code, fmt.Sprintf(format, args...)}
}

// Run carries out one command line and returns its exit code.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	return run(ctx, &session{stdout: stdout, stderr: stderr}, args)
}

func run(ctx context.Context, s *session, args []string) int {
	defer s.close()
	root := s.command()
	root.SetArgs(args)
	root.SetOut(s.stdout)
	root.SetErr(s.stderr)
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if !s.started {
		fmt.Fprintf(s.stderr, "error: %v\nSee '%s --help'.\n", err, command.CommandPath())
		return exitUsage
	}
	outcome, ok := errors.AsType[exit](err)
	if !ok {
		outcome = exit{exitError, explain(err)}
	}
	if outcome.code <= exitUsage {
		outcome.message = "error: " + outcome.message
	}
	fmt.Fprintln(s.stderr, printable(outcome.message))
	return outcome.code
}

func explain(err error) string {
	failure, fromRoller := status.FromError(err)
	switch {
	case !fromRoller:
		return err.Error()
	case failure.Code() == codes.Unavailable || failure.Code() == codes.DeadlineExceeded:
		return "the roller does not answer: " + failure.Message()
	case failure.Code() == codes.PermissionDenied:
		return failure.Message() + " (choose another account with --service-account)"
	default:
		return failure.Message()
	}
}

func (s *session) command() *cobra.Command {
	root := &cobra.Command{
		Use:   "kubectl-ballast",
		Short: "See and steer the restarts of Kafka clusters",
		Long: `See and steer the restarts of Kafka clusters.

CLUSTER is the name of a Kafka. Commands that change nothing can do without it if the namespace has only one.

Exit codes: 0 success, 1 error, 2 wrong usage, 3 the cluster is unhealthy (status) or something blocks (plan, adopt,
release, rebalance, migrate), 4 the roll or the rebalance was cancelled, 5 the wait timed out or was interrupted.`,
		Annotations:   map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl ballast"},
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			if s.output != "" && s.output != "json" && s.output != "yaml" {
				return fmt.Errorf("--output is %q, and must be json or yaml", s.output)
			}
			err := command.ValidateFlagGroups()
			s.started = err == nil
			return err
		},
	}
	flags := root.PersistentFlags()
	s.kubeconfig = genericclioptions.NewConfigFlags(true)
	s.kubeconfig.AddFlags(flags)
	flags.StringVarP(&s.output, "output", "o", "", "json or yaml, instead of text")
	flags.StringVar(&s.ballastNamespace, "ballast-namespace", os.Getenv("BALLAST_NAMESPACE"),
		"Where Ballast is installed ($BALLAST_NAMESPACE; default: ballast-system, or the one namespace that has it)")
	flags.StringVar(&s.account, "service-account", os.Getenv("BALLAST_SERVICE_ACCOUNT"),
		"Call the roller as this [NAMESPACE/]NAME ($BALLAST_SERVICE_ACCOUNT; default: ballast-cli, or ballast-cli-force to force a roll)")
	complete(root, "output", cobra.FixedCompletions([]string{"json", "yaml"}, cobra.ShellCompDirectiveNoFileComp))
	complete(root, "namespace", s.completeNames(namespaceKind))

	root.AddCommand(s.statusCommand(), s.planCommand(), s.rollCommand(), s.cancelCommand(), s.pauseCommand(), s.resumeCommand(), s.historyCommand(),
		s.replaceVolumeCommand(), s.backupCommand(), s.adoptCommand(), s.releaseCommand(), s.rebalanceCommand(), s.migrateCommand())
	return root
}
