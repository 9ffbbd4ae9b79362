package users

import (
	"errors"
	"slices"

	"github.com/twmb/franz-go/pkg/kmsg"
)

// Changes are the writes that are due for one name.
type Changes struct {
	Name string

	addDeny, addAllow, dropAllow, dropDeny []acl
	quotas                                 []kmsg.AlterClientQuotasRequestEntryOp
	password                               []byte
	deletePassword                         bool
}

// Plan compares an account with Kafka. The error says why the cluster cannot hold it.
func Plan(a *Account, kafka *Snapshot) (Changes, error) {
	if kafka.noAuthorizer && len(a.acls) > 0 {
		return Changes{}, errors.New("spec.authorization: the cluster enforces no ACLs: set spec.kafka.authorization in its Kafka, to a type that has them")
	}
	return compare(a, kafka), nil
}

// Removal takes away a name's ACLs and quotas, and its SCRAM credential too if password is set.
func Removal(name string, password bool, kafka *Snapshot) Changes {
	return compare(&Account{Name: name, DeletePassword: password}, kafka)
}

func compare(a *Account, kafka *Snapshot) Changes {
	c := Changes{Name: a.Name, password: a.Password, deletePassword: a.DeletePassword && kafka.credentials[a.Name]}
	have := kafka.acls[principal(a.Name)]
	c.addAllow, c.addDeny = missing(a.acls, have)
	c.dropAllow, c.dropDeny = missing(have, a.acls)
	for _, key := range quotaKeys {
		if limit := a.quotas[key]; limit != kafka.quotas[[2]string{a.Name, key}] {
			c.quotas = append(c.quotas, kmsg.AlterClientQuotasRequestEntryOp{Key: key, Value: limit, Remove: limit == 0})
		}
	}
	return c
}

// Removes reports whether an ACL, a quota or a credential would go.
func (c Changes) Removes() bool {
	return len(c.dropAllow)+len(c.dropDeny) > 0 || c.deletePassword ||
		slices.ContainsFunc(c.quotas, func(op kmsg.AlterClientQuotasRequestEntryOp) bool { return op.Remove })
}

// Empty reports whether there is nothing to write.
func (c Changes) Empty() bool {
	return !c.Removes() && len(c.addAllow)+len(c.addDeny)+len(c.quotas) == 0 && c.password == nil
}

// PasswordOnly leaves out everything but a password that is to be set.
func (c Changes) PasswordOnly() Changes { return Changes{Name: c.Name, password: c.password} }

func principal(name string) string { return "User:" + name }

// missing returns those of some ACLs that the others lack.
func missing(some, others map[acl]bool) (allow, deny []acl) {
	for entry := range some {
		switch {
		case others[entry]:
		case entry.permission == kmsg.ACLPermissionTypeDeny:
			deny = append(deny, entry)
		default:
			allow = append(allow, entry)
		}
	}
	return allow, deny
}
