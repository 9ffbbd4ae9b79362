package upgrade

import (
	"context"
	"errors"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
)

const (
	metadataFeature, quorumFeature = "metadata.version", "kraft.version"
	// againAfter is the pause once there is nothing to change, or Kafka has refused.
	againAfter = 15 * time.Second
)

// Task is to give the cluster a metadata level.
type Task struct{ Level int16 }

// ReadOnly is the task that changes nothing.
var ReadOnly = Task{}

// Result holds the level that the cluster had when the run began.
type Result = background.Result[Task, int16]

// Run is the background job.
func Run(ctx context.Context, c background.Cluster, task Task, _ int16) (level int16, pause time.Duration, err error) {
	err = c.Session(ctx, func(ctx context.Context, s *admin.Session) error {
		features, err := ReadFeatures(ctx, s)
		if err != nil {
			return err
		}
		if level, pause = features.MetadataLevel, againAfter; task == ReadOnly || level == task.Level {
			return nil
		}
		if err = set(ctx, s, metadataFeature, level, task.Level); err == nil {
			pause = 500 * time.Millisecond
		}
		return err
	})
	return level, pause, err
}

// Features are those that a cluster has finalized.
type Features struct {
	MetadataLevel int16
	DynamicQuorum bool
}

// ReadFeatures asks a broker for the cluster's.
func ReadFeatures(ctx context.Context, conn kmsg.Requestor) (features Features, _ error) {
	request := kmsg.NewPtrApiVersionsRequest()
	request.ClientSoftwareName, request.ClientSoftwareVersion = "ballast", "1"
	reply, err := request.RequestWith(ctx, conn)
	if err != nil {
		return features, err
	}
	for _, finalized := range reply.FinalizedFeatures {
		switch finalized.Name {
		case metadataFeature:
			features.MetadataLevel = finalized.MaxVersionLevel
		case quorumFeature:
			features.DynamicQuorum = finalized.MaxVersionLevel > 0
		}
	}
	if features.MetadataLevel == 0 {
		return features, errors.New("the broker names no metadata version")
	}
	return features, nil
}

// MakeQuorumDynamic has the quorum's leader write its voters to the log. Kafka refuses until it has heard from each.
func MakeQuorumDynamic(ctx context.Context, conn kmsg.Requestor) error {
	return set(ctx, conn, quorumFeature, 0, 1)
}

// set changes a feature's level. Kafka refuses one that a registered node lacks, and a lower one that would lose metadata.
func set(ctx context.Context, conn kmsg.Requestor, feature string, from, to int16) error {
	const raise, lowerSafely = 1, 2
	update := kmsg.NewUpdateFeaturesRequestFeatureUpdate()
	update.Feature, update.MaxVersionLevel, update.UpgradeType = feature, to, raise
	if to < from {
		update.UpgradeType = lowerSafely
	}
	request := kmsg.NewPtrUpdateFeaturesRequest()
	request.TimeoutMillis, request.FeatureUpdates = admin.TimeoutMillis, append(request.FeatureUpdates, update)
	reply, err := request.RequestWith(ctx, conn)
	if err != nil {
		return err
	}
	err = admin.Error(reply.ErrorCode, reply.ErrorMessage)
	for _, result := range reply.Results {
		err = errors.Join(err, admin.Error(result.ErrorCode, result.ErrorMessage))
	}
	return err
}
