package main

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
)

// The parts of Kafka's record batch that are read here. It is done by hand, since this program is copied into every pod's
// memory and a Kafka client would double its size.
const (
	batchHeaderSize = 61
	// batchLengthEnd is the part of the header that a batch's own length leaves out.
	batchLengthEnd = 12
	// attributesLow is the byte that holds controlBatchBit.
	attributesLow, controlBatchBit = 22, 0x20
	// votersRecord is the type of the control record that lists a quorum's voters.
	votersRecord    = 6
	maxControlBatch = 1 << 20
)

// quorumKind reads a KRaft log. A dynamic quorum writes its voters at the start of the log and of every snapshot, and a
// static one never does. It returns "" for a log with no batch in it.
func quorumKind(dir string) (string, error) {
	files, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	kind := ""
	for _, file := range files {
		if ext := filepath.Ext(file.Name()); ext != ".log" && ext != ".checkpoint" {
			continue
		}
		found, err := scanBatches(filepath.Join(dir, file.Name()))
		if err != nil || found == launch.QuorumDynamic {
			return found, err
		}
		kind = cmp.Or(kind, found)
	}
	return kind, err
}

// scanBatches stops at a batch that is cut short, as the last one is after a crash.
func scanBatches(path string) (kind string, _ error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	reader, header := bufio.NewReader(file), make([]byte, batchHeaderSize)
	for {
		if _, err := io.ReadFull(reader, header); err != nil {
			return kind, ignoreEOF(err)
		}
		size := int(int32(binary.BigEndian.Uint32(header[8:]))) + batchLengthEnd - batchHeaderSize
		if size < 0 {
			return kind, nil
		}
		if header[attributesLow]&controlBatchBit == 0 || size > maxControlBatch {
			_, err = reader.Discard(size)
		} else {
			records := make([]byte, size)
			if _, err = io.ReadFull(reader, records); err == nil && listsVoters(records) {
				return launch.QuorumDynamic, nil
			}
		}
		if err != nil {
			return kind, ignoreEOF(err)
		}
		kind = launch.QuorumStatic
	}
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil
	}
	return err
}

// listsVoters looks at the keys of a control batch's records. Each is a version and a type, of two bytes each.
func listsVoters(records []byte) bool {
	for {
		size, n := binary.Varint(records)
		if n <= 0 || size < 1 || size > int64(len(records)-n) {
			return false
		}
		record := records[n+1 : n+int(size)] // Past its attributes.
		records = records[n+int(size):]
		for range 3 { // The time, the offset, and the length of the key.
			_, n := binary.Varint(record)
			record = record[max(n, 0):]
		}
		if len(record) >= 4 && binary.BigEndian.Uint16(record[2:]) == votersRecord {
			return true
		}
	}
}
