package workers

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugins"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
)

// annotationRebuild has, on a KafkaConnect, the plugins downloaded again whenever its value changes.
const annotationRebuild = "strimzi.io/force-rebuild"

const cacheInterval = 2 * time.Second

// knownLocks are by name. Each worker's ConfigMap has copies, so that one ConfigMap may be deleted. The cache's counts most.
func knownLocks(s *State) map[string]*plugins.Lock {
	locks := map[string]*plugins.Lock{}
	for _, name := range append(slices.Sorted(maps.Keys(s.ConfigMaps)), s.CacheName()) {
		if configMap := s.ConfigMaps[name]; configMap != nil {
			for key, text := range configMap.Data {
				if lock := plugins.ParseLock(key, text); lock != nil {
					locks[lock.Name()] = lock
				}
			}
		}
	}
	return locks
}

func addLock(data map[string]string, lock *plugins.Lock) {
	if lock != nil {
		text, _ := json.Marshal(lock) // It has been read from JSON.
		data[plugins.LockKey(lock.Name())] = string(text)
	}
}

// locksInUse names those on which some worker runs, or may start.
func locksInUse(s *State) (inUse []string) {
	wanted := listed(s.PodSet)
	for name := range s.ConfigMaps {
		if wanted[name] == nil && s.Pods[name] == nil {
			continue
		}
		for _, record := range history(s, name, wanted[name], nil).Records() {
			if record.Plan.Plugins != "" {
				inUse = append(inUse, record.Plan.Plugins)
			}
		}
	}
	return inUse
}

// supplyPlugins gives the workers their lock, and reports whether they may take it: both pods of the cache have its files,
// or it is the one that they already have.
func (d *Decision) supplyPlugins(s *State, w *render.Workers, locks map[string]*plugins.Lock) (ready bool) {
	inUse, data := locksInUse(s), map[string]string{}
	for _, name := range inUse {
		addLock(data, locks[name])
	}
	if w.Build == nil || w.StrimzisImage != "" {
		if len(data) > 0 {
			d.Prepare = append(d.Prepare, w.Cache(data)...)
		} else if s.ConfigMaps[w.CacheName()] != nil {
			d.Delete = append(d.Delete, w.Cache(nil)...)
			slices.Reverse(d.Delete) // The ConfigMap says that there is something to delete, and so goes last.
		}
		return true
	}
	build := plugins.NewBuild(w.Build.Plugins, w.Owner.Annotations[annotationRebuild])
	lock := lockOf(build, locks, s.Reports)
	if lock == nil {
		text, _ := json.Marshal(build) // It has been read from JSON.
		data[plugins.KeyBuild] = string(text)
	} else {
		w.Lock, locks[lock.Name()] = lock.Name(), lock
		addLock(data, lock)
	}
	d.Prepare = append(d.Prepare, w.Cache(data)...)
	holders, failure := 0, ""
	for _, report := range s.Reports {
		switch {
		case lock == nil && report.Key == build.Key:
			failure = cmp.Or(failure, report.Error)
		case lock != nil && slices.Contains(report.Held, w.Lock):
			holders++
		case lock != nil:
			failure = cmp.Or(failure, report.Missing)
		}
	}
	for _, pod := range s.CachePods {
		if reason, message := observed.Trouble(pod); reason != "" && holders < render.CacheReplicas {
			failure = cmp.Or(failure, "the pod "+pod.Name+", which is to keep them, does not run: "+message)
		}
	}
	switch taken := slices.Contains(inUse, w.Lock); {
	case taken && holders == 0 && failure != "":
		d.Waits = append(d.Waits, wait.Warn("PluginsNotCached", "a worker that restarts now could not get its plugins: %s", failure))
		return true
	case taken || holders >= render.CacheReplicas:
		return true
	case failure != "":
		d.Waits = append(d.Waits, wait.For(wait.PluginsFailed, "no worker is changed, because the plugins cannot be had: %s", failure).After(cacheInterval))
	default:
		d.Waits = append(d.Waits, wait.For(wait.DownloadingPlugins, "waiting for the pods of the Deployment %s to have the plugins", w.CacheName()).After(cacheInterval))
	}
	return false
}

// lockOf prefers the one that is stored, since the two pods of the cache may have downloaded different files.
func lockOf(build plugins.Build, locks map[string]*plugins.Lock, reports []plugins.Report) *plugins.Lock {
	for _, name := range slices.Sorted(maps.Keys(locks)) {
		if locks[name].Key == build.Key {
			return locks[name]
		}
	}
	for _, report := range reports {
		if report.Lock != nil && report.Lock.Key == build.Key {
			return report.Lock
		}
	}
	return nil
}
