package users

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/services/preview"
)

// Effects says what the changes would do. It names no password.
func (c Changes) Effects() (effects preview.Effects) {
	list := func(action preview.Action, acls []acl) {
		var texts []string
		for _, a := range acls {
			texts = append(texts, fmt.Sprintf("%s %s on %s %q (%s) from %s", strings.ToLower(a.permission.String()), a.operation,
				strings.ToLower(a.resourceType.String()), a.name, strings.ToLower(a.pattern.String()), a.host))
		}
		for _, text := range slices.Sorted(slices.Values(texts)) {
			effects.Add(action, "ACL of "+c.Name, "%s", text)
		}
	}
	list(preview.Create, slices.Concat(c.addAllow, c.addDeny))
	list(preview.Remove, slices.Concat(c.dropAllow, c.dropDeny))
	for _, op := range c.quotas {
		if op.Remove {
			effects.Add(preview.Remove, "quota of "+c.Name, "%s", op.Key)
		} else {
			effects.Add(preview.Change, "quota of "+c.Name, "%s set to %.10g", op.Key, op.Value)
		}
	}
	if c.deletePassword {
		effects.Add(preview.Remove, "password of "+c.Name, "")
	} else if c.password != nil {
		effects.Add(preview.Change, "password of "+c.Name, "set")
	}
	return effects
}
