// Command cluster-operator builds Kafka clusters from Kafka and KafkaNodePool resources.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"

	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/cluster"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/connect"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/entities"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/pods"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/rebalances"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/restarts"
	"github.com/ballast-kafka/ballast/services/boot"
	"github.com/ballast-kafka/ballast/services/rollerclient"
)

func main() {
	var options render.Options
	var roller *rollerclient.Config
	var admission admission
	boot.Main(boot.Service{
		Name:           "cluster-operator",
		LeaderElection: true,
		GarbagePercent: 25, // Its cache is by far the largest of the three.
		Flags: func(flags *flag.FlagSet) {
			roller = rollerclient.Flags(flags)
			admission.flags(flags)
			flags.StringVar(&options.HelperImage, "helper-image", "", "this operator's own image, from which Kafka pods copy their start command")
			flags.StringVar(&options.KafkaImage, "kafka-image", "apache/kafka", "the repository of Kafka images, whose tags are Kafka versions")
			flags.BoolVar(&options.BesideStrimzi, "beside-strimzi", false, "leave every Kafka to Strimzi unless it has the annotation ballast.io/adopt")
			flags.StringVar(&options.DNSDomain, "cluster-domain", os.Getenv("KUBERNETES_SERVICE_DNS_DOMAIN"),
				"the cluster's DNS domain; by default it is read from /etc/resolv.conf")
		},
		Options: func(manager *ctrl.Options) { cluster.LimitCache(&manager.Cache) },
		Setup: func(ctx context.Context, mgr ctrl.Manager, env boot.Env) error {
			if options.HelperImage == "" {
				return errors.New("--helper-image is required")
			}
			options.Namespace = env.Namespace
			if options.DNSDomain == "" {
				// Only a listener with useServiceDnsDomain needs it, and validation says so.
				resolver, _ := os.ReadFile("/etc/resolv.conf")
				options.DNSDomain = domain(string(resolver))
			}
			_, err := mgr.GetRESTMapper().RESTMapping(schema.GroupKind{Group: "security.openshift.io", Kind: "SecurityContextConstraints"}, "v1")
			if options.AssignsIDs = err == nil; err != nil && !meta.IsNoMatchError(err) {
				return fmt.Errorf("asking Kubernetes whether it is OpenShift: %w", err)
			}
			client, err := roller.Dial(mgr, env)
			if err != nil {
				return err
			}
			if err := admission.setup(ctx, mgr, env, options); err != nil {
				return err
			}
			var self authenticationv1.SelfSubjectReview
			if err := mgr.GetClient().Create(ctx, &self); err != nil {
				return fmt.Errorf("asking Kubernetes for the operator's user name: %w", err)
			}
			podErrors, err := pods.Setup(mgr)
			if err != nil {
				return err
			}
			rolls := restarts.Roller{Client: client, Requester: self.Status.UserInfo.Username}
			return errors.Join(cluster.Setup(ctx, mgr, options, rolls, podErrors), connect.Setup(mgr, options, rolls, podErrors),
				entities.Setup(mgr, options.BesideStrimzi), rebalances.Setup(ctx, mgr, options.BesideStrimzi))
		},
	})
}

// domain finds the cluster's in the search path that the kubelet gives to every pod.
func domain(resolvConf string) string {
	for word := range strings.FieldsSeq(resolvConf) {
		// The entry before it starts with the namespace, which may itself be named svc.
		if name, ok := strings.CutPrefix(word, "svc."); ok && !strings.HasPrefix(name, "svc.") {
			return strings.TrimSuffix(name, ".")
		}
	}
	return ""
}
