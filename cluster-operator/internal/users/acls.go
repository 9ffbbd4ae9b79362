package users

import (
	"context"
	"errors"
	"slices"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
)

type aclChange struct {
	acl
	wish *Wish
}

// aclChanges are made in this order, so that no moment allows what neither the old rules nor the new ones do.
type aclChanges struct{ addDeny, addAllow, dropAllow, dropDeny []aclChange }

func planACLs(wishes []*Wish, have map[string]map[acl]bool) (c aclChanges) {
	for _, w := range wishes {
		for entry := range w.acls {
			switch {
			case have["User:"+w.Name][entry]:
			case entry.permission == kmsg.ACLPermissionTypeDeny:
				c.addDeny = append(c.addDeny, aclChange{entry, w})
			default:
				c.addAllow = append(c.addAllow, aclChange{entry, w})
			}
		}
		for entry := range have["User:"+w.Name] {
			switch {
			case w.acls[entry]:
			case entry.permission == kmsg.ACLPermissionTypeDeny:
				c.dropDeny = append(c.dropDeny, aclChange{entry, w})
			default:
				c.dropAllow = append(c.dropAllow, aclChange{entry, w})
			}
		}
	}
	return c
}

func syncACLs(ctx context.Context, s kmsg.Requestor, wishes []*Wish) error {
	request := kmsg.NewPtrDescribeACLsRequest()
	request.ResourceType, request.ResourcePatternType = kmsg.ACLResourceTypeAny, kmsg.ACLResourcePatternTypeAny
	request.Operation, request.PermissionType = kmsg.ACLOperationAny, kmsg.ACLPermissionTypeAny
	reply, err := request.RequestWith(ctx, s)
	if err != nil {
		return err
	}
	if err := admin.Error(reply.ErrorCode, reply.ErrorMessage); errors.Is(err, kafkago.SecurityDisabled) {
		for _, w := range wishes {
			if len(w.acls) > 0 {
				w.refuse("spec.authorization", errors.New("the cluster enforces no ACLs: set spec.kafka.authorization in its Kafka"))
			}
		}
		return nil
	} else if err != nil {
		return err
	}
	have := map[string]map[acl]bool{}
	for _, r := range reply.Resources {
		for _, a := range r.ACLs {
			if have[a.Principal] == nil {
				have[a.Principal] = map[acl]bool{}
			}
			have[a.Principal][acl{r.ResourceType, r.ResourceName, r.ResourcePatternType, a.Host, a.Operation, a.PermissionType}] = true
		}
	}
	// New rights come before the old ones go, so that a client whose rule is only reworded is never refused.
	c := planACLs(wishes, have)
	for _, step := range []struct {
		changes []aclChange
		call    func(context.Context, kmsg.Requestor, []aclChange) error
	}{{c.addDeny, createACLs}, {c.addAllow, createACLs}, {c.dropAllow, deleteACLs}, {c.dropDeny, deleteACLs}} {
		// After a refusal a user only loses rights.
		changes := slices.DeleteFunc(step.changes, func(change aclChange) bool {
			return change.wish.Err != nil && change.wish.acls[change.acl] == (change.permission == kmsg.ACLPermissionTypeAllow)
		})
		for batch := range slices.Chunk(changes, admin.Batch) {
			if err := step.call(ctx, s, batch); err != nil {
				return err
			}
		}
	}
	return nil
}

func createACLs(ctx context.Context, s kmsg.Requestor, changes []aclChange) error {
	request := kmsg.NewPtrCreateACLsRequest()
	for _, c := range changes {
		request.Creations = append(request.Creations, kmsg.CreateACLsRequestCreation{
			ResourceType: c.resourceType, ResourceName: c.name, ResourcePatternType: c.pattern,
			Principal: "User:" + c.wish.Name, Host: c.host, Operation: c.operation, PermissionType: c.permission,
		})
	}
	reply, err := request.RequestWith(ctx, s)
	if err != nil {
		return err
	}
	for i, result := range reply.Results[:min(len(reply.Results), len(changes))] {
		changes[i].wish.refuse("creating an ACL", admin.Error(result.ErrorCode, result.ErrorMessage))
	}
	return nil
}

func deleteACLs(ctx context.Context, s kmsg.Requestor, changes []aclChange) error {
	request := kmsg.NewPtrDeleteACLsRequest()
	for _, c := range changes {
		request.Filters = append(request.Filters, kmsg.DeleteACLsRequestFilter{
			ResourceType: c.resourceType, ResourceName: &c.name, ResourcePatternType: c.pattern,
			Principal: new("User:" + c.wish.Name), Host: &c.host, Operation: c.operation, PermissionType: c.permission,
		})
	}
	reply, err := request.RequestWith(ctx, s)
	if err != nil {
		return err
	}
	for i, result := range reply.Results[:min(len(reply.Results), len(changes))] {
		changes[i].wish.refuse("deleting an ACL", admin.Error(result.ErrorCode, result.ErrorMessage))
		for _, match := range result.MatchingACLs {
			changes[i].wish.refuse("deleting an ACL", admin.Error(match.ErrorCode, match.ErrorMessage))
		}
	}
	return nil
}
