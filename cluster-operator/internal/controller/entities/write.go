package entities

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/topics"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/users"
	"github.com/ballast-kafka/ballast/services/announce"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// writer makes all the writes of a reconcile, in a fixed order.
type writer struct {
	client client.Client
	// live lets a server-side apply be skipped when it would change nothing.
	live client.Reader
}

// prepared are the resources after the patches that come before any write to Kafka, in the order of the decisions.
// Nothing is made in Kafka until its resource cannot vanish unnoticed.
type prepared struct {
	// resources has nil for one whose patch failed.
	resources []client.Object
	err       error
}

func (w writer) prepare(ctx context.Context, patches []patch) prepared {
	resources := make([]client.Object, len(patches))
	err := each(len(patches), func(i int) (err error) {
		resources[i], err = w.metadata(ctx, patches[i])
		return err
	})
	return prepared{resources, err}
}

// topicWrites is what came of acting on topics.
type topicWrites struct {
	prepared    prepared
	replies     topics.Replies
	unreachable error
}

func (w writer) topics(ctx context.Context, to connection, decisions []topicDecision, firstPage bool) topicWrites {
	patches := make([]patch, len(decisions))
	for i, d := range decisions {
		patches[i] = d.prepare
	}
	done := topicWrites{prepared: w.prepare(ctx, patches), unreachable: to.unreachable}
	if !to.answers() {
		return done
	}
	var due []topics.Decision
	for i, d := range decisions {
		if done.prepared.resources[i] != nil {
			due = append(due, d.Decision)
		}
	}
	var mover *topics.Mover
	if firstPage {
		throttle, _ := reassign.Rate(to.kafka.Annotations) // The Kafka's status reports a bad value.
		mover = &topics.Mover{Cluster: string(to.kafka.UID), BytesPerSecond: throttle}
	}
	done.replies, done.unreachable = topics.Apply(ctx, to.session, mover, due)
	return done
}

// userWrites is what came of acting on users.
type userWrites struct {
	prepared    prepared
	refused     users.Refusals
	unreachable error
	// secretErrs are in the order of the decisions.
	secretErrs []error
}

// users gives Kafka the passwords before the Secrets get them, so that no Secret holds one that does not work.
func (w writer) users(ctx context.Context, to connection, decisions []userDecision) userWrites {
	patches := make([]patch, len(decisions))
	for i, d := range decisions {
		patches[i] = d.prepare
	}
	done := userWrites{prepared: w.prepare(ctx, patches), unreachable: to.unreachable, secretErrs: make([]error, len(decisions))}
	if !to.answers() {
		return done
	}
	var due []users.Changes
	for i, d := range decisions {
		if done.prepared.resources[i] != nil {
			due = append(due, d.changes...)
		}
	}
	if done.refused, done.unreachable = users.Apply(ctx, to.session, due); done.unreachable != nil {
		return done
	}
	_ = each(len(decisions), func(i int) error { // The errors go to each user's status.
		if done.prepared.resources[i] != nil && decisions[i].refusal(done.refused) == nil {
			done.secretErrs[i] = w.secrets(ctx, decisions[i])
		}
		return nil
	})
	return done
}

func (w writer) secrets(ctx context.Context, d userDecision) error {
	if d.secret != nil {
		secret := d.secret.DeepCopy()
		if err := (apply.Applier{Client: w.client, Live: w.live}).Object(ctx, secret); err != nil {
			return err
		}
		// While Strimzi has a claim on it, an old password or key would outlast a change of authentication.
		if shed := takeover.Shed(secret); shed != nil {
			if err := w.client.Patch(ctx, shed, client.MergeFromWithOptions(secret, client.MergeFromWithOptimisticLock{})); err != nil {
				return err
			}
		}
	}
	if d.unusedSecret != nil {
		return client.IgnoreNotFound(w.client.Delete(ctx, d.unusedSecret, client.Preconditions{UID: &d.unusedSecret.UID}))
	}
	return nil
}

func (w writer) roster(ctx context.Context, k *strimzi.Kafka, namespace string, stored, next teams.Roster) error {
	configMap := teamsConfigMap(k, rosterName(k.Name, namespace), nil)
	if configMap.Labels[labelTeam] = namespace; len(next) > 0 {
		configMap.Data = map[string]string{rosterKey: next.String()}
	}
	return w.besideKafka(ctx, configMap, len(stored) > 0)
}

// besideKafka writes one of the ConfigMaps about teams, or deletes it if it has no data.
func (w writer) besideKafka(ctx context.Context, configMap *corev1.ConfigMap, exists bool) error {
	if len(configMap.Data) > 0 {
		// Past the cache, which may still hold what was there two writes ago.
		return apply.Applier{Client: uncached{w.client, w.live}, Live: w.live}.Object(ctx, configMap)
	} else if exists {
		return client.IgnoreNotFound(w.client.Delete(ctx, configMap))
	}
	return nil
}

// uncached is a client that gets objects from the API server.
type uncached struct {
	client.Client
	live client.Reader
}

func (u uncached) Get(ctx context.Context, key client.ObjectKey, object client.Object, options ...client.GetOption) error {
	return u.live.Get(ctx, key, object, options...)
}

func (w writer) events() announce.Recorder {
	return announce.Recorder{Client: w.client, Controller: "ballast.io/cluster-operator"}
}

func (w writer) reports(ctx context.Context, reports []report) error {
	events := w.events()
	return each(len(reports), func(i int) error {
		r := reports[i]
		for _, note := range r.deletions {
			events.Eventf(r.metadata.from, nil, corev1.EventTypeWarning, "RecordsWillBeDeleted", "AlterConfig", "%s", note)
		}
		resource, err := w.metadata(ctx, r.metadata)
		if err != nil || r.status == nil {
			return err
		}
		next := resource.DeepCopyObject().(client.Object)
		r.status(next)
		return w.client.Status().Patch(ctx, next, client.MergeFromWithOptions(resource, client.MergeFromWithOptimisticLock{}))
	})
}

// metadata returns the resource as it then is. The precondition proves that the decision was not made on a stale copy.
func (w writer) metadata(ctx context.Context, p patch) (client.Object, error) {
	if p.to == nil {
		return p.from, nil
	}
	next := p.to.DeepCopyObject().(client.Object)
	if err := w.client.Patch(ctx, next, client.MergeFromWithOptions(p.from, client.MergeFromWithOptimisticLock{})); err != nil {
		return nil, err
	}
	next.SetManagedFields(nil) // A page holds hundreds of these.
	return next, nil
}

// each does something for every index, a few at a time, whatever becomes of the others.
func each(count int, do func(int) error) error {
	errs := make([]error, count)
	var group errgroup.Group
	group.SetLimit(8)
	for i := range count {
		group.Go(func() error {
			errs[i] = client.IgnoreNotFound(do(i))
			return nil
		})
	}
	_ = group.Wait() // The errors are in errs.
	errs = slices.DeleteFunc(errs, func(err error) bool { return err == nil })
	return errors.Join(errs[:min(len(errs), 3)]...)
}
