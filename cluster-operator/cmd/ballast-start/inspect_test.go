package main

import (
	"encoding/binary"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// batch is a record batch with one record, whose key is that of a control record of the type.
func batch(control bool, recordType byte) string {
	record := append(binary.AppendVarint([]byte{0, 0, 0}, 4), 0, 0, 0, recordType, 0, 0)
	records := append(binary.AppendVarint(nil, int64(len(record))), record...)
	header := make([]byte, batchHeaderSize)
	binary.BigEndian.PutUint32(header[8:], uint32(batchHeaderSize-batchLengthEnd+len(records)))
	if control {
		header[attributesLow] = controlBatchBit
	}
	return string(header) + string(records)
}

func TestReadVolume(t *testing.T) {
	const meta, log, leaderChange = "kafka-log3/meta.properties", "kafka-log3/__cluster_metadata-0/00.log", 2
	const node3, ours = "#\r\ncluster.id=c\r\nnode.id=3\r\n", `{"cluster":"c","node":3`
	for name, test := range map[string]struct {
		files map[string]string
		want  string
	}{
		"empty":                {map[string]string{"lost+found/x": ""}, "{}"},
		"formatted":            {map[string]string{meta: node3}, ours + "}"},
		"static":               {map[string]string{meta: node3, log: batch(true, leaderChange) + batch(false, votersRecord)}, ours + `,"quorum":"static"}`},
		"dynamic":              {map[string]string{meta: node3, log: batch(true, leaderChange) + batch(true, votersRecord)}, ours + `,"quorum":"dynamic"}`},
		"cut short by a crash": {map[string]string{meta: node3, log: batch(false, 0) + batch(true, votersRecord)[:65]}, ours + `,"quorum":"static"}`},
		"another node's":       {map[string]string{"kafka-log7/meta.properties": "cluster.id=c\nbroker.id=7"}, `{"cluster":"c","node":7,"zookeeper":true}`},
		"of ZooKeeper":         {map[string]string{"data/myid": "1\n"}, `{"node":0,"zookeeper":true}`},
		"data with no owner":   {map[string]string{"kafka-log3/orders-0/00.log": ""}, "does not say whose it is"},
	} {
		volume := t.TempDir()
		for path, content := range test.files {
			path = filepath.Join(volume, path)
			if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		found, err := readVolume(volume, "3")
		got, _ := json.Marshal(found)
		if err != nil && !strings.Contains(err.Error(), test.want) || err == nil && string(got) != test.want {
			t.Errorf("%s: got %s and %v, want %s", name, got, err, test.want)
		}
	}
}

func TestOnlyTheKeyOfARecordMakesItAListOfVoters(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 20000 {
		records := []byte(batch(true, 2)[batchHeaderSize:])
		for range 1 + random.IntN(3) {
			records[random.IntN(len(records))] = byte(votersRecord + 1 + random.IntN(249))
		}
		if records = records[:random.IntN(len(records)+1)]; listsVoters(records) {
			t.Fatalf("%x passes for a list of voters", records)
		}
	}
}
