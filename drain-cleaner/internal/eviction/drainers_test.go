//go:build apiserver

package eviction

import (
	"strings"
	"testing"
	"time"

	policyv1beta1 "k8s.io/api/policy/v1beta1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
)

// Cluster API evicts a node's pods one after another, in the same order in each pass of ten seconds.
func TestOnlyTheFirstRefusalWaitsForTheRoller(t *testing.T) {
	c := newCluster(t)
	c.expect(t, "cluster-api", nil, 429, blockedBy)

	// A call that waited now would run out of time, and give another reason.
	for _, replica := range replicas {
		replica.holdFor = time.Hour
		t.Cleanup(func() { replica.holdFor = lookEvery })
	}
	for range replicas {
		c.expect(t, "cluster-api", nil, 429, blockedBy)
	}
	if n := len(roller.asked()); n != 1+len(replicas) {
		t.Errorf("%d requests; each retry must renew the first", n)
	}

	roller.set(func() error { time.AfterFunc(2*lookEvery, c.stopPod); return nil })
	c.expect(t, "another drainer", nil, 200, "")
}

// Cluster Autoscaler still sends policy/v1beta1, which the webhook's rule does not name.
func TestAnEvictionOfTheOldAPIVersionIsGuarded(t *testing.T) {
	c := newCluster(t)
	err := kubernetes.NewForConfigOrDie(config).CoreV1().Pods(namespace).EvictV1beta1(t.Context(), &policyv1beta1.Eviction{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: c.pod.Name}, DeleteOptions: metav1.NewDeleteOptions(30),
	})
	if !apierrors.IsTooManyRequests(err) || !strings.Contains(err.Error(), blockedBy) || !c.running() {
		t.Errorf("got %v; running: %t", err, c.running())
	}
}
