package topics

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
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
		"settled, with a throttle":       {[]string{`OWNER`}, "[held]" + nothing},
		"new":                            {[]string{`"spec": {"topicName": "u"}`}, "[held] create 1 grow 0 configure 0 remove 0"},
		"adopted":                        {[]string{`"spec": {"topicName": "t", "partitions": 3, "config": {"a": 1}}`}, "[held] create 0 grow 1 configure 1 remove 0"},
		"fewer partitions":               {[]string{`"spec": {"topicName": "t", "partitions": 1, "config": {"a": 1}}`}, "[NotSupportedheld]" + nothing},
		"renamed":                        {[]string{`"spec": {"topicName": "u"}, OWNER`}, "[NotSupportedheld]" + nothing},
		"a throttle in the spec":         {[]string{`"spec": {"config": {"leader.replication.throttled.replicas": "*"}}`}, "[InvalidSpecheld]" + nothing},
		"the owner beats an older one":   {[]string{`"spec": {"topicName": "t", "partitions": 9}`, `OWNER`}, "[ResourceConflictheld held]" + nothing},
		"deleted":                        {[]string{`"metadata": {DELETED}, OWNER`}, "[held] create 0 grow 0 configure 0 remove 1"},
		"deleted, never the owner":       {[]string{`"metadata": {DELETED}`}, "[released]" + nothing},
		"deleted, another topic's id":    {[]string{`"metadata": {DELETED}, "status": {"topicName": "t", "topicId": "other"}`}, "[released]" + nothing},
		"deleted, unmanaged":             {[]string{`"metadata": {DELETED, "annotations": {"strimzi.io/managed": "False"}}, OWNER`}, "[released]" + nothing},
		"deleted, with an heir":          {[]string{`"metadata": {DELETED}, OWNER`, ``}, "[released held]" + nothing},
		"the rival is deleted":           {[]string{`OWNER`, `"metadata": {DELETED}`}, "[held released]" + nothing},
		"deleted, unmanaged misspelt":    {[]string{`"metadata": {DELETED, "annotations": {"strimzi.io/manged": "false"}}, OWNER`}, "[InvalidSpecheld]" + nothing},
		"deleted, false misspelt":        {[]string{`"metadata": {DELETED, "annotations": {"strimzi.io/managed": "flase"}}, OWNER`}, "[InvalidSpecheld]" + nothing},
		"deleted, unmanaged as a label":  {[]string{`"metadata": {DELETED, "labels": {"strimzi.io/managed": "false"}}, OWNER`}, "[InvalidSpecheld]" + nothing},
		"deleted, annotations misplaced": {[]string{`"metadata": {DELETED}, "annotations": {"strimzi.io/managed": "false"}, OWNER`}, "[InvalidSpecheld]" + nothing},
		"deleted, managed":               {[]string{`"metadata": {DELETED, "annotations": {"strimzi.io/managed": "true"}}, "spec": {"configs": {}}, OWNER`}, "[held] create 0 grow 0 configure 0 remove 1"},
		"paused":                         {[]string{`"metadata": {"annotations": {"strimzi.io/pause-reconciliation": "true"}}, "spec": {"topicName": "u"}`}, "[held]" + nothing},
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

func TestAnInternalTopicOnlyGainsReplicas(t *testing.T) {
	kafka := &Snapshot{topics: map[string]*topic{"__consumer_offsets": {
		id: "id", internal: true, partitions: 50, fewestReplicas: 2, mostReplicas: 2, config: map[string]string{"cleanup.policy": "compact"},
	}}}
	for spec, want := range map[string]struct {
		reason string
		calls  calls
	}{
		`"partitions": 50`:                        {},
		`"config": {"cleanup.policy": "compact"}`: {},
		`"replicas": 3`:                           {calls: calls{factor: 3}},
		`"replicas": 1`:                           {reason: reasonNotSupported},
		`"partitions": 60`:                        {reason: reasonNotSupported},
		`"config": {"cleanup.policy": "delete"}`:  {reason: reasonNotSupported},
		`"topicName": "__transaction_state"`:      {reason: reasonNotSupported},
	} {
		r := &strimzi.KafkaTopic{}
		if err := json.Unmarshal([]byte(`{"metadata": {"name": "__consumer_offsets"}, "spec": {`+spec+`}}`), r); err != nil {
			t.Fatal(err)
		}
		if d := Decide([]*strimzi.KafkaTopic{r}, kafka)[0]; d.Reason != want.reason || !reflect.DeepEqual(d.calls, want.calls) {
			t.Errorf("%s: reason %q, calls %+v", spec, d.Reason, d.calls)
		}
	}
}

func TestWhichChangesDeleteRecords(t *testing.T) {
	for _, c := range []struct {
		policy, key string
		value       *string
		want        string
	}{
		{"delete", "retention.ms", new("999"), "retention.ms changed from 1000 to 999,"},
		{"delete", "retention.ms", new("1001"), ""},
		{"delete", "retention.ms", new("-1"), ""},
		{"delete", "retention.ms", nil, ""},
		{"compact", "retention.ms", new("1"), ""},
		{"delete", "retention.bytes", new("5"), "retention.bytes changed from -1 to 5,"},
		{"compact", "delete.retention.ms", nil, "delete.retention.ms changed from 7 to the brokers' default,"},
		{"compact", cleanupPolicy, nil, "cleanup.policy changed from compact to the brokers' default delete,"},
		{"delete", cleanupPolicy, new("compact, delete"), "cleanup.policy changed from delete to compact, delete,"},
		{"compact,delete", cleanupPolicy, new("compact"), ""},
		{"delete", "segment.ms", new("1"), ""},
	} {
		have := map[string]string{cleanupPolicy: c.policy, "retention.ms": "1000", "retention.bytes": "-1", "delete.retention.ms": "7"}
		defaults := topicDefaults(map[string]string{"log.cleanup.policy": "delete", "log.retention.hours": "0", "log.retention.minutes": "1"})
		if got := strings.Join(deletions(have, defaults, admin.Changes{c.key: c.value}), "; "); !strings.HasPrefix(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s under %s: %q, want %q", c.key, c.policy, got, c.want)
		}
	}
}
