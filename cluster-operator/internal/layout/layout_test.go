package layout

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

var (
	broker     = []strimzi.Role{strimzi.RoleBroker}
	controller = []strimzi.Role{strimzi.RoleController}
)

func request(name string, replicas int32, roles []strimzi.Role, volumes ...int32) PoolRequest {
	storage := strimzi.Storage{Disk: strimzi.Disk{Type: strimzi.StoragePersistent}}
	for _, id := range volumes {
		storage.Type = strimzi.StorageJBOD
		storage.Volumes = append(storage.Volumes, strimzi.Disk{Type: strimzi.StoragePersistent, ID: &id})
	}
	return PoolRequest{Pool: Pool{Name: name, Spec: strimzi.PoolSpec{Replicas: replicas, Roles: roles, Storage: storage}}}
}

func TestPlanWhileKafkaCannotBeSeen(t *testing.T) {
	voters := request("c", 1, controller)
	built, _ := Plan([]PoolRequest{voters, request("b", 2, broker, 1)}, nil, Facts{})
	chosen := request("b", 4, broker, 1)
	chosen.Prefer = []int32{2, 100}
	for name, test := range map[string]struct {
		requests []PoolRequest
		want     string
	}{
		"no change":          {[]PoolRequest{voters, request("b", 2, broker, 1)}, "b[0 1] c[2] "},
		"more brokers":       {[]PoolRequest{voters, request("b", 3, broker, 1), request("a", 1, broker)}, "a[3] b[0 1 4] c[2] "},
		"chosen ids":         {[]PoolRequest{voters, chosen}, "b[0 1 3 100] c[2] "},
		"another volume":     {[]PoolRequest{voters, request("b", 2, broker, 0, 1)}, "b[0 1] c[2] "},
		"fewer brokers":      {[]PoolRequest{voters, request("b", 1, broker, 1)}, "b[0 1] c[2] " + ReasonScaleDown},
		"a pool is deleted":  {[]PoolRequest{voters}, "b[0 1] c[2] " + ReasonScaleDown + ReasonScaleDown},
		"more controllers":   {[]PoolRequest{request("c", 3, controller), request("b", 2, broker, 1)}, "b[0 1] c[2] " + ReasonQuorum},
		"a controller pool":  {[]PoolRequest{voters, request("b", 2, broker, 1), request("d", 2, controller)}, "b[0 1] c[2] d[] " + ReasonQuorum},
		"a volume is gone":   {[]PoolRequest{voters, request("b", 2, broker, 2)}, "b[0 1] c[2] " + ReasonStorage},
		"no longer the jbod": {[]PoolRequest{voters, request("b", 2, broker)}, "b[0 1] c[2] " + ReasonStorage},
	} {
		pools, holds := Plan(test.requests, built, Facts{Born: true})
		got := ""
		for _, pool := range pools {
			got += fmt.Sprintf("%s%v ", pool.Name, pool.IDs)
		}
		for _, hold := range holds {
			got += hold.Reason
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

// assets lists what no change may take away, and separately the voters.
func assets(t *testing.T, pools []Pool) (kept []string, voters []int32) {
	seen := map[int32]bool{}
	for _, pool := range pools {
		for _, id := range pool.IDs {
			if seen[id] {
				t.Fatalf("two nodes have the id %d", id)
			}
			seen[id] = true
			kept = append(kept, fmt.Sprint(id, pool.Name, " metadata on ", MetadataVolume(pool.Spec.Storage).Name))
			for _, volume := range Volumes(pool.Spec.Storage) {
				// Only a broker keeps anything on its other volumes.
				if pool.Has(strimzi.RoleBroker) {
					kept = append(kept, fmt.Sprint(id, volume.Name, volume.Type))
				}
			}
			if pool.Has(strimzi.RoleBroker) {
				kept = append(kept, fmt.Sprint(id, " is a broker"))
			}
			if pool.Has(strimzi.RoleController) {
				voters = append(voters, id)
			}
		}
	}
	return kept, voters
}

func TestUnseenEditsLoseNoBrokerVolumeOrVoter(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	edit := func() (requests []PoolRequest) {
		for _, name := range []string{"a", "b", "c"}[random.IntN(2):] {
			var volumes []int32
			for _, id := range random.Perm(3)[:random.IntN(4)] {
				volumes = append(volumes, int32(id))
			}
			w := request(name, random.Int32N(4), [][]strimzi.Role{broker, controller, slices.Concat(controller, broker)}[random.IntN(3)], volumes...)
			if len(volumes) > 0 && random.IntN(3) == 0 {
				w.Spec.Storage.Volumes[0].KRaftMetadata = shared
			}
			if len(volumes) > 0 && random.IntN(5) == 0 {
				w.Spec.Storage.Volumes[0].Type = strimzi.StorageEphemeral
			}
			w.Prefer = []int32{random.Int32N(10)}
			requests = append(requests, w)
		}
		return requests
	}
	for range 300 {
		built, _ := Plan(edit(), nil, Facts{})
		for range 10 {
			requests := edit()
			next, _ := Plan(requests, built, Facts{Born: true})
			had, oldVoters := assets(t, built)
			have, voters := assets(t, next)
			if lost := slices.DeleteFunc(had, func(asset string) bool { return slices.Contains(have, asset) }); len(lost) > 0 || !slices.Equal(voters, oldVoters) {
				t.Fatalf("lost %q, and the voters went from %v to %v", lost, oldVoters, voters)
			}
			if again, _ := Plan(requests, next, Facts{Born: true}); !reflect.DeepEqual(again, next) {
				t.Fatalf("the layout does not hold still:\n%+v\n%+v", next, again)
			}
			built = next
		}
	}
}

func TestParseIDs(t *testing.T) {
	for list, want := range map[string]string{"": "[]", "[3, 10-12]": "[3 10 11 12]", " 7 ": "[7]", "[ 1 - 2, ]": "[1 2]", "[2-1]": "error", "[-1]": "error", "[a]": "error"} {
		ids, err := ParseIDs(list)
		if got := fmt.Sprint(ids); err == nil && got != want || err != nil && want != "error" {
			t.Errorf("%q: got %s, %v", list, got, err)
		}
	}
	if ids, _ := ParseIDs("0-2147483647"); len(ids) != maxListedIDs {
		t.Errorf("a huge range gave %d ids", len(ids))
	}
}
