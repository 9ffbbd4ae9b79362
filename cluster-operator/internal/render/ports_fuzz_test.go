package render_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
)

// FuzzPortFromTemplate holds an accepted template to arithmetic that cannot overflow.
func FuzzPortFromTemplate(f *testing.F) {
	for _, seed := range []string{"9000 + {nodeId}", "10000 - {nodeId} * 10", "", "-", "{nodePodName}", "2147483647*2147483647*4+9000", "65536*65536+9000", "9000*-1*-1", "1e3", "+9000"} {
		f.Add(seed, int32(7))
	}
	f.Fuzz(func(t *testing.T, template string, id int32) {
		port, err := render.PortFromTemplate(template, max(id, 0))
		if err != nil {
			return
		}
		text := strings.NewReplacer("{nodeId}", fmt.Sprint(max(id, 0)), "{nodePodName}", "", "-", "+-").Replace(template)
		sum := new(big.Int)
		for term := range strings.SplitSeq(text, "+") {
			term, negative := strings.CutPrefix(term, "-")
			product := big.NewInt(1)
			for factor := range strings.SplitSeq(term, "*") {
				n, ok := new(big.Int).SetString(strings.TrimSpace(factor), 10)
				if !ok {
					t.Fatalf("%q is accepted, and has the factor %q", template, factor)
				}
				product.Mul(product, n)
			}
			if negative {
				product.Neg(product)
			}
			sum.Add(sum, product)
		}
		if port < 1 || port > 65535 || sum.Cmp(big.NewInt(int64(port))) != 0 {
			t.Errorf("%q gives node %d the port %d, and comes to %s", template, id, port, sum)
		}
	})
}
