package settings

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var heapSize = regexp.MustCompile(`^([0-9]{1,18})([kmgKMG]?)$`)

// HeapBytes reads a size as java's -Xms and -Xmx take it.
func HeapBytes(size string) (int64, error) {
	if match := heapSize.FindStringSubmatch(size); match != nil {
		shift := map[string]int{"k": 10, "m": 20, "g": 30}[strings.ToLower(match[2])]
		if n, err := strconv.ParseInt(match[1], 10, 64-shift); err == nil {
			return n << shift, nil
		}
	}
	return 0, fmt.Errorf("%.64q is not a size that Java reads: write digits and then m or g, such as 512m or 2g", size)
}
