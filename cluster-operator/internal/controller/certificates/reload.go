package certificates

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
)

// annotationCertificates is changed on a pod to make its kubelet refresh the volumes now, and not within a minute or so.
const annotationCertificates = "ballast.io/certificates"

const (
	reloadTimeout = 5 * time.Second
	// A broker is restarted instead once it has been told to reload this often and for this long, which leaves the
	// kubelet time for several of its own refreshes.
	giveUpAfterTries = 8
	giveUpAfter      = 5 * time.Minute
	warnAfter        = 30 * time.Second
)

// reloadTask is the brokers that have yet to be seen to serve what their Secrets hold.
type reloadTask struct {
	Listeners []strimzi.Listener
	// Brokers are by attemptKey.
	Brokers map[string]reloading
}

type reloading struct {
	Pod    string
	Secret map[string][]byte
}

func attemptKey(reload pki.Reload) string { return reload.Node.PodUID + reload.Key }

// attempts are by attemptKey. Forgetting one only delays the restart that takes the reload's place.
type attempts map[string]attempt

// attempt is how a reload has gone so far.
type attempt struct {
	First, Last time.Time
	Tries       int
	// Outdated says that the broker was last seen with its earlier certificates, as opposed to not seen at all.
	Served, Outdated bool
	Trouble          string
}

func (a attempt) due(now time.Time) bool {
	return !a.Served && now.Sub(a.Last) >= min(a.Last.Sub(a.First)/4, time.Minute)
}

// reloadBrokers is the background job.
func reloadBrokers(ctx context.Context, c background.Cluster, task reloadTask, last attempts) (attempts, time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, reloadTimeout)
	defer cancel()
	next := attempts{}
	var mu sync.Mutex
	var group sync.WaitGroup
	for key, broker := range task.Brokers {
		group.Go(func() {
			a := last[key]
			if a.due(time.Now()) {
				a = tryReload(ctx, c.Dialer, broker, task.Listeners, a)
			}
			mu.Lock()
			defer mu.Unlock()
			next[key] = a
		})
	}
	group.Wait()
	return next, time.Second, nil
}

func tryReload(ctx context.Context, dialer *kafka.Dialer, broker reloading, listeners []strimzi.Listener, a attempt) attempt {
	if a.Last = time.Now(); a.First.IsZero() {
		a.First = a.Last
	}
	err := served(ctx, dialer, broker.Pod, listeners, broker.Secret)
	if a.Served, a.Outdated = err == nil, errors.Is(err, errOutdated); a.Outdated {
		if reached, askErr := askToReload(ctx, dialer, broker.Pod); reached {
			a.Tries, err = a.Tries+1, errors.Join(err, askErr)
		} else {
			err = askErr
		}
	}
	a.Trouble = kafka.Describe(err)
	return a
}

// reloadStep is what the attempts so far call for.
type reloadStep struct {
	writes []pki.Write
	// pending are the reloads to go on with.
	pending []pki.Reload
	waits   []wait.Wait
}

// nextReloads restarts only a broker that is seen not to reload. Not being able to see Kafka is no reason to.
func nextReloads(reloads []pki.Reload, seen attempts) (step reloadStep) {
	for _, reload := range reloads {
		a, name := seen[attemptKey(reload)], reload.Node.Name
		switch lasted := a.Last.Sub(a.First); {
		case !reload.Node.Ready:
		case a.Served:
			reload.Confirmed.Event = &pki.Notice{Reason: "CertificatesReloaded", Message: name + " serves its new certificates"}
			step.writes = append(step.writes, reload.Confirmed)
		case a.Outdated && a.Tries > giveUpAfterTries && lasted > giveUpAfter && reload.Node.Current:
			reload.Failed.Event = &pki.Notice{Reason: "CertificatesNotReloaded", Message: name + " will be restarted: " + a.Trouble}
			step.writes = append(step.writes, reload.Failed)
		default:
			if step.pending = append(step.pending, reload); lasted > warnAfter && len(step.waits) == 0 {
				step.waits = append(step.waits, wait.Warn("CertificateReloadWaiting", "%s has not been seen to serve its new certificates: %s", name, a.Trouble))
			}
		}
	}
	return step
}

// reload acts on what the job has seen, and gives it the brokers that are left.
func (k *Keeper) reload(ctx context.Context, kafka *strimzi.Kafka, read *snapshot, reloads []pki.Reload) ([]wait.Wait, error) {
	key := client.ObjectKeyFromObject(kafka)
	var seen attempts
	if latest := k.reloads.Latest(key); latest != nil {
		seen = latest.Answer
	}
	step := nextReloads(reloads, seen)
	err := k.writeAll(ctx, kafka, read, step.writes)
	if len(step.pending) == 0 {
		k.StopReloading(key)
		return nil, err
	}
	task := &reloadTask{Listeners: kafka.Spec.Kafka.Listeners, Brokers: map[string]reloading{}}
	for _, reload := range step.pending {
		err = errors.Join(err, k.refreshVolumes(ctx, read.pods[reload.Node.Name], reload.Key))
		task.Brokers[attemptKey(reload)] = reloading{reload.Node.Name, read.state.Secrets[reload.Node.Name].Data}
	}
	k.reloads.Set(key, task, background.Targets{})
	return step.waits, err
}

// StopReloading leaves a cluster's brokers alone until its certificates are next looked at.
func (k *Keeper) StopReloading(kafka client.ObjectKey) {
	k.reloads.Set(kafka, nil, background.Targets{})
}

func (k *Keeper) refreshVolumes(ctx context.Context, pod *corev1.Pod, key string) error {
	if pod.Annotations[annotationCertificates] == key {
		return nil
	}
	touched := pod.DeepCopy()
	metav1.SetMetaDataAnnotation(&touched.ObjectMeta, annotationCertificates, key)
	if err := k.apply.Client.Patch(ctx, touched, client.MergeFrom(pod)); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("annotating pod %s: %w", pod.Name, err)
	}
	return nil
}
