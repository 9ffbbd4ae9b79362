package users

import (
	"context"
	"errors"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Snapshot is what Kafka holds for all users.
type Snapshot struct {
	// credentials are by name, acls by principal, and quotas by name and key.
	credentials  map[string]bool
	acls         map[string]map[acl]bool
	quotas       map[[2]string]float64
	noAuthorizer bool
}

// HasPassword reports whether a name has a SCRAM-SHA-512 credential. Kafka does not show which password it is for.
func (s *Snapshot) HasPassword(name string) bool { return s.credentials[name] }

// HasAuthorizer reports whether the broker that answered enforces ACLs.
func (s *Snapshot) HasAuthorizer() bool { return !s.noAuthorizer }

// Read asks Kafka about all users. An authorizer that keeps no ACLs is not asked for any, since it may not answer at all.
func Read(ctx context.Context, kafka kmsg.Requestor, authorization *strimzi.Authorization) (*Snapshot, error) {
	s := &Snapshot{credentials: map[string]bool{}, acls: map[string]map[acl]bool{}, quotas: map[[2]string]float64{}}
	reads := []func(context.Context, kmsg.Requestor) error{s.readCredentials, s.readQuotas, s.readACLs}
	if authorization.LacksACLs() {
		reads, s.noAuthorizer = reads[:2], true
	}
	for _, read := range reads {
		if err := read(ctx, kafka); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Snapshot) readCredentials(ctx context.Context, kafka kmsg.Requestor) error {
	reply, err := kmsg.NewPtrDescribeUserSCRAMCredentialsRequest().RequestWith(ctx, kafka)
	if err != nil {
		return err
	}
	for _, result := range reply.Results {
		for _, credential := range result.CredentialInfos {
			s.credentials[result.User] = s.credentials[result.User] || credential.Mechanism == scramSHA512
		}
	}
	return admin.Error(reply.ErrorCode, reply.ErrorMessage)
}

func (s *Snapshot) readACLs(ctx context.Context, kafka kmsg.Requestor) error {
	request := kmsg.NewPtrDescribeACLsRequest()
	request.ResourceType, request.ResourcePatternType = kmsg.ACLResourceTypeAny, kmsg.ACLResourcePatternTypeAny
	request.Operation, request.PermissionType = kmsg.ACLOperationAny, kmsg.ACLPermissionTypeAny
	reply, err := request.RequestWith(ctx, kafka)
	if err != nil {
		return err
	}
	for _, r := range reply.Resources {
		for _, a := range r.ACLs {
			if s.acls[a.Principal] == nil {
				s.acls[a.Principal] = map[acl]bool{}
			}
			s.acls[a.Principal][acl{r.ResourceType, r.ResourceName, r.ResourcePatternType, a.Host, a.Operation, a.PermissionType}] = true
		}
	}
	err = admin.Error(reply.ErrorCode, reply.ErrorMessage)
	if s.noAuthorizer = errors.Is(err, kafkago.SecurityDisabled); s.noAuthorizer {
		return nil
	}
	return err
}

func (s *Snapshot) readQuotas(ctx context.Context, kafka kmsg.Requestor) error {
	request := kmsg.NewPtrDescribeClientQuotasRequest()
	request.Strict, request.Components = true, []kmsg.DescribeClientQuotasRequestComponent{{EntityType: "user", MatchType: kmsg.QuotasMatchTypeAny}}
	reply, err := request.RequestWith(ctx, kafka)
	if err != nil {
		return err
	}
	for _, entry := range reply.Entries {
		for _, value := range entry.Values {
			s.quotas[[2]string{ptr.Deref(entry.Entity[0].Name, ""), value.Key}] = value.Value
		}
	}
	return admin.Error(reply.ErrorCode, reply.ErrorMessage)
}
