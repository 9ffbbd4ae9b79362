package observe

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
)

// The types of the metadata records that make up a partition's state.
const (
	topicRecord           = 2
	partitionRecord       = 3
	partitionChangeRecord = 5
	removeTopicRecord     = 9
)

// The tagged fields of a partitionChangeRecord. Each is there only if it has changed.
const (
	tagISR      = 0
	tagLeader   = 1
	tagReplicas = 2
	tagAdding   = 4
)

// A record batch begins with its offset and length, and its checksum covers all that follows the checksum.
const (
	batchLengthEnd   = 12
	batchChecksumEnd = 21
	compressionBits  = 0x07
	controlBit       = 0x20
)

const firstSegment = "00000000000000000000.log"

func metadataSegments(volumeDir string) []string {
	segments, _ := filepath.Glob(filepath.Join(volumeDir, "*", "__cluster_metadata-0", "*.log")) // The pattern is well formed.
	return segments
}

// readMetadataLog returns the copy that reaches furthest, of those on the cluster's volumes that are whole from their
// start. Kafka's own tool would take seconds of a small machine for every record of a run.
func readMetadataLog(ctx context.Context, c *cluster.Cluster) (longest checks.MetadataLog, _ error) {
	volumes, err := c.Volumes(ctx)
	if err != nil {
		return longest, err
	}
	for _, volume := range volumes {
		segments := metadataSegments(volume.Dir)
		if len(segments) == 0 || filepath.Base(segments[0]) != firstSegment {
			continue
		}
		var content []byte
		for _, segment := range segments {
			more, err := os.ReadFile(segment)
			if errors.Is(err, fs.ErrNotExist) { // The volume is being wiped.
				break
			} else if err != nil {
				return longest, err
			}
			content = append(content, more...)
		}
		log, err := parseMetadataLog(content)
		if err != nil {
			return longest, fmt.Errorf("reading the metadata log of %s: %w", volume.Pod, err)
		}
		if log.Until.After(longest.Until) {
			longest = log
		}
	}
	return longest, nil
}

// parseMetadataLog reads up to the first batch that is not whole, which Kafka may be writing.
func parseMetadataLog(content []byte) (checks.MetadataLog, error) {
	state := replay{topics: map[topicID]string{}, partitions: map[topicID]map[int32]checks.Partition{}}
	for len(content) >= batchChecksumEnd {
		var batch kmsg.RecordBatch
		size := batchLengthEnd + int(binary.BigEndian.Uint32(content[batchLengthEnd-4:]))
		if size < batchChecksumEnd || size > len(content) || batch.ReadFrom(content[:size]) != nil ||
			uint32(batch.CRC) != crc32.Checksum(content[batchChecksumEnd:size], crc32.MakeTable(crc32.Castagnoli)) {
			break
		}
		if err := state.applyBatch(batch); err != nil {
			return checks.MetadataLog{}, fmt.Errorf("the batch at offset %d: %w", batch.FirstOffset, err)
		}
		content = content[size:]
	}
	return state.log, nil
}

type topicID = [16]byte

// replay is the partitions as the records so far have left them.
type replay struct {
	log        checks.MetadataLog
	topics     map[topicID]string
	partitions map[topicID]map[int32]checks.Partition
}

func (s *replay) applyBatch(batch kmsg.RecordBatch) error {
	if batch.Attributes&controlBit != 0 {
		return nil
	}
	if batch.Attributes&compressionBits != 0 {
		return errors.New("it is compressed")
	}
	records := fields{rest: batch.Records}
	for range batch.NumRecords {
		var record kmsg.Record
		length, size := binary.Varint(records.rest)
		if err := record.ReadFrom(records.bytes(uint64(length) + uint64(size))); err != nil {
			return err
		}
		s.log.Until = time.UnixMilli(batch.FirstTimestamp + record.TimestampDelta64)
		if err := s.apply(&fields{rest: record.Value}); err != nil {
			return err
		}
	}
	return nil
}

func (s *replay) apply(value *fields) error {
	// The versions of the frame and of the record surround its type. Later versions add fields only after those that are read here.
	_, recordType, _ := value.uvarint(), value.uvarint(), value.uvarint()
	switch recordType {
	case topicRecord:
		name, topic := value.string(), value.uuid()
		s.topics[topic], s.partitions[topic] = name, map[int32]checks.Partition{}
	case removeTopicRecord:
		topic := value.uuid()
		for index, p := range s.partitions[topic] {
			s.set(topic, index, checks.Partition{Name: p.Name})
		}
		delete(s.partitions, topic)
	case partitionRecord, partitionChangeRecord:
		index, topic := value.int32(), value.uuid()
		if s.partitions[topic] == nil {
			return fmt.Errorf("a record is about the unknown topic %x", topic)
		}
		p := s.partitions[topic][index]
		p.Name = fmt.Sprintf("%s-%d", s.topics[topic], index)
		if recordType == partitionRecord {
			p.Replicas, p.ISR, _, p.Adding, p.Leader = value.int32s(), value.int32s(), value.int32s(), value.int32s(), value.int32()
		} else if err := readChanges(value, &p); err != nil {
			return err
		}
		s.set(topic, index, p)
	}
	return value.err
}

func (s *replay) set(topic topicID, index int32, p checks.Partition) {
	s.partitions[topic][index] = p
	s.log.Changes = append(s.log.Changes, checks.PartitionChange{At: s.log.Until, Partition: p})
}

func readChanges(value *fields, p *checks.Partition) error {
	for count := value.uvarint(); count > 0 && value.err == nil; count-- {
		tag := value.uvarint()
		field := &fields{rest: value.bytes(value.uvarint())}
		switch tag {
		case tagISR:
			p.ISR = field.int32s()
		case tagLeader:
			p.Leader = field.int32()
		case tagReplicas:
			p.Replicas = field.int32s()
		case tagAdding:
			p.Adding = field.int32s()
		}
		if field.err != nil {
			return field.err
		}
	}
	return nil
}
