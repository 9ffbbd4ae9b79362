package users

import (
	"context"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha512"
	"slices"

	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
)

const (
	scramSHA512     = 2
	scramIterations = 4096
)

// Credentials returns the names that have a SCRAM-SHA-512 credential. Kafka does not show which password it is for.
func Credentials(ctx context.Context, s kmsg.Requestor) (map[string]bool, error) {
	reply, err := kmsg.NewPtrDescribeUserSCRAMCredentialsRequest().RequestWith(ctx, s)
	if err != nil {
		return nil, err
	}
	have := map[string]bool{}
	for _, result := range reply.Results {
		for _, credential := range result.CredentialInfos {
			have[result.User] = have[result.User] || credential.Mechanism == scramSHA512
		}
	}
	return have, admin.Error(reply.ErrorCode, reply.ErrorMessage)
}

// Sync records Kafka's refusal of a wish in it. The error is for the cluster as a whole.
func Sync(ctx context.Context, s kmsg.Requestor, wishes []*Wish, credentials map[string]bool) error {
	if err := syncACLs(ctx, s, wishes); err != nil {
		return err
	}
	byName := map[string]*Wish{}
	for _, w := range wishes {
		byName[w.Name] = w
	}
	if err := syncQuotas(ctx, s, wishes, byName); err != nil {
		return err
	}
	changed := slices.DeleteFunc(slices.Clone(wishes), func(w *Wish) bool {
		return w.SCRAM && (w.Password == nil || w.Err != nil) || !w.SCRAM && !credentials[w.Name]
	})
	for batch := range slices.Chunk(changed, admin.Batch) {
		if err := alterCredentials(ctx, s, batch, byName); err != nil {
			return err
		}
	}
	return nil
}

func alterCredentials(ctx context.Context, s kmsg.Requestor, wishes []*Wish, byName map[string]*Wish) error {
	request := kmsg.NewPtrAlterUserSCRAMCredentialsRequest()
	for _, w := range wishes {
		if !w.SCRAM {
			request.Deletions = append(request.Deletions, kmsg.AlterUserSCRAMCredentialsRequestDeletion{Name: w.Name, Mechanism: scramSHA512})
			continue
		}
		salt := []byte(rand.Text())
		salted, err := pbkdf2.Key(sha512.New, string(w.Password), salt, scramIterations, sha512.Size)
		if err != nil {
			return err
		}
		request.Upsertions = append(request.Upsertions, kmsg.AlterUserSCRAMCredentialsRequestUpsertion{
			Name: w.Name, Mechanism: scramSHA512, Iterations: scramIterations, Salt: salt, SaltedPassword: salted,
		})
	}
	reply, err := request.RequestWith(ctx, s)
	if err != nil {
		return err
	}
	for _, result := range reply.Results {
		const resourceNotFound = 91 // It was deleted a moment ago.
		if result.ErrorCode != resourceNotFound {
			byName[result.User].refuse("changing the SCRAM credential", admin.Error(result.ErrorCode, result.ErrorMessage))
		}
	}
	return nil
}

func syncQuotas(ctx context.Context, s kmsg.Requestor, wishes []*Wish, byName map[string]*Wish) error {
	describe := kmsg.NewPtrDescribeClientQuotasRequest()
	describe.Strict, describe.Components = true, []kmsg.DescribeClientQuotasRequestComponent{{EntityType: "user", MatchType: kmsg.QuotasMatchTypeAny}}
	described, err := describe.RequestWith(ctx, s)
	if err != nil {
		return err
	}
	if err := admin.Error(described.ErrorCode, described.ErrorMessage); err != nil {
		return err
	}
	have := map[[2]string]float64{}
	for _, entry := range described.Entries {
		for _, value := range entry.Values {
			have[[2]string{ptr.Deref(entry.Entity[0].Name, ""), value.Key}] = value.Value
		}
	}
	var entries []kmsg.AlterClientQuotasRequestEntry
	for _, w := range wishes {
		entry := kmsg.AlterClientQuotasRequestEntry{Entity: []kmsg.AlterClientQuotasRequestEntryEntity{{Type: "user", Name: &w.Name}}}
		for _, key := range quotaKeys {
			if limit := w.quotas[key]; limit != have[[2]string{w.Name, key}] {
				entry.Ops = append(entry.Ops, kmsg.AlterClientQuotasRequestEntryOp{Key: key, Value: limit, Remove: limit == 0})
			}
		}
		if len(entry.Ops) > 0 {
			entries = append(entries, entry)
		}
	}
	for batch := range slices.Chunk(entries, admin.Batch) {
		request := kmsg.NewPtrAlterClientQuotasRequest()
		request.Entries = batch
		reply, err := request.RequestWith(ctx, s)
		if err != nil {
			return err
		}
		for _, entry := range reply.Entries {
			byName[ptr.Deref(entry.Entity[0].Name, "")].refuse("changing the quotas", admin.Error(entry.ErrorCode, entry.ErrorMessage))
		}
	}
	return nil
}
