package topics

import (
	"cmp"
	"fmt"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// maxTeamPartitions keeps a slip of the finger from exhausting the controllers, which all teams share.
const maxTeamPartitions = 10000

// CheckTeam says why a team's resource may not speak for its topic. Such a resource must not reach Decide, where it could
// take a topic from another.
func CheckTeam(r *strimzi.KafkaTopic, permit teams.Permit) error {
	if err := permit.Closed(); err != nil {
		return err
	}
	field, wanted := "metadata.name", cmp.Or(r.Spec.TopicName, r.Name)
	if r.Spec.TopicName != "" {
		field = "spec.topicName"
	}
	// The name in the status is the one that is acted on, and the team may have written it.
	if err := permit.Topic(Name(r)); err != nil && Name(r) != wanted {
		return fmt.Errorf("status.topicName: %w", err)
	}
	if r.DeletionTimestamp != nil && Name(r) != wanted {
		return nil
	}
	if err := permit.Topic(wanted); err != nil {
		return fmt.Errorf("%s: %w", field, err)
	}
	if r.Spec.Partitions > maxTeamPartitions && r.DeletionTimestamp == nil {
		return fmt.Errorf("spec.partitions: a team's topic has at most %d", maxTeamPartitions)
	}
	return nil
}

// Named are the topics that a resource has, or asks for. A name that no topic can have is left out.
func Named(r *strimzi.KafkaTopic) (all []string) {
	for _, name := range []string{r.Status.TopicName, cmp.Or(r.Spec.TopicName, r.Name)} {
		if name != "" && len(name) <= maxName {
			all = append(all, name)
		}
	}
	return all
}
