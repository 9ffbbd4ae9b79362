package apply

import (
	"context"
	"errors"
	"maps"
	"reflect"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type labelledKey struct{}

// WhileLabelled returns a context in which Object answers with a conflict, and writes nothing, once a resource has
// other labels than it was read with. A label gives a resource to Strimzi, whose first writes a reconcile that is under
// way would otherwise undo.
func WhileLabelled(ctx context.Context, resource client.Object) context.Context {
	return context.WithValue(ctx, labelledKey{}, resource)
}

// precondition is the version at which an object that was seen at this one may be written, or "" for any. It must be
// asked after the object is read: a write of Strimzi's from before that shows in the labels, and a later one in the version.
func (a Applier) precondition(ctx context.Context, seen string) (string, error) {
	before, asked := ctx.Value(labelledKey{}).(client.Object)
	if !asked {
		return "", nil
	}
	now, _ := reflect.New(reflect.TypeOf(before).Elem()).Interface().(client.Object)
	if err := a.Live.Get(ctx, client.ObjectKeyFromObject(before), now); err != nil || maps.Equal(now.GetLabels(), before.GetLabels()) {
		return seen, err
	}
	return "", apierrors.NewConflict(schema.GroupResource{}, before.GetName(), errors.New("its labels have changed since it was read"))
}
