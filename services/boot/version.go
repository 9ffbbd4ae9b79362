package boot

import (
	"context"
	"fmt"
	"time"

	"k8s.io/client-go/rest"

	"github.com/ballast-kafka/ballast/services/api"
)

// versionWatch ends a service when the CRDs have changed so that it must speak another version, as when Strimzi is
// upgraded to 1.0. Its next process chooses anew.
type versionWatch struct {
	config *rest.Config
	spoken string
}

func (versionWatch) NeedLeaderElection() bool { return false }

func (w versionWatch) Start(ctx context.Context) error {
	for ticks := time.Tick(30 * time.Second); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-ticks:
		}
		// An API server that does not answer has changed nothing.
		if version, err := api.Version(ctx, w.config); err == nil && version != w.spoken {
			return fmt.Errorf("the CRDs have changed, so the service starts again to use %s in place of %s", version, w.spoken)
		}
	}
}
