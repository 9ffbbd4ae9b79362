package decide

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/validate"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
)

// checkTypos refuses a spec that lacks something which the last accepted one had, if a typo may be the cause.
func checkTypos(o *observed.Cluster, last, spec *accepted.Spec) progress {
	if spec.IsStored(o) {
		return progress{}
	}
	if last == nil {
		return progress{}
	}
	var removed, added []accepted.Change
	var lost []string
	for _, change := range accepted.Changes(last, spec) {
		if change.From == "" {
			added = append(added, change)
		} else if change.To == "" {
			if removed = append(removed, change); !change.Implied {
				lost = append(lost, change.Path)
			}
		}
	}
	if len(removed) == 0 {
		return progress{}
	}
	suspects := slices.Concat(suspectFields(o, last, spec, removed), suspectKeys(spec, removed), misplaced(removed, added))
	if len(suspects) == 0 {
		return progress{}
	}
	return refusal(wait.For(wait.InvalidSpec, "possible typo: %s. Nothing is changed, since the cluster would lose %s: correct or remove it",
		typo.List(suspects[:min(len(suspects), 5)]), wait.Some(lost, ", ")))
}

// suspectFields are among those that Ballast does not read. An unknown one is suspect if it is new, or resembles one that
// is removed. One of Strimzi's must be both.
func suspectFields(o *observed.Cluster, last, spec *accepted.Spec, removed []accepted.Change) (suspects []typo.Field) {
	unknown := validate.UnknownInKafka(o.Kafka)
	for i := range o.Pools {
		for _, field := range validate.UnknownInPool(&o.Pools[i]) {
			unknown = append(unknown, typo.Field{Path: "KafkaNodePool " + o.Pools[i].Name + " " + field.Path, Meant: field.Meant})
		}
	}
	isNew := func(path string) bool { return !slices.Contains(last.Unread, typo.General(path)) }
	for _, field := range unknown {
		if meant := resembled(field.Path, removed); meant != "" {
			suspects = append(suspects, typo.Field{Path: field.Path, Meant: meant})
		} else if isNew(field.Path) {
			suspects = append(suspects, field)
		}
	}
	if len(suspects) > 0 {
		return suspects
	}
	for _, path := range spec.Unread {
		if meant := resembled(path, removed); meant != "" && isNew(path) {
			suspects = append(suspects, typo.Field{Path: path, Meant: meant})
		}
	}
	return suspects
}

// resembled is the path of the removed field whose name a path ends in, or nearly so.
func resembled(path string, removed []accepted.Change) string {
	steps := strings.Split(path[strings.LastIndexByte(path, ' ')+1:], ".")
	for _, change := range removed {
		end := strings.Join(steps[max(len(steps)-1-strings.Count(change.Name, "."), 0):], ".")
		if change.Name != "" && typo.Nearest(end, []string{change.Name}) != "" {
			return change.Path
		}
	}
	return ""
}

// suspectKeys are near misses, in a config, of a real setting that is removed from it.
func suspectKeys(spec *accepted.Spec, removed []accepted.Change) (suspects []typo.Field) {
	look := func(at string, keys []string, known func(string) bool) {
		var gone []string
		for _, change := range removed {
			if change.Path == at+change.Name && known(change.Name) {
				gone = append(gone, change.Name)
			}
		}
		for _, key := range keys {
			if meant := typo.Nearest(key, gone); meant != "" && !known(key) {
				suspects = append(suspects, typo.Field{Path: at + key, Meant: at + meant})
			}
		}
	}
	look("spec.kafka.config.", slices.Sorted(maps.Keys(spec.Kafka.Kafka.Config)), settings.Known)
	if zookeeper := spec.Kafka.ZooKeeper; zookeeper != nil {
		look("spec.zookeeper.config.", slices.Sorted(maps.Keys(zookeeper.Config)), func(key string) bool { return slices.Contains(zookeeperKeys, key) })
	}
	return suspects
}

// zookeeperKeys are the settings that people give an ensemble.
var zookeeperKeys = strings.Fields(`autopurge.purgeInterval autopurge.snapRetainCount globalOutstandingLimit initLimit maxClientCnxns maxCnxns
	maxSessionTimeout minSessionTimeout preAllocSize snapCount snapSizeLimitInKb syncLimit tickTime
	ssl.ciphersuites ssl.enabledProtocols ssl.hostnameVerification ssl.protocol
	ssl.quorum.ciphersuites ssl.quorum.enabledProtocols ssl.quorum.hostnameVerification ssl.quorum.protocol`)

// anyKey are the maps that take any key.
var anyKey = strings.Fields("config loggers -XX labels annotations selector matchLabels limits requests perBrokerLabelsTemplate perBrokerAnnotationsTemplate")

// misplaced finds the fields and settings that have moved, value and all, to where they mean nothing: into a map that
// takes any key, or from a volume to its jbod.
func misplaced(removed, added []accepted.Change) (suspects []typo.Field) {
	for _, to := range added {
		for _, from := range removed {
			intoMap := slices.Contains(anyKey, to.In) && (from.In == "config" || !slices.Contains(anyKey, from.In))
			outOfVolume := !from.Implied && strings.HasPrefix(from.Path, strings.TrimSuffix(to.Path, to.Name)+"volumes[")
			if from.Name == to.Name && from.From == to.To && from.In != to.In && (intoMap || outOfVolume) {
				suspects = append(suspects, typo.Field{Path: to.Path, Meant: from.Path})
				break
			}
		}
	}
	return suspects
}

// warnOfPruning says that no typo can be seen, and so that none is held.
func warnOfPruning(kinds []string) []wait.Wait {
	if len(kinds) == 0 {
		return nil
	}
	return []wait.Wait{{Level: wait.Warning, Reason: "TypoGuardOff", Message: fmt.Sprintf("the CRDs of %s are not from this Ballast's chart, and drop unknown fields: "+
		"a client that skips validation, such as Helm 3, can remove a setting by a typo. Apply with validation, or install Ballast's CRDs", strings.Join(kinds, ", "))}}
}
