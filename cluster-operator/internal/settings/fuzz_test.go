package settings

import (
	"math/big"
	"strings"
	"testing"
)

func FuzzHeapBytes(f *testing.F) {
	for _, seed := range []string{"512m", "2G", "0", "2Gi", "8589934591g", "8589934592g", "999999999999999999k", "1\u212a", "1g\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, size string) {
		got, err := HeapBytes(size)
		if err != nil {
			return
		}
		digits := strings.TrimRight(size, "kmgKMG")
		want, ok := new(big.Int).SetString(digits, 10)
		if unit := strings.ToLower(size[len(digits):]); ok && unit != "" {
			want.Lsh(want, uint(10*(1+strings.Index("kmg", unit))))
		}
		if !ok || got < 0 || want.Cmp(big.NewInt(got)) != 0 {
			t.Errorf("%q is %d, want %v", size, got, want)
		}
	})
}
