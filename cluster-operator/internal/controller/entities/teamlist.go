package entities

import (
	"context"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// Keys beside listKey. They hold what the owner was last told, so that each Event is written once.
const refusedKey, unwatchedKey = "refused", "unwatched"

// teamList stores a Kafka's list of teams whenever it is accepted. A request names the Kafka.
func (r reconciler) teamList(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var k strimzi.Kafka
	if err := r.read.cache.Get(ctx, request.NamespacedName, &k); err != nil || deleted(&k) {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	stored, err := storedAbout(ctx, r.read.cache, &k, listName(k.Name))
	if _, listed := k.Annotations[names.AnnotationTeams]; err != nil || !listed && stored.Name == "" {
		return ctrl.Result{}, err
	}
	if whose, err := r.read.custodyOf(ctx, request.NamespacedName, true); whose != ours {
		return outcome{after: defaultInterval, err: err}.result()
	}
	if stored, err = storedAbout(ctx, r.read.live, &k, listName(k.Name)); err != nil {
		return ctrl.Result{}, err
	}
	next := decideList(&k, stored.Data, func(namespace string) bool { return r.read.serves(ctx, namespace) })
	if err := r.write.besideKafka(ctx, teamsConfigMap(&k, listName(k.Name), next), len(stored.Data) > 0); err != nil {
		return ctrl.Result{}, err
	}
	for key, reason := range map[string]string{refusedKey: "TeamsRefused", unwatchedKey: "TeamNotWatched"} {
		if note := next[key]; note != "" && note != stored.Data[key] {
			r.write.events().Eventf(&k, nil, corev1.EventTypeWarning, reason, "ReadTeams", "%.1000s", note)
		}
	}
	return ctrl.Result{}, nil
}

// decideList returns the data to store, which is empty for a Kafka without teams.
func decideList(k *strimzi.Kafka, stored map[string]string, serves func(namespace string) bool) map[string]string {
	last, _ := teams.Parse(stored[listKey])
	list, refusal := teams.InForce(k, last)
	next := map[string]string{}
	if text, listed := k.Annotations[names.AnnotationTeams]; refusal == nil && listed {
		next[listKey] = text
	} else if refusal != nil {
		if next[refusedKey] = refusal.Error(); last != nil {
			next[listKey] = stored[listKey]
		}
	}
	if note := unwatched(list, serves); note != "" {
		next[unwatchedKey] = note
	}
	return next
}

func unwatched(list teams.List, serves func(namespace string) bool) string {
	var missing []string
	for _, namespace := range list.Namespaces() {
		if !serves(namespace) {
			missing = append(missing, namespace)
		}
	}
	if len(missing) == 0 {
		return ""
	}
	return fmt.Sprintf("topics and users are ignored in namespaces that Ballast does not watch: add %s to the chart's watchNamespaces", strings.Join(missing, ", "))
}
