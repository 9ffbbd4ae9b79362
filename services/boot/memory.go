package boot

import (
	"fmt"
	"runtime/debug"

	"k8s.io/apimachinery/pkg/api/resource"
)

// garbagePercent is half of Go's own. A service's heap is mostly its cache, and it has CPU time to spare.
const garbagePercent = 50

// limitMemory has the collector work harder before the kernel would kill the container. The fifth that is left covers
// what Go does not count, above all the binary's own pages.
func limitMemory(getenv func(string) string) error {
	text := getenv(envMemoryLimit)
	if text == "" || getenv("GOMEMLIMIT") != "" {
		return nil
	}
	limit, err := resource.ParseQuantity(text)
	if err != nil || limit.Sign() <= 0 {
		return fmt.Errorf("%s is %q, which is not an amount of memory", envMemoryLimit, text)
	}
	debug.SetMemoryLimit(limit.Value() / 5 * 4)
	return nil
}
