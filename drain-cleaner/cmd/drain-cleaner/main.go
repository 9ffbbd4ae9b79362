// Command drain-cleaner is the admission webhook that turns evictions of Kafka pods into requests to the roller.
package main

import (
	"context"
	"errors"
	"flag"

	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/ballast-kafka/ballast/drain-cleaner/internal/eviction"
	"github.com/ballast-kafka/ballast/drain-cleaner/internal/webhook"
	"github.com/ballast-kafka/ballast/services/boot"
	"github.com/ballast-kafka/ballast/services/rollerclient"
	"github.com/ballast-kafka/ballast/services/servingcert"
)

type settings struct {
	certificate   *servingcert.Config
	roller        *rollerclient.Config
	address       string
	configuration string
	clientCA      string
	clientName    string
}

func main() {
	var s settings
	boot.Main(boot.Service{Name: "drain-cleaner", Flags: s.flags, Options: eviction.Options, Setup: s.setup})
}

func (s *settings) flags(flags *flag.FlagSet) {
	s.certificate = servingcert.Flags(flags)
	s.roller = rollerclient.Flags(flags)
	flags.StringVar(&s.address, "webhook-address", ":8443", "where to serve the webhook")
	flags.StringVar(&s.configuration, "webhook-configuration", "", "the ValidatingWebhookConfiguration whose caBundle to keep current")
	flags.StringVar(&s.clientCA, "client-ca", "", "the CAs, as PEM text, of the API server's client certificate; without them any caller is served")
	flags.StringVar(&s.clientName, "client-name", "kube-apiserver", "the common name in that certificate")
}

func (s *settings) setup(ctx context.Context, mgr ctrl.Manager, env boot.Env) error {
	if s.configuration == "" {
		return errors.New("set --webhook-configuration to the name of the ValidatingWebhookConfiguration")
	}
	trust, err := webhook.NewTrust(s.clientCA, s.clientName)
	if err != nil {
		return err
	}
	roller, err := s.roller.Dial(mgr, env)
	if err != nil {
		return err
	}
	handler, err := eviction.NewHandler(ctx, mgr, env, roller, trust)
	if err != nil {
		return err
	}
	tlsConfig, err := s.certificate.Serve(ctx, mgr, env, servingcert.ToWebhooks(mgr, s.configuration))
	if err != nil {
		return err
	}
	return webhook.Serve(mgr, s.address, tlsConfig, handler)
}
