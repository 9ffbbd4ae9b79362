package balance

import (
	"cmp"
	"fmt"
	"slices"
)

// disk is a volume of one broker, with the moves so far.
type disk struct {
	Volume
	// bytes are those of its replicas, and room what it may still be sent.
	bytes, room int64
	leaving     bool
}

// weight is its share of a broker's replicas. Volumes of unknown size count as equal.
func (d *disk) weight() float64 { return float64(max(d.Total, 1)) }

type stored struct {
	*Partition
	began, at *disk
}

func planVolumes(c *Cluster, r Request) (plan Proposal, _ error) {
	disks, held := map[int32][]*disk{}, map[int32][]stored{}
	for _, b := range c.Brokers {
		for _, v := range b.Volumes {
			disks[b.ID] = append(disks[b.ID], &disk{Volume: v, room: v.Room(FullPercent), leaving: slices.Contains(r.Empty[b.ID], v.Name)})
		}
		for _, name := range r.Empty[b.ID] {
			if !slices.ContainsFunc(b.Volumes, func(v Volume) bool { return v.Name == name }) {
				return plan, fmt.Errorf("broker %d has no volume %s that works", b.ID, name)
			}
		}
	}
	for i := range c.Partitions {
		p := &c.Partitions[i]
		for place, id := range p.Replicas {
			if at := slices.IndexFunc(disks[id], func(d *disk) bool { return d.Name == p.Volumes[place] }); at >= 0 {
				disks[id][at].bytes += p.Bytes
				held[id] = append(held[id], stored{p, disks[id][at], disks[id][at]})
			}
		}
	}
	for _, b := range c.Brokers {
		replicas := held[b.ID]
		slices.SortStableFunc(replicas, func(x, y stored) int { return cmp.Compare(y.Bytes, x.Bytes) })
		if r.WithinBrokers {
			plan.Cramped = evenDisks(disks[b.ID], replicas) || plan.Cramped
		} else if err := emptyDisks(disks[b.ID], replicas); err != nil {
			return plan, fmt.Errorf("broker %d %w", b.ID, err)
		}
		for _, replica := range replicas {
			if replica.at != replica.began {
				plan.Moves = append(plan.Moves, Move{Topic: replica.Topic, Partition: replica.Index, Broker: b.ID, Volume: replica.at.Name, Bytes: replica.Bytes})
			}
		}
	}
	return plan, nil
}

func (s *stored) fits(to *disk) bool { return to == s.began || to.room >= s.Bytes }

func (s *stored) move(to *disk) {
	if s.at != s.began {
		s.at.room += s.Bytes
	}
	if to != s.began {
		to.room -= s.Bytes
	}
	s.at.bytes, to.bytes, s.at = s.at.bytes-s.Bytes, to.bytes+s.Bytes, to
}

func emptiest(disks []*disk) *disk {
	return slices.MinFunc(disks, func(a, b *disk) int { return cmp.Compare(float64(a.bytes)/a.weight(), float64(b.bytes)/b.weight()) })
}

func emptyDisks(disks []*disk, replicas []stored) error {
	for i := range replicas {
		if replica := &replicas[i]; replica.at.leaving {
			able := slices.DeleteFunc(slices.Clone(disks), func(d *disk) bool { return d.leaving || !replica.fits(d) })
			if len(able) == 0 {
				return fmt.Errorf("has no other volume with room for %s-%d", replica.Topic, replica.Index)
			}
			replica.move(emptiest(able))
		}
	}
	return nil
}

// evenDisks moves replicas until the volumes are as full as each other, to within the tolerance for bytes.
func evenDisks(disks []*disk, replicas []stored) (cramped bool) {
	var bytes, weight float64
	for _, d := range disks {
		bytes, weight = bytes+float64(d.bytes), weight+d.weight()
	}
	outside := func(d *disk, more int64) float64 {
		share := bytes * d.weight() / weight
		slack, off := max(share*float64(tolerances[Bytes].percent)/100, float64(tolerances[Bytes].least)), float64(d.bytes+more)-share
		return off - min(max(off, -slack), slack)
	}
	growth := func(d *disk, more int64) float64 {
		return outside(d, more)*outside(d, more) - outside(d, 0)*outside(d, 0)
	}
	for moved := true; moved; {
		moved = false
		for i := range replicas {
			replica, to := &replicas[i], emptiest(disks)
			switch {
			case replica.Excluded || replica.at == to || growth(replica.at, -replica.Bytes)+growth(to, replica.Bytes) > -1:
			case replica.fits(to):
				replica.move(to)
				moved = true
			default:
				cramped = true
			}
		}
	}
	return cramped
}
