package entities

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/topics"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/users"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/preview"
)

// Admission gives the controllers' verdicts on teams and on users' names, as far as they need no answer from Kafka. The
// Kafka and its list are read from Live, since they may have been applied a moment ago.
type Admission struct{ Cache, Live client.Reader }

// Refusal says why the controllers would refuse a Kafka's list, a topic or a user. With an error, that is not known.
func (a Admission) Refusal(ctx context.Context, object client.Object) (refusal, err error) {
	read := reader{cache: a.Cache, live: a.Live}
	switch object := object.(type) {
	case *strimzi.Kafka:
		last, err := lastAccepted(ctx, a.Live, object)
		_, refusal := teams.InForce(object, last)
		return refusal, err
	case *strimzi.KafkaTopic:
		k, err := a.teamsKafka(ctx, topicSection, object)
		if k == nil {
			return nil, err
		}
		all, err := read.topicTeams(ctx, a.Live, k, []*strimzi.KafkaTopic{object})
		if err != nil {
			return nil, err
		}
		return topics.CheckTeam(object, all[object.Namespace].permit), nil
	case *strimzi.KafkaUser:
		if _, set := object.Annotations[names.AnnotationUsername]; set && users.CheckName(object) != nil {
			return users.CheckName(object), nil
		}
		k, err := a.teamsKafka(ctx, userSection, object)
		if k == nil {
			return nil, err
		}
		team, err := read.team(ctx, a.Live, k, object.Namespace)
		if err != nil {
			return nil, err
		}
		refusal := users.CheckTeamName(object, team.permit)
		if account, invalid := users.NewAccount(object); refusal == nil && invalid == nil {
			refusal = account.CheckTeam(team.permit)
		}
		return refusal, nil
	}
	return nil, nil
}

// teamsKafka is nil if the resource is not a team's, or waits for its cluster.
func (a Admission) teamsKafka(ctx context.Context, s section, object client.Object) (*strimzi.Kafka, error) {
	key, team := teams.Referred(clusterOf(object))
	if !team {
		return nil, nil
	}
	k := &strimzi.Kafka{}
	if err := a.Live.Get(ctx, key, k); err != nil || s.watched(k) == "" {
		return nil, client.IgnoreNotFound(err)
	}
	return k, nil
}

// Teams says what a Kafka's list would change.
func (a Admission) Teams(ctx context.Context, k *strimzi.Kafka) (effects preview.Effects, _ error) {
	last, err := lastAccepted(ctx, a.Live, k)
	if err != nil {
		return nil, err
	}
	next, refusal := teams.InForce(k, last)
	if refusal != nil {
		effects.Add(preview.Refuse, "Kafka "+k.Name, "%v", refusal)
		return effects, nil
	}
	effects = teams.Effects(last, next)
	serves := func(namespace string) bool { return reader{cache: a.Cache}.serves(ctx, namespace) }
	if note := unwatched(next, serves); note != "" {
		effects.Add(preview.Warn, "TeamNotWatched", "%s", note)
	}
	for _, namespace := range next.Namespaces() {
		if closed := next.Permit(k, namespace, teams.Taken{}).Closed(); closed != nil {
			effects.Add(preview.Warn, "team "+namespace, "%v", closed)
		}
		if serves(namespace) && apierrors.IsNotFound(a.Live.Get(ctx, client.ObjectKey{Name: namespace}, &corev1.Namespace{})) {
			effects.Add(preview.Warn, "team "+namespace, "there is no such namespace, and whoever creates it gets these prefixes")
		}
	}
	return effects, ctx.Err()
}
