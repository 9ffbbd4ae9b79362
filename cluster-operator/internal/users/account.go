// Package users makes Kafka's ACLs, quotas and SCRAM credentials agree with KafkaUser resources, a whole cluster at a
// time: Read asks Kafka, Plan is pure, and Apply writes. It touches only the names that it is given.
package users

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net"
	"slices"
	"strconv"
	"strings"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Account is all that Kafka should hold for one name. With only Name set, it has no ACL and no quota.
type Account struct {
	Name string
	// SCRAM says that the user has a credential, and Password is set when that must be written.
	SCRAM    bool
	Password []byte
	// DeletePassword removes the credential, if there is one.
	DeletePassword bool

	acls   map[acl]bool
	quotas map[string]float64
	// rules has what each of the spec's rules is about, in their order.
	rules []acl
}

type acl struct {
	resourceType kmsg.ACLResourceType
	name         string
	pattern      kmsg.ACLResourcePatternType
	host         string
	operation    kmsg.ACLOperation
	permission   kmsg.ACLPermissionType
}

var (
	resourceTypes = map[string]kmsg.ACLResourceType{
		"topic": kmsg.ACLResourceTypeTopic, "group": kmsg.ACLResourceTypeGroup,
		"cluster": kmsg.ACLResourceTypeCluster, "transactionalId": kmsg.ACLResourceTypeTransactionalId,
	}
	// operations are in the order of their codes, from kmsg.ACLOperationAll.
	operations = strings.Fields("All Read Write Create Delete Alter Describe ClusterAction DescribeConfigs AlterConfigs IdempotentWrite")
)

// maxText is well below the 32,767 bytes at which Kafka hangs up on a whole call.
const maxText = 4096

// NewAccount reads a spec. The error names the field.
func NewAccount(user *strimzi.KafkaUser) (*Account, error) {
	spec := user.Spec
	if spec.Unread.Error != "" {
		return nil, errors.New(spec.Unread.Error)
	}
	for _, field := range UnknownFields(user) {
		// Ignoring a mistyped "host" or "type: deny" would grant more than was meant.
		if strings.HasPrefix(field.Path, "spec.auth") {
			return nil, fmt.Errorf("%.200s is not a known field%s, and ignoring it could weaken security", field.Path, field.Hint())
		}
	}
	if err := CheckName(user); err != nil {
		return nil, err
	}
	a := &Account{Name: Name(user), SCRAM: spec.Authentication.Type == strimzi.AuthenticationSCRAM, acls: map[acl]bool{}, quotas: map[string]float64{}}
	for i, rule := range spec.Authorization.ACLs {
		if err := a.addRule(rule); err != nil {
			return nil, fmt.Errorf("spec.authorization.acls[%d].%w", i, err)
		}
	}
	given := []strimzi.Text{spec.Quotas.ProducerByteRate, spec.Quotas.ConsumerByteRate, spec.Quotas.RequestPercentage, spec.Quotas.ControllerMutationRate}
	for i, field := range teams.QuotaFields {
		if given[i] == "" {
			continue
		}
		limit, err := strconv.ParseFloat(strings.TrimSpace(string(given[i])), 64)
		if err != nil || math.IsNaN(limit) || math.IsInf(limit, 0) || limit <= 0 {
			return nil, fmt.Errorf("spec.quotas.%s is %q: write a number above 0", field, given[i])
		}
		a.quotas[quotaKeys[i]] = limit
	}
	return a, nil
}

// quotaKeys are in the order of teams.QuotaFields.
var quotaKeys = []string{"producer_byte_rate", "consumer_byte_rate", "request_percentage", "controller_mutation_rate"}

func (a *Account) addRule(rule strimzi.ACL) error {
	entry := acl{
		resourceType: resourceTypes[rule.Resource.Type], name: rule.Resource.Name, pattern: kmsg.ACLResourcePatternTypeLiteral,
		host: cmp.Or(rule.Host, "*"), permission: kmsg.ACLPermissionTypeAllow,
	}
	if rule.Type == "deny" {
		entry.permission = kmsg.ACLPermissionTypeDeny
	}
	switch {
	case len(entry.name) > maxText:
		return fmt.Errorf("resource.name has %d bytes, and at most %d are allowed", len(entry.name), maxText)
	case len(entry.host) > maxText:
		return fmt.Errorf("host has %d bytes, and is no address", len(entry.host))
	case entry.resourceType == kmsg.ACLResourceTypeCluster:
		entry.name = "kafka-cluster"
	case entry.name == "":
		return errors.New(`resource.name is missing: write "*" for every name`)
	case rule.Resource.PatternType == "prefix":
		entry.pattern = kmsg.ACLResourcePatternTypePrefixed
	}
	if _, _, err := net.ParseCIDR(entry.host); err != nil && entry.host != "*" && net.ParseIP(entry.host) == nil {
		return fmt.Errorf("host is %q, but Kafka compares it only with addresses", entry.host)
	}
	a.rules = append(a.rules, entry)
	listed := slices.Clone(rule.Operations)
	if rule.Operation != "" {
		listed = append(listed, rule.Operation)
	}
	if len(listed) == 0 {
		return errors.New("operations is missing")
	}
	for _, operation := range listed {
		i := slices.IndexFunc(operations, func(known string) bool { return strings.EqualFold(known, operation) })
		if i < 0 {
			return fmt.Errorf("operations has %q: write one of %s", operation, strings.Join(operations, ", "))
		}
		entry.operation = kmsg.ACLOperationAll + kmsg.ACLOperation(i)
		a.acls[entry] = true
	}
	return nil
}
