package topics

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// The topic t has this id, and two partitions.
var id = [16]byte{1}

func outcomes(t *testing.T, resources ...string) string {
	t.Helper()
	var parsed []*strimzi.KafkaTopic
	for i, text := range resources {
		text = strings.NewReplacer(
			"OWNER", fmt.Sprintf(`"status": {"topicName": "t", "topicId": %q}`, topicID(id)), "DELETED", `"deletionTimestamp": "2030-01-01T00:00:00Z"`,
		).Replace(text)
		r := &strimzi.KafkaTopic{}
		r.Name, r.Spec.TopicName = fmt.Sprint(i), "t"
		if err := json.Unmarshal([]byte("{"+text+"}"), r); err != nil {
			t.Fatal(err)
		}
		parsed = append(parsed, r)
	}
	decisions := Decide(parsed, &Snapshot{topics: map[string]*topic{
		"t": {id: topicID(id), partitions: 2, config: map[string]string{"leader.replication.throttled.replicas": "0:1"}},
	}})
	words := make([]string, len(decisions))
	count := map[bool]int{true: 1}
	var create, grow, configure, remove int
	for _, d := range decisions {
		words[d.Resource.Name[0]-'0'] = d.Reason + map[bool]string{true: "released", false: "held"}[d.RemoveFinalizer]
		create, grow, remove = create+count[d.calls.create], grow+count[d.calls.grow], remove+count[d.calls.remove]
		configure += len(d.calls.configure)
	}
	return fmt.Sprintf("%v create %d grow %d configure %d remove %d", words, create, grow, configure, remove)
}

func TestWhatEachResourceMayDo(t *testing.T) {
	const nothing = " create 0 grow 0 configure 0 remove 0"
	for name, c := range map[string]struct {
		resources []string
		want      string
	}{
		"settled, with a throttle":     {[]string{`OWNER`}, "[held]" + nothing},
		"new":                          {[]string{`"spec": {"topicName": "u"}`}, "[held] create 1 grow 0 configure 0 remove 0"},
		"adopted":                      {[]string{`"spec": {"topicName": "t", "partitions": 3, "config": {"a": 1}}`}, "[held] create 0 grow 1 configure 1 remove 0"},
		"fewer partitions":             {[]string{`"spec": {"topicName": "t", "partitions": 1, "config": {"a": 1}}`}, "[NotSupportedheld]" + nothing},
		"renamed":                      {[]string{`"spec": {"topicName": "u"}, OWNER`}, "[NotSupportedheld]" + nothing},
		"a throttle in the spec":       {[]string{`"spec": {"config": {"leader.replication.throttled.replicas": "*"}}`}, "[InvalidSpecheld]" + nothing},
		"the owner beats an older one": {[]string{`"spec": {"topicName": "t", "partitions": 9}`, `OWNER`}, "[ResourceConflictheld held]" + nothing},
		"deleted":                      {[]string{`"metadata": {DELETED}, OWNER`}, "[held] create 0 grow 0 configure 0 remove 1"},
		"deleted, never the owner":     {[]string{`"metadata": {DELETED}`}, "[released]" + nothing},
		"deleted, another topic's id":  {[]string{`"metadata": {DELETED}, "status": {"topicName": "t", "topicId": "other"}`}, "[released]" + nothing},
		"deleted, unmanaged":           {[]string{`"metadata": {DELETED, "annotations": {"strimzi.io/managed": "False"}}, OWNER`}, "[released]" + nothing},
		"deleted, with an heir":        {[]string{`"metadata": {DELETED}, OWNER`, ``}, "[released held]" + nothing},
		"the rival is deleted":         {[]string{`OWNER`, `"metadata": {DELETED}`}, "[held released]" + nothing},
		"paused":                       {[]string{`"metadata": {"annotations": {"strimzi.io/pause-reconciliation": "true"}}, "spec": {"topicName": "u"}`}, "[held]" + nothing},
	} {
		if got := outcomes(t, c.resources...); got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

func TestValuesAreComparedAsKafkaParsesThem(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"0.5", "0.50"}: true, {"true", "TRUE"}: true, {"compact,delete", "compact, delete"}: true, {"1.0E-4", "0.0001"}: true,
		{"9007199254740992", "9007199254740993"}: false, {"compact", "compact,delete"}: false, {"", "0"}: false,
	} {
		if same(pair[0], pair[1]) != want {
			t.Errorf("%q: want %t", pair, want)
		}
	}
}

func TestAHugeTopicGoesAlone(t *testing.T) {
	var decisions []*Decision
	for _, partitions := range []int32{0, 5, 50000, 1, 1} {
		decisions = append(decisions, &Decision{Resource: &strimzi.KafkaTopic{Spec: strimzi.TopicSpec{Partitions: partitions}}})
	}
	if got := batches(decisions); len(got) != 3 || len(got[1]) != 1 {
		t.Errorf("batches %v", got)
	}
}
