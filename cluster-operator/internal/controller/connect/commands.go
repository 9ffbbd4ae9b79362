package connect

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/connectors"
	rest "github.com/ballast-kafka/ballast/services/connect"
)

func (run *connectorRun) obey(ctx context.Context, owner client.Object, w connectors.Wanted, command connectors.Command, have *rest.Connector) error {
	order, err := w.Order(command, have)
	if err != nil {
		return err
	}
	if order.From != "" {
		var from corev1.ConfigMap
		if err := run.live.Get(ctx, types.NamespacedName{Namespace: run.key.Namespace, Name: order.From}, &from); err != nil {
			return err
		}
		offsets := json.RawMessage(strings.TrimPrefix(from.Data[w.OffsetsKey], "\ufeff"))
		if order.Body = offsets; !json.Valid(offsets) {
			return fmt.Errorf("the ConfigMap %s has no valid JSON under the key %s", order.From, w.OffsetsKey)
		}
	}
	var answer json.RawMessage
	if order.To == "" {
		err = run.call(ctx, order.Call, nil)
	} else if err = run.call(ctx, order.Call, &answer); err == nil {
		err = run.writeOffsets(ctx, owner, order.To, w.OffsetsKey, answer)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", order.Doing, err)
	}
	return nil
}

// writeOffsets keeps the other keys of a ConfigMap that exists. One that it makes goes with the resource.
func (run *connectorRun) writeOffsets(ctx context.Context, owner client.Object, name, key string, offsets json.RawMessage) error {
	text, err := json.MarshalIndent(offsets, "", "  ")
	if err != nil {
		return err
	}
	configMap := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: run.key.Namespace, Name: name}}
	before := configMap.DeepCopy()
	configMap.Data = map[string]string{key: string(text)}
	if err := run.kube.Patch(ctx, configMap, client.MergeFrom(before)); !apierrors.IsNotFound(err) {
		return err
	}
	if err := controllerutil.SetOwnerReference(owner, configMap, run.kube.Scheme()); err != nil {
		return err
	}
	return run.kube.Create(ctx, configMap)
}

// removeAnnotations removes each only while it has the value that was obeyed, so never a later command.
func (r *reconciler) removeAnnotations(ctx context.Context, object client.Object, keys []string) error {
	type operation struct {
		Op    string  `json:"op"`
		Path  string  `json:"path"`
		Value *string `json:"value,omitempty"`
	}
	for _, key := range keys {
		path := "/metadata/annotations/" + strings.ReplaceAll(key, "/", "~1")
		patch, err := json.Marshal([]operation{{"test", path, new(object.GetAnnotations()[key])}, {"remove", path, nil}})
		if err != nil {
			return err
		}
		copied, _ := object.DeepCopyObject().(client.Object)
		if err := r.kube.Patch(ctx, copied, client.RawPatch(types.JSONPatchType, patch)); client.IgnoreNotFound(err) != nil && !apierrors.IsInvalid(err) {
			return fmt.Errorf("removing the annotation %s: %w", key, err)
		}
	}
	return nil
}
