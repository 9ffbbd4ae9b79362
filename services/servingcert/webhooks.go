package servingcert

import (
	"bytes"
	"context"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// ToWebhooks keeps the caBundle of a ValidatingWebhookConfiguration current, and writes no other field.
func ToWebhooks(mgr ctrl.Manager, name string) Publisher {
	return func(ctx context.Context, bundle []byte) error {
		var have admissionregistrationv1.ValidatingWebhookConfiguration
		if err := mgr.GetAPIReader().Get(ctx, client.ObjectKey{Name: name}, &have); err != nil {
			return err
		}
		want, changed := have.DeepCopy(), false
		for i := range want.Webhooks {
			config := &want.Webhooks[i].ClientConfig
			changed = changed || !bytes.Equal(config.CABundle, bundle)
			config.CABundle = bundle
		}
		if !changed {
			return nil
		}
		return mgr.GetClient().Patch(ctx, want, client.StrategicMergeFrom(&have, client.MergeFromWithOptimisticLock{}), FieldOwner)
	}
}
