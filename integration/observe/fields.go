package observe

import (
	"encoding/binary"
	"errors"
)

var errShortRecord = errors.New("a record ends too soon")

// fields reads a metadata record, for which kmsg has no types. Once it has run out, err is set and all that it reads is zero.
type fields struct {
	rest []byte
	err  error
}

func (f *fields) bytes(count uint64) []byte {
	if count > uint64(len(f.rest)) {
		f.rest, f.err = nil, errShortRecord
		return nil
	}
	taken := f.rest[:count]
	f.rest = f.rest[count:]
	return taken
}

func (f *fields) uvarint() uint64 {
	value, size := binary.Uvarint(f.rest)
	if size <= 0 {
		f.rest, f.err = nil, errShortRecord
		return 0
	}
	f.rest = f.rest[size:]
	return value
}

// length is that of a compact string or array, which is stored plus one, so that zero can mean null.
func (f *fields) length() uint64 { return max(f.uvarint(), 1) - 1 }

func (f *fields) string() string { return string(f.bytes(f.length())) }

func (f *fields) uuid() (id [16]byte) {
	copy(id[:], f.bytes(16))
	return id
}

func (f *fields) int32() int32 {
	var value [4]byte
	copy(value[:], f.bytes(4))
	return int32(binary.BigEndian.Uint32(value[:]))
}

func (f *fields) int32s() (values []int32) {
	for count := f.length(); count > 0 && f.err == nil; count-- {
		values = append(values, f.int32())
	}
	return values
}
