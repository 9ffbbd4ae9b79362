package dryrun

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/preview"
)

// callTimeout is above that of the operator's webhook.
const callTimeout = 45 * time.Second

// Result is what would become of a topic, a user, or a Kafka with its pools.
type Result struct {
	Kind      string          `json:"kind"`
	Namespace string          `json:"namespace"`
	Name      string          `json:"name"`
	Effects   preview.Effects `json:"effects"`
}

// subject is a resource to ask the operator about.
type subject struct {
	Result
	// object is as the files have it. It is nil for a Kafka of which they have only pools.
	object *unstructured.Unstructured
	pools  []map[string]any
}

// Plan changes nothing.
func Plan(ctx context.Context, kube client.Client, resources []*unstructured.Unstructured) ([]Result, error) {
	p := &planner{kube: client.NewDryRunClient(kube)}
	for _, object := range resources {
		if object.GetKind() != kindPool {
			p.subject(object.GetKind(), object.GetNamespace(), object.GetName()).object = object
		} else if err := p.addPool(ctx, object); err != nil {
			return nil, fmt.Errorf("KafkaNodePool %s: %w", object.GetName(), err)
		}
	}
	var results []Result
	for _, s := range p.subjects {
		if err := p.ask(ctx, s); err != nil {
			return nil, fmt.Errorf("%s %s: %w", s.Kind, s.Name, err)
		}
		results = append(results, s.Result)
	}
	return results, nil
}

type planner struct {
	kube     client.Client
	subjects []*subject
}

func (p *planner) subject(kind, namespace, name string) *subject {
	if i := slices.IndexFunc(p.subjects, func(s *subject) bool { return s.Kind == kind && s.Namespace == namespace && s.Name == name }); i >= 0 {
		return p.subjects[i]
	}
	s := &subject{Result: Result{kind, namespace, name, preview.Effects{}}}
	p.subjects = append(p.subjects, s)
	return s
}

// addPool gives a pool, as it would be stored, to its Kafka and to any that it would leave.
func (p *planner) addPool(ctx context.Context, pool *unstructured.Unstructured) error {
	live, err := p.get(ctx, pool)
	if err != nil {
		return err
	}
	stored, err := p.apply(ctx, pool, live, "")
	clusters := []string{cmp.Or(stored, pool).GetLabels()[names.LabelCluster], cmp.Or(live, pool).GetLabels()[names.LabelCluster]}
	if clusters = slices.DeleteFunc(slices.Compact(clusters), func(name string) bool { return name == "" }); len(clusters) == 0 {
		p.subject(kindPool, pool.GetNamespace(), pool.GetName()).Effects.Add(preview.Refuse, "metadata.labels", "set %s to the name of a Kafka", names.LabelCluster)
	}
	for _, cluster := range clusters {
		s := p.subject(kindKafka, pool.GetNamespace(), cluster)
		if rejected(err) {
			s.Effects.Add(preview.Refuse, kindPool+" "+pool.GetName(), "%v", err)
		} else if err != nil {
			return err
		} else {
			stored.SetManagedFields(nil)
			unstructured.RemoveNestedField(stored.Object, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
			s.pools = append(s.pools, stored.Object)
		}
	}
	return nil
}

func rejected(err error) bool { return apierrors.IsBadRequest(err) || apierrors.IsInvalid(err) }

func (p *planner) ask(ctx context.Context, s *subject) error {
	if s.Kind == kindPool {
		return nil
	}
	name := &unstructured.Unstructured{}
	name.SetGroupVersionKind(strimzi.GroupVersion.WithKind(s.Kind))
	name.SetNamespace(s.Namespace)
	name.SetName(s.Name)
	live, err := p.get(ctx, cmp.Or(s.object, name))
	if err != nil {
		return err
	}
	if s.object == nil && live == nil {
		s.Effects.Add(preview.Refuse, "metadata.labels", "a pool names this Kafka, which is neither in the files nor in the namespace")
		return nil
	}
	// The API server calls both of the operator's webhooks at once and reports one denial, so the question comes second.
	if s.object != nil {
		if _, err := p.apply(ctx, s.object, live, ""); rejected(err) {
			s.Effects.Add(preview.Refuse, s.Kind+" "+s.Name, "%v", err)
		} else if err != nil {
			return err
		}
	}
	if len(s.Effects) > 0 {
		return nil
	}
	question, err := json.Marshal(append([]map[string]any{}, s.pools...))
	if err != nil {
		return err
	}
	_, err = p.apply(ctx, s.object, live, string(question))
	effects, answered := preview.FromError(err)
	if !answered {
		return cmp.Or(err, errors.New("the operator does not answer: check that its pods are ready, and that it serves namespace "+s.Namespace))
	}
	s.Effects = append(s.Effects, effects...)
	return nil
}

// get returns nil for a resource that does not exist.
func (p *planner) get(ctx context.Context, like *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	live := &unstructured.Unstructured{}
	live.SetGroupVersionKind(like.GroupVersionKind())
	if err := p.kube.Get(ctx, client.ObjectKeyFromObject(like), live); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return live, nil
}

// apply is a dry run of kubectl apply, with a question for the operator unless that is empty. Either object may be nil.
func (p *planner) apply(ctx context.Context, wanted, live *unstructured.Unstructured, question string) (_ *unstructured.Unstructured, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	next := cmp.Or(wanted, live).DeepCopy()
	if question != "" {
		meta := metav1.ObjectMeta{Annotations: next.GetAnnotations()}
		metav1.SetMetaDataAnnotation(&meta, preview.Annotation, question)
		next.SetAnnotations(meta.Annotations)
	}
	strict := client.FieldValidation(metav1.FieldValidationStrict)
	if live == nil {
		next.SetResourceVersion("")
		err = p.kube.Create(ctx, next, strict)
	} else {
		var patch []byte
		if patch, err = mergePatch(next, live); err == nil {
			err = p.kube.Patch(ctx, next, client.RawPatch(types.MergePatchType, patch), strict)
		}
	}
	if err != nil {
		return nil, err
	}
	return next, nil
}

// mergePatch removes what kubectl last applied and the file lacks. Without a record of that, the file is the whole spec.
func mergePatch(wanted, live *unstructured.Unstructured) ([]byte, error) {
	wanted = wanted.DeepCopy()
	wanted.SetResourceVersion("")
	modified, wantedErr := wanted.MarshalJSON()
	current, liveErr := live.MarshalJSON()
	original, specErr := json.Marshal(map[string]any{"spec": live.Object["spec"]})
	if applied := live.GetAnnotations()[corev1.LastAppliedConfigAnnotation]; applied != "" {
		original = []byte(applied)
	}
	if err := errors.Join(wantedErr, liveErr, specErr); err != nil {
		return nil, err
	}
	return jsonmergepatch.CreateThreeWayJSONMergePatch(original, modified, current)
}
