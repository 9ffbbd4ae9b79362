package layout

import (
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// VolumeName is that of a JBOD's disk.
func VolumeName(disk strimzi.Disk) string { return fmt.Sprintf("data-%d", ptr.Deref(disk.ID, 0)) }

func hasDisk(disks []strimzi.Disk, disk strimzi.Disk) bool {
	return slices.ContainsFunc(disks, func(other strimzi.Disk) bool { return ptr.Equal(other.ID, disk.ID) })
}

// dropped are the disks of a JBOD that the wanted storage lacks. That of the metadata log is never among them.
func dropped(wanted strimzi.Storage, before *Pool) []strimzi.Disk {
	if wanted.Type != strimzi.StorageJBOD || before.Spec.Storage.Type != strimzi.StorageJBOD {
		return nil
	}
	return slices.DeleteFunc(slices.Concat(before.Spec.Storage.Volumes, before.Dropped), func(disk strimzi.Disk) bool {
		return hasDisk(wanted.Volumes, disk) || VolumeName(disk) == MetadataVolume(before.Spec.Storage).Name
	})
}

// admitVolumes lets a disk go only while no broker has a replica on it.
func (p *planner) admitVolumes(pool, before *Pool) {
	wanted, rest := pool.Spec.Storage, *before.Spec.Storage.DeepCopy()
	var going []strimzi.Disk
	var kept []string
	for _, disk := range dropped(wanted, before) {
		if why := p.keeps(before, disk); why != "" {
			wanted.Volumes, kept = append(wanted.Volumes, disk), append(kept, fmt.Sprintf("keeps the volume %s, because %s", VolumeName(disk), why))
		} else {
			going = append(going, disk)
		}
	}
	rest.Volumes = slices.DeleteFunc(rest.Volumes, func(disk strimzi.Disk) bool { return hasDisk(going, disk) })
	storage, why := admitStorage(wanted, rest)
	if why != "" {
		p.hold(pool.Name, ReasonStorage, "spec.storage: %s, so the storage stays as it was: undo the change", why)
		pool.Spec.Storage, pool.Dropped = before.Spec.Storage, before.Dropped
		return
	}
	pool.Spec.Storage, pool.Dropped = storage, going
	for _, message := range kept {
		if !p.Evacuating {
			p.hold(pool.Name, ReasonScaleDown, "%s", message)
		}
	}
}

func (p *planner) keeps(before *Pool, disk strimzi.Disk) string {
	if p.SkipCheck || !before.Has(strimzi.RoleBroker) {
		return ""
	}
	if p.Evacuating && !hasDisk(before.Dropped, disk) {
		return "replicas are being moved"
	}
	for _, id := range before.IDs {
		volumes, seen := p.OnVolume[id]
		// A broker is silent while it restarts without the disk, which must not bring that back.
		if !seen && !hasDisk(before.Dropped, disk) {
			return fmt.Sprintf("broker %d cannot say what is on it", id)
		}
		if held := volumes[VolumeName(disk)]; len(held) > 0 {
			return fmt.Sprintf("broker %d has %s there: move them, or annotate the Kafka with %s: evacuate", id, partitions(held), AnnotationScaleDown)
		}
	}
	return ""
}
