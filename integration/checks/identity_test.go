package checks

import (
	"errors"
	"strings"
	"testing"
)

func TestSameCluster(t *testing.T) {
	const volume = "c-broker-10/data"
	identity := func() Identity {
		return Identity{
			ClusterID: "abc", Quorum: StaticQuorum, NodeIDs: map[string][]int32{"broker": {0, 10}, "controller": {1}},
			Volumes: map[string]Volume{volume: {"data-c-broker-10", "pv-1", "directory.id=x"}}, CAs: map[string]string{"c-cluster-ca": "1f"},
		}
	}
	if err := SameCluster(identity(), identity()); err != nil {
		t.Error(err)
	}
	if err := SameCluster(Identity{}, Identity{}); !errors.Is(err, ErrOtherCluster) {
		t.Errorf("with nothing seen: got %v", err)
	}
	for name, test := range map[string]struct {
		change func(*Identity)
		says   string
	}{
		"a new cluster id":       {func(i *Identity) { i.ClusterID = "def" }, `"abc", and is "def"`},
		"another kind of quorum": {func(i *Identity) { i.Quorum = DynamicQuorum }, "static, and is dynamic"},
		"other node ids":         {func(i *Identity) { i.NodeIDs["broker"] = []int32{10, 11} }, "[0 10], and has [10 11]"},
		"ids change pools":       {func(i *Identity) { i.NodeIDs = map[string][]int32{"broker": {1, 10}, "controller": {0}} }, "[1], and has [0]"},
		"a pool is missing":      {func(i *Identity) { delete(i.NodeIDs, "controller") }, "[1], and has []"},
		"a pool is new":          {func(i *Identity) { i.NodeIDs["more"] = []int32{2} }, "[], and has [2]"},
		"another PVC":            {func(i *Identity) { i.Volumes[volume] = Volume{"other", "pv-1", "directory.id=x"} }, "PVC:other"},
		"another volume":         {func(i *Identity) { i.Volumes[volume] = Volume{"data-c-broker-10", "pv-2", "directory.id=x"} }, "pv-2"},
		"a volume is formatted":  {func(i *Identity) { i.Volumes[volume] = Volume{"data-c-broker-10", "pv-1", "directory.id=y"} }, "id=y"},
		"a volume is missing":    {func(i *Identity) { clear(i.Volumes) }, volume},
		"a new CA":               {func(i *Identity) { i.CAs["c-cluster-ca"] = "2e" }, "c-cluster-ca"},
	} {
		after := identity()
		test.change(&after)
		if err := SameCluster(identity(), after); !errors.Is(err, ErrOtherCluster) || !strings.Contains(err.Error(), test.says) {
			t.Errorf("%s: got %v; want a breach that says %q", name, err, test.says)
		}
	}
}
