// Package apply writes objects by server-side apply, and only when one of Ballast's own fields differs. What others add
// to an object is neither removed nor a reason to write.
package apply

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Manager is Ballast's field manager.
const Manager = "ballast"

// annotationApplied is a hash of what was last applied. It shows that a field is no longer wanted, which a look at the
// live object cannot, since anyone might have set that field.
const annotationApplied = "ballast.io/applied"

// Applier writes objects.
type Applier struct {
	// Client reads from the cache, and Live from the API server.
	Client client.Client
	Live   client.Reader
}

// Object makes the live object agree with wanted, and then fills wanted with it. A resourceVersion in wanted is a
// precondition. It refuses an object that something else controls.
func (a Applier) Object(ctx context.Context, wanted client.Object) error {
	kind, err := a.Client.GroupVersionKindFor(wanted)
	if err != nil {
		return err
	}
	if err := a.object(ctx, wanted); err != nil {
		return fmt.Errorf("applying %s %s: %w", kind.Kind, wanted.GetName(), err)
	}
	return nil
}

func (a Applier) object(ctx context.Context, wanted client.Object) error {
	fields, err := own(wanted)
	if err != nil {
		return err
	}
	target, seen := reflect.ValueOf(wanted).Elem(), ""
	// The cache may lag behind our own last write, so only the API server can say that a write is needed.
	for _, reader := range []client.Reader{a.Client, a.Live} {
		live, _ := reflect.New(target.Type()).Interface().(client.Object)
		live.GetObjectKind().SetGroupVersionKind(wanted.GetObjectKind().GroupVersionKind()) // An untyped object has no other.
		err := reader.Get(ctx, client.ObjectKeyFromObject(wanted), live)
		if seen = live.GetResourceVersion(); apierrors.IsNotFound(err) {
			continue
		} else if err != nil {
			return err
		}
		if owner, ours := metav1.GetControllerOf(live), metav1.GetControllerOf(wanted); owner != nil && ours != nil && owner.UID != ours.UID {
			return fmt.Errorf("the name is taken by an object of another %s, %s", owner.Kind, owner.Name)
		}
		have, err := runtime.DefaultUnstructuredConverter.ToUnstructured(live)
		if err != nil {
			return err
		}
		if holds("", have, fields.Object) {
			target.Set(reflect.ValueOf(live).Elem())
			return nil
		}
	}
	version, err := a.precondition(ctx, seen)
	if err != nil {
		return err
	}
	kind, err := a.Client.GroupVersionKindFor(wanted)
	if err != nil {
		return err
	}
	fields.SetGroupVersionKind(kind)
	fields.SetResourceVersion(cmp.Or(wanted.GetResourceVersion(), version))
	if err := a.Client.Apply(ctx, client.ApplyConfigurationFromUnstructured(fields), client.FieldOwner(Manager), client.ForceOwnership); err != nil {
		return err
	}
	target.SetZero()
	return runtime.DefaultUnstructuredConverter.FromUnstructured(fields.Object, wanted)
}

// DeleteOwned deletes the very object that was read, if the owner controls it and it is not on its way out. For an object
// that has only a name, it reads what has that name now.
func (a Applier) DeleteOwned(ctx context.Context, owner, object client.Object) error {
	if object.GetUID() == "" {
		if err := a.Live.Get(ctx, client.ObjectKeyFromObject(object), object); err != nil {
			return err
		}
	}
	if !metav1.IsControlledBy(object, owner) || object.GetDeletionTimestamp() != nil {
		return nil
	}
	return a.Client.Delete(ctx, object, client.Preconditions{UID: new(object.GetUID())})
}

// own returns the fields that Ballast sets, with their hash.
func own(wanted client.Object) (*unstructured.Unstructured, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(wanted)
	if err != nil {
		return nil, err
	}
	content = maps.Clone(content) // That of an untyped object is its own.
	maps.DeleteFunc(content, func(key string, _ any) bool { return key == "status" || key == "kind" || key == "apiVersion" })
	fields := &unstructured.Unstructured{Object: content}
	fields.SetResourceVersion("")
	unstructured.RemoveNestedField(content, "metadata", "annotations", annotationApplied)
	text, err := json.Marshal(content)
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256(text)
	return fields, unstructured.SetNestedField(content, fmt.Sprintf("%x", sum[:8]), "metadata", "annotations", annotationApplied)
}

// holds reports whether have includes all of want.
func holds(field string, have, want any) bool {
	switch want := want.(type) {
	case nil:
		return true
	case map[string]any:
		have, _ := have.(map[string]any)
		// A selector is one value: a label that is added to it changes what it means.
		if (field == "selector" || field == "matchLabels") && len(have) != len(want) {
			return false
		}
		for key, value := range want {
			if !holds(key, have[key], value) {
				return false
			}
		}
		return true
	case []any:
		have, _ := have.([]any)
		if field != "ports" && field != "ownerReferences" && field != "finalizers" {
			return slices.EqualFunc(have, want, func(have, want any) bool { return holds("", have, want) })
		}
		// The API server merges these lists, so others may have items of their own there.
		return !slices.ContainsFunc(want, func(want any) bool {
			return !slices.ContainsFunc(have, func(have any) bool { return holds("", have, want) })
		})
	default:
		return have == want
	}
}
