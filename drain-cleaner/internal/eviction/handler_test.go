//go:build apiserver

package eviction

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/ballast-kafka/ballast/drain-cleaner/internal/refusals"
	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/names"
)

func (c *cluster) expect(t *testing.T, user string, options *metav1.DeleteOptions, code int32, text string) {
	t.Helper()
	_, err := evict(user, c.pod.Name, options)
	got := metav1.Status{Code: http.StatusOK}
	if refusal, ok := errors.AsType[*apierrors.StatusError](err); ok {
		got = refusal.Status()
	} else if err != nil {
		t.Fatal(err)
	}
	if got.Code != code || !strings.Contains(got.Message, text) {
		t.Fatalf("answer %d %q, want %d with %q", got.Code, got.Message, code, text)
	}
	if apierrors.IsTooManyRequests(err) != (code == 429) || apierrors.IsNotFound(err) != (code == 404) {
		t.Fatalf("client-go takes %d for %s", code, apierrors.ReasonForError(err))
	}
}

func TestADrainerThatRetriesOnlyOn429Finishes(t *testing.T) {
	c := newCluster(t)
	for code, text := range map[codes.Code]string{
		codes.OK:                blockedBy,
		codes.Unavailable:       "(RollerUnreachable): because",
		codes.PermissionDenied:  "(RollerRefused): PermissionDenied: because",
		codes.ResourceExhausted: "RollerRefused",
		codes.NotFound:          "RollerRefused", // The pod is there, whatever the roller's cache says.
	} {
		roller.set(func() error { return status.Error(code, "because") })
		c.expect(t, "drainer", nil, 429, text)
	}
	request := roller.asked()[0]
	if !c.running() || request.GetCluster() != c.kafka.GetName() || request.GetPods()[0].GetUid() != string(c.pod.UID) ||
		request.GetCause() != rollerv1.Cause_CAUSE_EVICTION || request.GetOnBehalfOf() != "drainer" {
		t.Fatalf("running: %t, after the request %v", c.running(), request)
	}

	roller.set(func() error { c.stopPod(); return nil })
	c.expect(t, "drainer", nil, 200, "")
	c.expect(t, "drainer", nil, 200, "")
	if n := len(roller.asked()); n != 1 {
		t.Errorf("%d requests; a terminating pod needs none", n)
	}

	counted := map[string]float64{}
	for _, family := range must(metrics.Registry.Gather()) {
		for _, m := range family.GetMetric() {
			if l := m.GetLabel(); family.GetName() == "ballast_eviction_answers_total" && l[0].GetValue() == c.kafka.GetName() {
				counted[l[1].GetValue()+" "+l[3].GetValue()] = m.GetCounter().GetValue()
			}
		}
	}
	if counted["429 MinISR"] != 1 || counted["429 RollerRefused"] != 3 || counted["200 Terminating"] != 2 {
		t.Errorf("counted %v", counted)
	}
}

func TestARetryByNameLeavesTheReplacementAlone(t *testing.T) {
	for name, rollerErr := range map[string]error{"blocked": nil, "roller unreachable": status.Error(codes.Unavailable, "")} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{GenerateName: "node-"}}
			utilruntime.Must(kube.Create(t.Context(), node))
			roller.set(func() error { return rollerErr })
			c.expect(t, "drainer", nil, 429, "")

			roller.set(nil)
			c.removePod()
			c.expect(t, "drainer", nil, 404, "is gone")
			c.createPod(node.Name)
			for range replicas {
				c.expect(t, "drainer", nil, 404, "is gone")
			}
			if len(roller.asked()) > 0 || !c.running() {
				t.Fatal("the replacement was not left alone")
			}

			c.expect(t, "someone else", nil, 429, blockedBy)
			node.Spec.Taints = []corev1.Taint{{Key: "karpenter.sh/disrupted", Effect: corev1.TaintEffectNoSchedule}}
			utilruntime.Must(kube.Update(t.Context(), node))
			c.expect(t, "drainer", nil, 429, blockedBy)
		})
	}
}

