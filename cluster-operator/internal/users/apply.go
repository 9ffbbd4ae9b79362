package users

import (
	"context"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha512"
	"fmt"
	"slices"

	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
)

const (
	scramSHA512     = 2
	scramIterations = 4096
)

// Refusals are Kafka's first for each name.
type Refusals map[string]error

func (r Refusals) add(name, doing string, err error) {
	if r[name] == nil && err != nil {
		r[name] = fmt.Errorf("%s: %w", doing, err)
	}
}

// Apply makes the changes. The error is for the cluster as a whole.
func Apply(ctx context.Context, kafka kmsg.Requestor, changes []Changes) (Refusals, error) {
	w := writer{kafka, Refusals{}}
	for _, write := range []func(context.Context, []Changes) error{w.acls, w.quotas, w.credentials} {
		if err := write(ctx, changes); err != nil {
			return nil, err
		}
	}
	return w.refused, nil
}

type writer struct {
	kafka   kmsg.Requestor
	refused Refusals
}

type userACL struct {
	acl
	user string
}

// acls goes in an order in which no moment allows what neither the old rules nor the new ones do, and in which a client
// whose rule is only reworded is never refused.
func (w writer) acls(ctx context.Context, changes []Changes) error {
	for _, step := range []struct {
		of     func(Changes) []acl
		call   func(context.Context, []userACL) error
		grants bool
	}{
		{func(c Changes) []acl { return c.addDeny }, w.createACLs, false},
		{func(c Changes) []acl { return c.addAllow }, w.createACLs, true},
		{func(c Changes) []acl { return c.dropAllow }, w.deleteACLs, false},
		{func(c Changes) []acl { return c.dropDeny }, w.deleteACLs, true},
	} {
		var due []userACL
		for _, c := range changes {
			if step.grants && w.refused[c.Name] != nil { // After a refusal a user only loses access.
				continue
			}
			for _, entry := range step.of(c) {
				due = append(due, userACL{entry, c.Name})
			}
		}
		for batch := range slices.Chunk(due, admin.Batch) {
			if err := step.call(ctx, batch); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w writer) createACLs(ctx context.Context, acls []userACL) error {
	request := kmsg.NewPtrCreateACLsRequest()
	for _, a := range acls {
		request.Creations = append(request.Creations, kmsg.CreateACLsRequestCreation{
			ResourceType: a.resourceType, ResourceName: a.name, ResourcePatternType: a.pattern,
			Principal: principal(a.user), Host: a.host, Operation: a.operation, PermissionType: a.permission,
		})
	}
	reply, err := request.RequestWith(ctx, w.kafka)
	if err != nil {
		return err
	}
	for i, result := range reply.Results[:min(len(reply.Results), len(acls))] {
		w.refused.add(acls[i].user, "creating an ACL", admin.Error(result.ErrorCode, result.ErrorMessage))
	}
	return nil
}

func (w writer) deleteACLs(ctx context.Context, acls []userACL) error {
	request := kmsg.NewPtrDeleteACLsRequest()
	for _, a := range acls {
		request.Filters = append(request.Filters, kmsg.DeleteACLsRequestFilter{
			ResourceType: a.resourceType, ResourceName: &a.name, ResourcePatternType: a.pattern,
			Principal: new(principal(a.user)), Host: &a.host, Operation: a.operation, PermissionType: a.permission,
		})
	}
	reply, err := request.RequestWith(ctx, w.kafka)
	if err != nil {
		return err
	}
	for i, result := range reply.Results[:min(len(reply.Results), len(acls))] {
		w.refused.add(acls[i].user, "deleting an ACL", admin.Error(result.ErrorCode, result.ErrorMessage))
		for _, match := range result.MatchingACLs {
			w.refused.add(acls[i].user, "deleting an ACL", admin.Error(match.ErrorCode, match.ErrorMessage))
		}
	}
	return nil
}

func (w writer) quotas(ctx context.Context, changes []Changes) error {
	var entries []kmsg.AlterClientQuotasRequestEntry
	for _, c := range changes {
		if len(c.quotas) > 0 {
			entries = append(entries, kmsg.AlterClientQuotasRequestEntry{
				Entity: []kmsg.AlterClientQuotasRequestEntryEntity{{Type: "user", Name: &c.Name}}, Ops: c.quotas,
			})
		}
	}
	for batch := range slices.Chunk(entries, admin.Batch) {
		request := kmsg.NewPtrAlterClientQuotasRequest()
		request.Entries = batch
		reply, err := request.RequestWith(ctx, w.kafka)
		if err != nil {
			return err
		}
		for _, entry := range reply.Entries {
			w.refused.add(ptr.Deref(entry.Entity[0].Name, ""), "changing the quotas", admin.Error(entry.ErrorCode, entry.ErrorMessage))
		}
	}
	return nil
}

func (w writer) credentials(ctx context.Context, changes []Changes) error {
	due := slices.DeleteFunc(slices.Clone(changes), func(c Changes) bool {
		return !c.deletePassword && (c.password == nil || w.refused[c.Name] != nil)
	})
	for batch := range slices.Chunk(due, admin.Batch) {
		if err := w.alterCredentials(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

func (w writer) alterCredentials(ctx context.Context, changes []Changes) error {
	request := kmsg.NewPtrAlterUserSCRAMCredentialsRequest()
	for _, c := range changes {
		if c.deletePassword {
			request.Deletions = append(request.Deletions, kmsg.AlterUserSCRAMCredentialsRequestDeletion{Name: c.Name, Mechanism: scramSHA512})
			continue
		}
		salt := []byte(rand.Text())
		salted, err := pbkdf2.Key(sha512.New, string(c.password), salt, scramIterations, sha512.Size)
		if err != nil {
			return err
		}
		request.Upsertions = append(request.Upsertions, kmsg.AlterUserSCRAMCredentialsRequestUpsertion{
			Name: c.Name, Mechanism: scramSHA512, Iterations: scramIterations, Salt: salt, SaltedPassword: salted,
		})
	}
	reply, err := request.RequestWith(ctx, w.kafka)
	if err != nil {
		return err
	}
	for _, result := range reply.Results {
		const resourceNotFound = 91 // It was deleted a moment ago.
		if result.ErrorCode != resourceNotFound {
			w.refused.add(result.User, "changing the SCRAM credential", admin.Error(result.ErrorCode, result.ErrorMessage))
		}
	}
	return nil
}
