package main

import (
	"context"
	"errors"
	"flag"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/cluster"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/entities"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/webhook"
	"github.com/ballast-kafka/ballast/services/boot"
	"github.com/ballast-kafka/ballast/services/servingcert"
)

// admission is the settings of the operator's webhook.
type admission struct {
	certificate            *servingcert.Config
	address, configuration string
}

func (a *admission) flags(flags *flag.FlagSet) {
	a.certificate = servingcert.Flags(flags)
	flags.StringVar(&a.address, "webhook-address", ":8443", "where to serve the webhook")
	flags.StringVar(&a.configuration, "webhook-configuration", "", "the ValidatingWebhookConfiguration whose caBundle to keep current; empty for no webhook")
}

func (a *admission) setup(ctx context.Context, mgr ctrl.Manager, env boot.Env, options render.Options) error {
	if a.configuration == "" {
		return nil
	}
	// The operator must stay ready if someone deletes the configuration to be rid of the webhook.
	publish := servingcert.ToWebhooks(mgr, a.configuration)
	tlsConfig, certErr := a.certificate.Serve(ctx, mgr, env, func(ctx context.Context, bundle []byte) error { return client.IgnoreNotFound(publish(ctx, bundle)) })
	clusters, clustersErr := cluster.NewPreviewer(mgr, options)
	others, othersErr := entities.NewPreviewer(mgr)
	if err := errors.Join(certErr, clustersErr, othersErr); err != nil {
		return err
	}
	return webhook.Webhook{Live: mgr.GetAPIReader(), BesideStrimzi: options.BesideStrimzi, Cluster: clusters.Cluster, Topic: others.Topic, User: others.User}.Serve(mgr, a.address, tlsConfig)
}
