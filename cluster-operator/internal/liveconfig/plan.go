// Package liveconfig changes Kafka's settings without a restart, where the brokers say that they can.
//
// It writes cluster-wide dynamic values, which reach the controllers and any broker that is down as well. A value lies
// over the nodes' files for as long as one of those says something else, and is then deleted. Dynamic values of keys
// that the spec has never had are somebody else's, and stay.
package liveconfig

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	kafkasettings "github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
)

// Settings is the settings that the user wants, and how the nodes' files differ.
type Settings struct {
	Config map[string]string
	// Changed holds, for each key on which some node's file disagrees with Config, what the files say: "" for nothing.
	Changed map[string][]string
	// Earlier are the keys that may still have a dynamic value of ours.
	Earlier []string
}

// Compare adds the differences between a node's file and what that should now say.
func (s *Settings) Compare(file, wanted map[string]string) {
	for _, key := range Differences(file, wanted) {
		if s.Changed == nil {
			s.Changed = map[string][]string{}
		}
		if !slices.Contains(s.Changed[key], file[key]) {
			s.Changed[key] = append(s.Changed[key], file[key])
		}
	}
}

// Differences lists, sorted, the keys that two configurations disagree on.
func Differences(a, b map[string]string) []string {
	return slices.DeleteFunc(union(slices.Collect(maps.Keys(a)), slices.Collect(maps.Keys(b))), func(key string) bool {
		x, inA := a[key]
		y, inB := b[key]
		return inA == inB && x == y
	})
}

func union(lists ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}

// Touched lists the keys that may have a dynamic value of ours once Sync has begun.
func (s *Settings) Touched() []string { return union(slices.Collect(maps.Keys(s.Changed)), s.Earlier) }

// Outcome says what became of each changed key.
type Outcome struct {
	// Restart are the keys that need one. The others are in effect, or rejected.
	Restart []string
	// Rejected holds Kafka's objection to each value that it will not take.
	Rejected map[string]string
	// Wrote says that something was changed just now.
	Wrote bool
	// Lagging describes each value that a broker does not read back.
	Lagging []string
}

// setting is a broker's description of one key.
type setting struct {
	value    *string
	readOnly bool
	// fallback is Kafka's default, if it has one under this name.
	fallback *string
	// perBroker says that the broker has a dynamic value of its own, clusterWide that it takes the cluster's, and static
	// that it takes its file's.
	perBroker, clusterWide, static bool
}

// With eligible leader replicas, Kafka keeps a cluster-wide value of this key that cannot be deleted, and forgets all
// eligible replicas whenever it is written.
const minISR = "min.insync.replicas"

// steps is what to do.
type steps struct {
	// live are the values that should be in effect through a dynamic value.
	live map[string]string
	// write are the cluster-wide values to change; nil deletes one.
	write   map[string]*string
	restart []string
}

func plan(settings Settings, described map[string]setting, dynamic map[string]*string) steps {
	s := steps{live: map[string]string{}, write: map[string]*string{}}
	for _, key := range union(settings.Touched(), slices.Collect(maps.Keys(settings.Config))) {
		current, overridden := dynamic[key]
		files, changed := settings.Changed[key]
		d, known := described[key]
		value := d.fallback
		if wanted, ok := settings.Config[key]; ok {
			value = &wanted
		}
		switch {
		case changed && kafkasettings.Inert(settings.Config, key):
		case changed && (!known || d.readOnly || value == nil || leaps(key, *value, files, d.fallback)):
			// A dynamic value stays until the roll is over: the files' older value might, say, delete data sooner.
			s.restart = append(s.restart, key)
		case changed || key == minISR && overridden && value != nil:
			if s.live[key] = *value; current == nil || !Same(*current, *value) {
				s.write[key] = value
			}
		case overridden:
			s.write[key] = nil
		}
	}
	return s
}

var threadPool = regexp.MustCompile(`threads|fetchers|thread\.pool\.size`)

// leaps reports whether a thread pool would be more than doubled or halved from a file's size. Going there in steps
// would work only until the node next starts, when Kafka drops a dynamic value that is so far from its file.
func leaps(key, value string, files []string, fallback *string) bool {
	size, err := strconv.Atoi(strings.TrimSpace(value))
	if err != nil || size < 1 || !threadPool.MatchString(key) {
		return false
	}
	return slices.ContainsFunc(files, func(file string) bool {
		if file == "" && fallback != nil {
			file = *fallback
		}
		from, err := strconv.Atoi(strings.TrimSpace(file))
		return err == nil && (size > 2*from || size < from/2)
	})
}

// Same reports whether Kafka would read two texts as one value. It echoes what it parsed, not what it was given.
func Same(a, b string) bool { return canonical(a) == canonical(b) }

func canonical(value string) string {
	items := strings.Split(value, ",")
	for i, item := range items {
		item = strings.TrimSpace(item)
		if n, err := strconv.ParseInt(item, 10, 64); err == nil {
			item = strconv.FormatInt(n, 10)
		} else if f, err := strconv.ParseFloat(item, 64); err == nil {
			item = strconv.FormatFloat(f, 'f', -1, 64)
		} else if strings.EqualFold(item, "true") || strings.EqualFold(item, "false") {
			item = strings.ToLower(item)
		}
		items[i] = item
	}
	return strings.Join(items, ",")
}

// notLive matches Kafka's objections to the way of a change, as opposed to the value. Both have the same error code.
var notLive = regexp.MustCompile(`(?i)configs dynamically|dynamically updated|cluster level|(than|least) half|than double`)
