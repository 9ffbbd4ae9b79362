package entities

import (
	"bytes"
	"context"
	"errors"
	"net"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/metadata"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/named"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/topics"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/users"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/preview"
)

// Previewer makes the decision that a reconcile would make for one resource, and does not act on it.
type Previewer struct {
	read    reader
	watcher metadata.Interface
}

// NewPreviewer needs no leader and no controller.
func NewPreviewer(mgr ctrl.Manager) (Previewer, error) {
	watcher, err := metadata.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	return Previewer{reader{cache: mgr.GetClient(), live: mgr.GetAPIReader(), connect: new(net.Dialer).DialContext}, watcher}, err
}

// Topic compares a resource with its topic in Kafka.
func (p Previewer) Topic(ctx context.Context, topic *strimzi.KafkaTopic) (preview.Effects, error) {
	key := p.read.ofTopic(ctx, topic)[0].NamespacedName
	stored, err := p.read.topicResources(ctx, key)
	if err != nil {
		return nil, err
	}
	rivals := slices.DeleteFunc(stored, func(other *strimzi.KafkaTopic) bool {
		return client.ObjectKeyFromObject(other) == client.ObjectKeyFromObject(topic) || topics.Name(other) != topics.Name(topic)
	})
	resources := append(rivals, topic)
	cluster, err := p.read.topicCluster(ctx, key, resources)
	if err != nil {
		return nil, err
	}
	defer cluster.close()
	seen := cluster.page(ctx, resources, cluster.unreachable)
	decisions := decideTopics(seen)
	d := decisions[slices.IndexFunc(decisions, func(d topicDecision) bool { return d.Resource == topic })]
	effects, goesOn := standing(seen.connection, "KafkaTopic "+topic.Name, d.Reason, d.Message, d.Paused, d.Unknown)
	if goesOn {
		effects = append(effects, d.Effects(seen.inKafka)...)
	}
	return effects, nil
}

// User compares a resource with its ACLs, quotas and credentials in Kafka.
func (p Previewer) User(ctx context.Context, user *strimzi.KafkaUser) (preview.Effects, error) {
	read, key := p.read, requestFor(user.Namespace, clusterOf(user)).NamespacedName
	read.passwords = named.New(read.live, p.watcher, func(types.NamespacedName) {})
	defer read.passwords.Sweep(key, true)
	stored, err := read.userResources(ctx, key)
	if err != nil {
		return nil, err
	}
	resources := append(slices.DeleteFunc(stored, func(other *strimzi.KafkaUser) bool { return other.Name == user.Name }), user)
	cluster, err := read.userCluster(ctx, key, resources)
	if err != nil {
		return nil, err
	}
	defer cluster.close()
	if cluster.team != nil && cluster.answers() {
		cluster.team.roster = decideTeam(cluster, resources, time.Now()).roster
	}
	seen := read.userPage(ctx, key, cluster, []*strimzi.KafkaUser{user}, cluster.unreachable)
	d := decideUser(seen, user)
	effects, goesOn := standing(seen.connection, "KafkaUser "+user.Name, d.reason, d.message, d.paused, d.unknown)
	if !goesOn {
		return effects, nil
	}
	if errors.Is(d.unconnected, users.ErrNoAddress) {
		effects.Add(preview.Warn, reasonListenerPending, "%v", d.unconnected)
	} else if d.unconnected != nil {
		effects.Add(preview.Refuse, "KafkaUser "+user.Name, "%v", d.unconnected)
	}
	for _, changes := range d.changes {
		effects = append(effects, changes.Effects()...)
	}
	if d.secret != nil && seen.secrets[d.secret.Name].Name == "" {
		effects.Add(preview.Create, "Secret "+d.secret.Name, "")
	} else if d.secret != nil {
		for _, key := range clientKeys {
			if have, want := seen.secrets[d.secret.Name].Data[key], d.secret.Data[key]; have != nil && want == nil {
				effects.Add(preview.Remove, "Secret "+d.secret.Name, "%s", key)
			} else if !bytes.Equal(have, want) {
				effects.Add(preview.Change, "Secret "+d.secret.Name, "%s", key)
			}
		}
	}
	if d.unusedSecret != nil {
		effects.Add(preview.Remove, "Secret "+d.unusedSecret.Name, "")
	}
	for _, r := range d.records {
		if r.Cluster != seen.name {
			effects.Add(preview.Remove, "user "+r.Username, "from the cluster %s", r.Cluster)
		}
	}
	return effects, nil
}

// standing says why a resource would not be carried out, or why that cannot be told.
func standing(c connection, subject, reason, message string, paused bool, unknown []typo.Field) (effects preview.Effects, goesOn bool) {
	switch {
	case c.kafka == nil:
		effects.Add(preview.Warn, subject, "it waits for its cluster, since at present %s", c.absent)
	case paused:
		effects.Add(preview.Unknown, subject, "reconciliation is paused, so nothing is done until that ends")
	case reason != "":
		effects.Add(preview.Refuse, subject, "%s", message)
	case c.unreachable != nil:
		effects.Add(preview.Unknown, subject, "Kafka cannot be asked: %v", c.unreachable)
	case len(unknown) > 0:
		effects.Add(preview.Warn, "UnknownFields", "%s", typo.List(unknown))
		return effects, true
	}
	return effects, len(effects) == 0
}