// A replica may die at any moment after it has asked the roller, and the drainer then retries by name.
func TestARefusalIsOnRecordBeforeTheRollerIsAsked(t *testing.T) {
	c := newCluster(t)
	store := refusals.Store{Reader: kube, Namespace: c.pod.Namespace}
	onRecord := func() types.UID {
		return must(store.Recent(t.Context(), client.ObjectKeyFromObject(c.pod), "drainer", time.Now()))
	}
	whenAsked := make(chan types.UID, 1)
	roller.set(func() error { whenAsked <- onRecord(); c.stopPod(); return nil })
	c.expect(t, "drainer", nil, 200, "")
	if before, after := <-whenAsked, onRecord(); before != c.pod.UID || after != "" {
		t.Errorf("the record had %q when the roller was asked, and has %q after the admission", before, after)
	}
}

func TestAPodThatGoesDuringTheCallIsNotFound(t *testing.T) {
	c := newCluster(t)
	old := metav1.NewPreconditionDeleteOptions(string(c.pod.UID))
	roller.set(func() error { c.removePod(); c.createPod("second"); return nil })
	c.expect(t, "drainer", nil, 404, "is gone")
	c.expect(t, "drainer", old, 404, "is gone")
	if len(roller.asked()) != 1 || !c.running() {
		t.Error("the replacement was not left alone")
	}
}

func TestADryRunChangesNothing(t *testing.T) {
	c := newCluster(t)
	for _, warned := range []warnings{
		must(evict("drainer", c.pod.Name, &metav1.DeleteOptions{DryRun: []string{metav1.DryRunAll}})),
		must(evict("drainer", c.pod.Name, nil, metav1.DryRunAll)),
	} {
		if len(warned) != 1 || !strings.Contains(warned[0], blockedBy) {
			t.Errorf("warnings %q", warned)
		}
	}
	if len(roller.asked()) > 0 || !c.running() {
		t.Error("a dry run had an effect")
	}
}

func TestOtherPodsAreAdmitted(t *testing.T) {
	for name, disown := range map[string]func(*cluster){
		"another owner": func(c *cluster) {
			c.pod.OwnerReferences[0].UID = "other"
			utilruntime.Must(kube.Update(t.Context(), c.pod))
		},
		"our labels on a StatefulSet's pod": func(c *cluster) {
			c.pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: "StatefulSet", Name: "s", UID: "s", Controller: new(true)}}
			c.label()
		},
		"another operator's pod set": func(c *cluster) {
			c.set.Labels = nil
			utilruntime.Must(kube.Update(t.Context(), c.set))
			c.awaitOwned(false)
		},
		"an earlier Kafka of the same name": func(c *cluster) {
			c.set.OwnerReferences[0].UID = "earlier"
			utilruntime.Must(kube.Update(t.Context(), c.set))
			c.awaitOwned(false)
		},
		"a deleted Kafka": func(c *cluster) {
			c.label()
			utilruntime.Must(kube.Delete(t.Context(), c.kafka))
			c.awaitOwned(false)
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			disown(c)
			c.expect(t, "drainer", nil, 200, "")
			if len(roller.asked()) > 0 || c.running() {
				t.Error("the eviction did not simply go through")
			}
		})
	}
}

func TestOrphanedPodsStayGuarded(t *testing.T) {
	for name, orphan := range map[string]func(*cluster){
		"the pod set is gone": func(c *cluster) {
			c.pod.OwnerReferences = nil
			utilruntime.Must(kube.Delete(t.Context(), c.set))
			c.awaitOwned(false)
		},
		"the pod set is back, and has not adopted the pod": func(c *cluster) { c.pod.OwnerReferences = nil },
		"all was restored without owners": func(c *cluster) {
			c.pod.OwnerReferences, c.set.OwnerReferences = nil, nil
			utilruntime.Must(kube.Update(t.Context(), c.set))
			c.awaitOwned(false)
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			orphan(c)
			c.label()
			c.expect(t, "drainer", nil, 429, blockedBy)
			if asked := roller.asked()[0].GetCluster(); asked != c.kafka.GetName() || !c.running() {
				t.Errorf("the roller was asked about %s; running: %t", asked, c.running())
			}
		})
	}
}

func (c *cluster) label() {
	c.pod.Labels = map[string]string{names.LabelManagedBy: names.ManagedBy, names.LabelCluster: c.kafka.GetName()}
	utilruntime.Must(kube.Update(context.Background(), c.pod))
}
