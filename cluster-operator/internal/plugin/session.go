package plugin

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/cluster"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugin/tunnel"
	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/api"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// requestTimeout bounds every command but for the wait of roll.
const requestTimeout = time.Minute

var (
	kafkaKind     = strimzi.GroupVersion.WithKind("Kafka")
	poolKind      = strimzi.GroupVersion.WithKind("KafkaNodePool")
	podKind       = corev1.SchemeGroupVersion.WithKind("Pod")
	nodeKind      = corev1.SchemeGroupVersion.WithKind("Node")
	namespaceKind = corev1.SchemeGroupVersion.WithKind("Namespace")
)

// session is one run of the plugin. It connects only to what the command needs.
type session struct {
	stdout, stderr   io.Writer
	kubeconfig       *genericclioptions.ConfigFlags
	output           string
	ballastNamespace string
	account          string
	// started is set once the command line has been accepted.
	started bool

	namespace string
	kube      client.Client
	roller    rollerv1.RollerServiceClient
	conn      *grpc.ClientConn
	visitor   cluster.Visitor
}

// spoken gives one of Strimzi's kinds the version that the CRDs call for, which is known only once connected.
func spoken(kind schema.GroupVersionKind) schema.GroupVersionKind {
	if kind.Group == strimzi.GroupVersion.Group {
		kind.Version = strimzi.GroupVersion.Version
	}
	return kind
}

func (s *session) close() {
	if s.conn != nil {
		s.conn.Close()
	}
}

// bounded adapts a command's body to cobra.
func (s *session) bounded(body func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		if err := s.connectKube(); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(command.Context(), requestTimeout)
		defer cancel()
		return body(ctx, args)
	}
}

func (s *session) connectKube() error {
	if s.kube != nil {
		return nil
	}
	config, err := s.kubeconfig.ToRESTConfig()
	if err != nil {
		return err
	}
	if s.namespace, _, err = s.kubeconfig.ToRawKubeConfigLoader().Namespace(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
	defer cancel()
	version, err := api.Version(ctx, config)
	if err != nil {
		return err
	}
	api.Speak(version)
	config.QPS = -1 // A command makes some dozens of calls, one after the other.
	s.kube, err = client.New(config, client.Options{Scheme: api.NewScheme(), FieldOwner: "kubectl-ballast"})
	return err
}

func (s *session) connectRoller(ctx context.Context, force bool) error {
	if s.roller != nil {
		return nil
	}
	config, err := s.kubeconfig.ToRESTConfig()
	if err != nil {
		return err
	}
	account := s.account
	if account == "" {
		if account = "ballast-cli"; force {
			account += "-force"
		}
	}
	if s.conn, err = tunnel.Dial(ctx, config, s.ballastNamespace, account); err != nil {
		return err
	}
	s.roller = byLedger{rollerv1.NewRollerServiceClient(s.conn)}
	return nil
}

// open finds the cluster that the arguments mean, and connects to the roller.
func (s *session) open(ctx context.Context, args []string, force bool) (string, error) {
	cluster, err := s.cluster(ctx, args)
	if err != nil {
		return "", err
	}
	return cluster, s.connectRoller(ctx, force)
}

func (s *session) cluster(ctx context.Context, args []string) (string, error) {
	if len(args) > 0 {
		return ledgerName(args[0]), nil
	}
	found, err := s.names(ctx, kafkaKind)
	switch {
	case err != nil:
		return "", fmt.Errorf("listing the Kafka clusters: %w", err)
	case len(found) == 0:
		return "", fmt.Errorf("namespace %s has no Kafka; choose another with --namespace", s.namespace)
	case len(found) > 1:
		return "", exitf(exitUsage, "namespace %s has several clusters; name one of %s", s.namespace, strings.Join(found, ", "))
	}
	return found[0], nil
}

func (s *session) list(ctx context.Context, kind schema.GroupVersionKind, options ...client.ListOption) ([]metav1.PartialObjectMetadata, error) {
	list := &metav1.PartialObjectMetadataList{}
	list.SetGroupVersionKind(spoken(kind).GroupVersion().WithKind(kind.Kind + "List"))
	err := s.kube.List(ctx, list, options...)
	return list.Items, err
}

func (s *session) names(ctx context.Context, kind schema.GroupVersionKind, options ...client.ListOption) ([]string, error) {
	items, err := s.list(ctx, kind, append(options, client.InNamespace(s.namespace))...)
	var found []string
	for _, item := range items {
		found = append(found, item.Name)
	}
	return found, err
}

func (s *session) get(ctx context.Context, kind schema.GroupVersionKind, name string) (*metav1.PartialObjectMetadata, error) {
	object := &metav1.PartialObjectMetadata{}
	object.SetGroupVersionKind(spoken(kind))
	return object, s.kube.Get(ctx, client.ObjectKey{Namespace: s.namespace, Name: name}, object)
}

func complete(command *cobra.Command, flag string, with cobra.CompletionFunc) {
	utilruntime.Must(command.RegisterFlagCompletionFunc(flag, with))
}

// completeNames offers the objects of a kind: for pods and pools those of the named cluster, and a cluster only once.
func (s *session) completeNames(kind schema.GroupVersionKind) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, _ string) (found []string, _ cobra.ShellCompDirective) {
		var options []client.ListOption
		if len(args) > 0 && (kind == podKind || kind == poolKind) {
			options = append(options, client.MatchingLabels{names.LabelCluster: args[0]})
		}
		if (kind != kafkaKind || len(args) == 0) && s.connectKube() == nil {
			found, _ = s.names(command.Context(), kind, options...) // A shell has no place for an error.
		}
		return found, cobra.ShellCompDirectiveNoFileComp
	}
}

// asks reports whether the user says yes. No answer is no.
func (s *session) asks(ctx context.Context, input io.Reader, question string) bool {
	fmt.Fprint(s.stderr, question+" [y/N] ")
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(input).ReadString('\n')
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case <-ctx.Done():
		return false
	case word := <-answer:
		return word == "y" || word == "yes"
	}
}
