package layout

import (
	"fmt"
	"strconv"
	"strings"
)

// AnnotationNextIDs lists, on a KafkaNodePool, the ids for its next nodes.
const AnnotationNextIDs = "strimzi.io/next-node-ids"

const maxListedIDs = 10_000

// ParseIDs reads a list of node ids and ranges, such as "[3, 10-19]". Of a longer one it returns the first 10,000.
func ParseIDs(list string) ([]int32, error) {
	var ids []int32
	for item := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune("[],", r) }) {
		from, to, isRange := strings.Cut(item, "-")
		if !isRange {
			to = from
		}
		if strings.TrimSpace(item) == "" {
			continue
		}
		first, err1 := strconv.ParseUint(strings.TrimSpace(from), 10, 31)
		last, err2 := strconv.ParseUint(strings.TrimSpace(to), 10, 31)
		if err1 != nil || err2 != nil || last < first {
			return nil, fmt.Errorf("%q is neither a node id nor a rising range: write a list such as [3, 10-19]", strings.TrimSpace(item))
		}
		for id := first; id <= last && len(ids) < maxListedIDs; id++ {
			ids = append(ids, int32(id))
		}
	}
	return ids, nil
}
