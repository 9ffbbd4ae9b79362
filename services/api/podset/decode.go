package podset

import (
	"math"

	"github.com/ballast-kafka/ballast/services/api/internal/sieve"
)

// UnmarshalJSON leaves out the values that do not fit. The CRD cannot check the pods, and one pod set that has been edited
// by hand must not fail or hang every list of them. The operator writes such a set again.
func (s *Spec) UnmarshalJSON(data []byte) error {
	type spec Spec
	*s = Spec{}
	if sieve.Plain(data, (*spec)(s)) {
		return nil
	}
	*s = Spec{}
	sieve.Decode(data, math.MaxInt, (*spec)(s))
	return nil
}
