package reassign

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/balance"
)

// fullPercent is how full a move may make a volume. Plans stay well below it, since partitions grow.
const fullPercent = 95

// room is what each volume that may be given replicas can still take, once the moves under way have ended.
type room struct {
	seen *snapshot
	left map[*admin.Disk]int64
}

func roomOf(seen *snapshot, leaving map[int32][]string) room {
	r := room{seen, map[*admin.Disk]int64{}}
	for id, n := range seen.nodes {
		for i := range n.disks {
			disk := &n.disks[i]
			if slices.Contains(leaving[id], disk.Name) {
				continue
			}
			r.left[disk] = balance.Volume{Total: disk.Total, Free: disk.Free}.Room(fullPercent)
			for key, copied := range disk.Arriving {
				_, size := n.holding(key)
				r.left[disk] -= max(size-copied, 0)
			}
		}
	}
	for _, m := range seen.moving {
		for _, id := range m.added() {
			disk, copied := seen.nodes[id].holding(m.Partition)
			if disk = cmp.Or(disk, r.roomiest(id)); disk != nil && !slices.Contains(leaving[id], disk.Name) {
				r.left[disk] -= max(seen.size(m.partition)-copied, 0)
			}
		}
	}
	return r
}

// holding is the disk that has a replica, or nil.
func (n node) holding(key admin.Partition) (*admin.Disk, int64) {
	for i := range n.disks {
		if size, has := n.disks[i].Replicas[key]; has {
			return &n.disks[i], size
		}
	}
	return nil, 0
}

// size is that of the partition's largest replica.
func (seen *snapshot) size(p partition) (largest int64) {
	for _, id := range p.replicas {
		_, size := seen.nodes[id].holding(p.Partition)
		largest = max(largest, size)
	}
	return largest
}

func (r room) roomiest(broker int32) (best *admin.Disk) {
	for i, disks := 0, r.seen.nodes[broker].disks; i < len(disks); i++ {
		if left, open := r.left[&disks[i]]; open && (best == nil || left > r.left[best]) {
			best = &disks[i]
		}
	}
	return best
}

// take chooses a disk on each broker that a move adds. If one has no room it takes nothing, and names that one and not -1.
func (r room) take(m move) (disks map[int32]*admin.Disk, lacking int32) {
	size, disks := r.seen.size(m.partition), map[int32]*admin.Disk{}
	for _, id := range m.added() {
		if disks[id] = r.roomiest(id); disks[id] == nil || r.left[disks[id]] < size {
			return nil, id
		}
	}
	for _, disk := range disks {
		r.left[disk] -= size
	}
	return disks, -1
}

// shift moves replicas between each broker's volumes, and reports whether any is on its way.
func (d *decider) shift(hold bool) (shifting bool) {
	wanted := map[int32]map[admin.Partition]string{}
	want := func(broker int32, key admin.Partition, volume string) {
		if wanted[broker] == nil {
			wanted[broker] = map[admin.Partition]string{}
		}
		wanted[broker][key] = volume
		d.Left[key.Topic]++
	}
	for _, m := range d.goal.Queue {
		key := admin.Partition{Topic: m.Topic, Index: m.Partition}
		n, answers := d.seen.nodes[m.Broker]
		switch disk, _ := n.holding(key); {
		case m.Volume == "" || disk != nil && disk.Name == m.Volume:
		case answers && (disk == nil || !slices.ContainsFunc(n.disks, func(disk admin.Disk) bool { return disk.Name == m.Volume })):
			d.Skipped++
		default:
			want(m.Broker, key, m.Volume)
			d.BytesLeft += m.Bytes
		}
	}
	for id, volumes := range d.goal.Empty {
		for _, disk := range d.seen.nodes[id].disks {
			for key := range disk.Replicas {
				if slices.Contains(volumes, disk.Name) {
					want(id, key, anyVolume)
				}
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(wanted)) {
		if _, answers := d.seen.nodes[id]; !answers {
			d.Waiting = cmp.Or(d.Waiting, fmt.Sprintf("broker %d is down", id))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(d.seen.nodes)) {
		shifting = d.shiftOn(id, wanted[id], hold) || shifting
	}
	return shifting
}

// anyVolume is the target of a replica that only has to leave its own.
const anyVolume = ""

// shiftOn knows its own moves by the broker's rate, which it sets before the first and removes after the last.
func (d *decider) shiftOn(id int32, wanted map[admin.Partition]string, hold bool) bool {
	n := d.seen.nodes[id]
	rate, arriving, cancelled := n.rates[diskRate], map[admin.Partition]bool{}, false
	for i := range n.disks {
		for key := range n.disks[i].Arriving {
			_, open := d.room.left[&n.disks[i]]
			switch volume, isWanted := wanted[key]; {
			case isWanted && open && (volume == anyVolume || volume == n.disks[i].Name):
				arriving[key] = true
			case signedBy(rate) != d.goal.Job:
				if hold = true; len(wanted) > 0 {
					d.Waiting = cmp.Or(d.Waiting, fmt.Sprintf("another move of %s between the volumes of broker %d has to end", key, id))
				}
			default:
				if home, _ := n.holding(key); home != nil {
					d.order(id).put(key, home)
					arriving[key], cancelled = true, true
				}
			}
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(wanted), inOrder) {
		if hold || cancelled || len(arriving) >= cmp.Or(d.goal.Window.WithinBroker, defaultWithinBroker) {
			break
		}
		_, size := n.holding(key)
		target := d.room.roomiest(id)
		if i := slices.IndexFunc(n.disks, func(disk admin.Disk) bool { return disk.Name == wanted[key] }); i >= 0 {
			target = &n.disks[i]
		}
		switch {
		case arriving[key]:
		case target == nil || d.room.left[target] < size:
			d.Waiting = cmp.Or(d.Waiting, fmt.Sprintf("broker %d has no other volume with room for %s", id, key))
		default:
			d.room.left[target] -= size
			d.order(id).put(key, target)
			arriving[key] = true
		}
	}
	switch want := sign(d.goal.BytesPerSecond, d.goal.Job); {
	case len(arriving) == 0 && signedBy(rate) == d.goal.Job:
		d.order(id).rates[diskRate] = nil
	case len(arriving) > 0 && !cancelled && !hold && rate != want && (rate == "" || signedBy(rate) != 0):
		d.order(id).rates[diskRate] = &want
	}
	return len(arriving) > 0
}
