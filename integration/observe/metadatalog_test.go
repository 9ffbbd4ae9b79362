package observe

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/integration/checks"
)

// realLog is the start of a controller's log from the lab, without its no-op batches: a topic is made and broker 2 stops.
func realLog(t *testing.T) []byte {
	content, err := os.ReadFile("testdata/kafka-4.4.0.metadata")
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func describe(partitions []checks.Partition) (text string) {
	for _, p := range partitions {
		text += fmt.Sprintf("%s: %d leads %v of %v, adding %v; ", p.Name, p.Leader, p.ISR, p.Replicas, p.Adding)
	}
	return text
}

// The times and states are those that Kafka's DumpLogSegments prints for the file.
func TestARealMetadataLog(t *testing.T) {
	log, err := parseMetadataLog(realLog(t))
	if err != nil || log.Until.UnixMilli() != 1798320260015 {
		t.Fatalf("read up to %d: %v", log.Until.UnixMilli(), err)
	}
	for millis, want := range map[int64]string{
		1798320238709: "",
		1798320243053: "writes-0: 0 leads [0 1 2] of [0 1 2], adding []; writes-1: 1 leads [1 2 0] of [1 2 0], adding []; writes-2: 2 leads [2 0 1] of [2 0 1], adding []; ",
		1798320243054: "writes-0: 0 leads [0 1] of [0 1 2], adding []; writes-1: 1 leads [1 0] of [1 2 0], adding []; writes-2: 0 leads [0 1] of [2 0 1], adding []; ",
	} {
		if got := describe(log.Partitions(time.UnixMilli(millis))); got != want {
			t.Errorf("at %d: got %q, want %q", millis, got, want)
		}
	}
}

func TestAHalfWrittenLogIsReadUpToTheBreak(t *testing.T) {
	content, random := realLog(t), rand.New(rand.NewPCG(1, 1))
	whole, _ := parseMetadataLog(content)
	for range 200 {
		cut := random.IntN(len(content))
		log, err := parseMetadataLog(slices.Concat(content[:cut], make([]byte, random.IntN(500))))
		if err != nil || len(log.Changes) > 0 && !reflect.DeepEqual(log.Changes, whole.Changes[:len(log.Changes)]) {
			t.Fatalf("cut at %d: got %+v, %v", cut, log.Changes, err)
		}
	}
}

func TestReassignmentsDeletionsAndBadRecords(t *testing.T) {
	topic := topicID{1}
	newState := func() *replay {
		return &replay{
			topics:     map[topicID]string{topic: "t"},
			partitions: map[topicID]map[int32]checks.Partition{topic: {0: {Name: "t-0", Replicas: []int32{0}, ISR: []int32{0}}}},
		}
	}
	reassign := slices.Concat([]byte{1, partitionChangeRecord, 2, 0, 0, 0, 0}, topic[:],
		[]byte{2, tagReplicas, 9, 3, 0, 0, 0, 7, 0, 0, 0, 0, tagAdding, 5, 2, 0, 0, 0, 7})
	state := newState()
	for _, step := range []struct {
		record []byte
		want   string
	}{
		{reassign, "t-0: 0 leads [0] of [7 0], adding [7]; "},
		{slices.Concat([]byte{1, removeTopicRecord, 0}, topic[:], []byte{0}), ""},
	} {
		err := state.apply(&fields{rest: step.record})
		if got := describe(state.log.Partitions(time.Time{})); err != nil || got != step.want {
			t.Errorf("got %q, %v; want %q", got, err, step.want)
		}
	}
	if state.apply(&fields{rest: reassign}) == nil {
		t.Error("a change to a deleted topic was accepted")
	}
	for cut := range reassign {
		if newState().apply(&fields{rest: reassign[:cut]}) == nil {
			t.Errorf("a record cut to %d bytes was accepted", cut)
		}
	}
}
