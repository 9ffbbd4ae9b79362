package quorum

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/upgrade"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// WantsDynamic reads names.AnnotationQuorum on a Kafka.
func WantsDynamic(annotations map[string]string) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(annotations[names.AnnotationQuorum])) {
	case "dynamic":
		return true, nil
	case "":
		return false, nil
	}
	return false, fmt.Errorf("%s is %.64q: write dynamic, or remove it. A quorum cannot be made static", names.AnnotationQuorum, annotations[names.AnnotationQuorum])
}

// Conversion is the task of making a static quorum dynamic. It cannot be undone.
type Conversion struct{}

// ConversionResult says whether the quorum was dynamic when the run began.
type ConversionResult = background.Result[Conversion, bool]

// Convert is a background job, and may be repeated.
func Convert(ctx context.Context, c background.Cluster, _ Conversion, _ bool) (dynamic bool, _ time.Duration, err error) {
	err = c.Session(ctx, func(ctx context.Context, s *admin.Session) error {
		seen, err := s.Quorum(ctx)
		if err != nil {
			return err
		}
		if dynamic = seen.Dynamic; dynamic {
			return nil
		}
		return upgrade.MakeQuorumDynamic(ctx, s)
	})
	return dynamic, time.Second, err
}

// Static is a cluster whose user has asked for a dynamic quorum.
type Static struct {
	Phase   layout.Phase
	Version string
	// Level is the metadata's, and 0 if Kafka has not said.
	Level int16
	Pools []layout.Pool
	// WayBack says that it can still be given back to Strimzi, and RolledOut that no node can return on an older Kafka.
	WayBack, RolledOut bool
	Result             *ConversionResult
}

// NextConversion returns the task for Kafka, if it is due.
func NextConversion(s Static) (*Conversion, []wait.Wait) {
	const goal = "the controller quorum is to become dynamic"
	if why := s.obstacle(); why != "" {
		return nil, []wait.Wait{wait.Warn(layout.ReasonQuorum, "%s, but stays as it is, because %s", goal, why)}
	}
	switch result := s.Result.For(Conversion{}); {
	case !s.RolledOut || s.Level == 0:
		return nil, []wait.Wait{wait.For(wait.Reconfiguring, "%s once every node runs well on Kafka %s", goal, s.Version)}
	case result != nil && result.Err != nil:
		return &Conversion{}, []wait.Wait{wait.Warn(layout.ReasonQuorum, "%s, and Kafka has not done that: %v", goal, result.Err)}
	}
	return &Conversion{}, []wait.Wait{wait.For(wait.Reconfiguring, "%s", goal)}
}

func (s Static) obstacle() string {
	switch newest := versions.NewestMetadata(s.Version); {
	case s.Phase.HasEnsemble():
		return "the cluster runs on ZooKeeper"
	case s.WayBack:
		return "Strimzi could not take the cluster back afterwards: finish the take-over first"
	case newest < dynamicKafkaFrom:
		return "that needs Kafka 4.1 or later"
	case s.Level > 0 && s.Level < dynamicMetadataFrom:
		return "that needs the metadata version 3.9 or later"
	case slices.ContainsFunc(s.Pools, func(pool layout.Pool) bool { return pool.Has(strimzi.RoleController) && !pool.KeepsMetadata() }):
		return "its controllers have ephemeral storage, and a dynamic quorum could not form again if all of them restarted"
	}
	return ""
}
