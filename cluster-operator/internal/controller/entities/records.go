package entities

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/users"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const (
	userFinalizer = "ballast.io/user"
	// annotationAccounts holds a KafkaUser's records as JSON. They are not in the status, which a restore drops and
	// Strimzi's CRDs prune, and which cannot be written together with the finalizer.
	annotationAccounts = "ballast.io/accounts"
)

// record says that Ballast manages a name in a cluster, and so must remove it. It is stored before anything is made.
type record struct {
	Cluster  string `json:"cluster"`
	Username string `json:"username"`
	// Password says that the name's SCRAM credential is Ballast's.
	Password bool `json:"password,omitempty"`
	// Resource is the KafkaUser's name, if that is not the one in Username.
	Resource string `json:"resource,omitempty"`
}

func newRecord(user *strimzi.KafkaUser, cluster, username string, password bool) record {
	r := record{Cluster: cluster, Username: username, Password: password}
	if teams.Bare(username) != user.Name {
		r.Resource = user.Name
	}
	return r
}

// records are one user's, the oldest first.
type records []record

func recordsOf(user *strimzi.KafkaUser) (made records) {
	if json.Unmarshal([]byte(user.Annotations[annotationAccounts]), &made) != nil {
		made = nil
	}
	// A manifest that was copied from another user's must not remove that user.
	made = slices.DeleteFunc(made, func(r record) bool { return cmp.Or(r.Resource, teams.Bare(r.Username)) != user.Name })
	if len(made) > 0 {
		return made
	}
	// Release 0.1.0 kept only the finalizer and the status. A name that has a Secret and no certificate has a password.
	held := slices.Contains(user.Finalizers, userFinalizer)
	if name := user.Status.Username; name != "" && (held || !deleted(user)) {
		made = records{newRecord(user, clusterOf(user), name, user.Status.Secret != "" && !strings.HasPrefix(name, "CN="))}
	}
	// That release had no other names, and a copy of a manifest with one must not pass for the original.
	if held && teams.Bare(users.Name(user)) == user.Name {
		before, _ := made.find(clusterOf(user), users.Name(user))
		made = made.with(newRecord(user, clusterOf(user), users.Name(user), before.Password || user.Spec.Authentication.Type == strimzi.AuthenticationSCRAM))
	}
	return made
}

func (all records) in(cluster string) records {
	return slices.DeleteFunc(slices.Clone(all), func(r record) bool { return r.Cluster != cluster })
}

func (all records) find(cluster, username string) (record, bool) {
	for _, r := range all {
		if r.Cluster == cluster && r.Username == username {
			return r, true
		}
	}
	return record{}, false
}

func (all records) newest() record {
	if len(all) == 0 {
		return record{}
	}
	return all[len(all)-1]
}

// with makes a record the newest, in place of any for the same cluster and name.
func (all records) with(next record) records {
	return append(slices.DeleteFunc(slices.Clone(all), func(r record) bool { return r.Cluster == next.Cluster && r.Username == next.Username }), next)
}

// storedIn gives a user these records, and the finalizer for as long as there is one.
func (all records) storedIn(user client.Object) patch {
	var text []byte
	if len(all) > 0 {
		text, _ = json.Marshal(all) // Strings and booleans cannot fail.
	}
	return withFinalizer(user, userFinalizer, len(all) > 0).annotated(annotationAccounts, string(text))
}
