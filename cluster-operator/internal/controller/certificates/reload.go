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

	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// annotationCertificates is changed on a pod to make its kubelet refresh the volumes now, and not within a minute or so.
const annotationCertificates = "ballast.io/certificates"

const (
	reloadTimeout = 5 * time.Second
	// A broker is restarted instead once it has been told to reload this often and for this long, which leaves the
	// kubelet time for several of its own refreshes.
	giveUpAfterTries = 8
	giveUpAfter      = 5 * time.Minute
)

// attempt is how a reload has gone so far. Forgetting it only delays the restart that takes its place.
type attempt struct {
	first, next time.Time
	tries       int
	trouble     error
}

// attempts are by pod and content.
type attempts struct {
	mu    sync.Mutex
	byKey map[string]*attempt
}

// of returns an attempt that only the cluster's own reconcile uses.
func (a *attempts) of(reload pki.Reload, now time.Time) *attempt {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.byKey == nil {
		a.byKey = map[string]*attempt{}
	}
	key := reload.Node.PodUID + reload.Key
	if a.byKey[key] == nil {
		a.byKey[key] = &attempt{first: now, next: now}
	}
	return a.byKey[key]
}

// forget drops what is older than any attempt that still matters.
func (a *attempts) forget(now time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for key, old := range a.byKey {
		if now.Sub(old.first) > 24*time.Hour {
			delete(a.byKey, key)
		}
	}
}

func (p *pass) reload(ctx context.Context, reloads []pki.Reload) error {
	now := p.state.Now
	p.attempts.forget(now)
	if len(reloads) == 0 {
		return nil
	}
	dialer, err := kafka.NewDialer(p.kafka.Namespace, p.kafka.Name, p.state.Secrets[names.OperatorCerts(p.kafka.Name)].Data)
	if err != nil {
		return err
	}
	errs := make([]error, len(reloads))
	var group sync.WaitGroup
	for i, reload := range reloads {
		if a := p.attempts.of(reload, now); reload.Node.Ready && !now.Before(a.next) {
			group.Go(func() { errs[i] = p.reloadNode(ctx, dialer, reload, a) })
		}
	}
	group.Wait()

	warned := false
	for _, reload := range reloads {
		a := p.attempts.of(reload, now)
		if reload.Node.Ready {
			p.recheckAfter(max(a.next.Sub(now), time.Second))
		}
		if a.trouble != nil && now.Sub(a.first) > 30*time.Second && !warned {
			p.warn("CertificateReloadWaiting", fmt.Sprintf("%s has not been seen to serve its new certificates: %v", reload.Node.Name, a.trouble))
			warned = true
		}
	}
	return errors.Join(errs...)
}

// reloadNode returns only the API server's errors. Not being able to see Kafka is no reason to restart it, so that
// leaves the reload pending.
func (p *pass) reloadNode(ctx context.Context, dialer *kafka.Dialer, reload pki.Reload, a *attempt) error {
	now := p.state.Now
	a.next = now.Add(min(max(now.Sub(a.first)/4, time.Second), time.Minute))
	if err := p.refreshVolumes(ctx, p.pods[reload.Node.Name], reload.Key); err != nil {
		return err
	}
	kafkaCtx, cancel := context.WithTimeout(ctx, reloadTimeout)
	defer cancel()
	a.trouble = served(kafkaCtx, dialer, reload.Node.Name, p.kafka.Spec.Kafka.Listeners, p.state.Secrets[reload.Node.Name].Data)
	switch {
	case a.trouble == nil:
		reload.Confirmed.Event = &pki.Notice{Reason: "CertificatesReloaded", Message: reload.Node.Name + " serves its new certificates"}
		return p.write(ctx, reload.Confirmed)
	case !errors.Is(a.trouble, errOutdated):
		return nil
	case a.tries >= giveUpAfterTries && now.Sub(a.first) > giveUpAfter && reload.Node.Current:
		reload.Failed.Event = &pki.Notice{Reason: "CertificatesNotReloaded", Message: fmt.Sprintf("%s will be restarted: %v", reload.Node.Name, a.trouble)}
		return p.write(ctx, reload.Failed)
	}
	if reached, err := askToReload(kafkaCtx, dialer, reload.Node.Name); reached {
		a.tries++
		a.trouble = errors.Join(a.trouble, err)
	} else {
		a.trouble = err
	}
	return nil
}

func (p *pass) refreshVolumes(ctx context.Context, pod *corev1.Pod, key string) error {
	if pod.Annotations[annotationCertificates] == key {
		return nil
	}
	touched := pod.DeepCopy()
	metav1.SetMetaDataAnnotation(&touched.ObjectMeta, annotationCertificates, key)
	if err := p.Apply.Client.Patch(ctx, touched, client.MergeFrom(pod)); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("annotating pod %s: %w", pod.Name, err)
	}
	return nil
}
