package users

import (
	"fmt"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

var schema = typo.SchemaOf[strimzi.UserSpec]()

// UnknownFields are those that a KafkaUser does not have.
func UnknownFields(user *strimzi.KafkaUser) []typo.Field {
	misspelt := teams.Misspelt(user.Annotations, names.AnnotationClusterNamespace, names.AnnotationUsername, names.AnnotationClientListener)
	return append(schema.Explain(user.UnknownFields, user.Spec.Unread.Fields), misspelt...)
}

// cidrSince is the first metadata version at which Kafka reads an ACL's host as a range.
const cidrSince = "4.4-IV1"

// CheckHosts refuses a CIDR range where Kafka would take it and match no client with it. A cluster on ZooKeeper has no
// metadata version.
func CheckHosts(user *strimzi.KafkaUser, metadataVersion string) error {
	needed, _ := versions.MetadataLevel(cidrSince)
	if level, _ := versions.MetadataLevel(metadataVersion); level >= needed {
		return nil
	}
	for i, rule := range user.Spec.Authorization.ACLs {
		if strings.Contains(rule.Host, "/") {
			return fmt.Errorf("spec.authorization.acls[%d].host: the range %s would match no client, since it needs Kafka 4.4 with metadata version %s or later: write one rule for each address",
				i, rule.Host, cidrSince)
		}
	}
	return nil
}
