// Package quantity parses Kubernetes quantities that come from users.
package quantity

import (
	"errors"
	"math"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
)

const maxLength = 64

var longExponent = regexp.MustCompile(`[eE][-+]?\d{3}`)

// Parse is resource.ParseQuantity within limits. That one works out every digit of 1e-999999999, which takes hours, and
// so does comparing 1e999999999 with anything. The error goes after the text, as in `"2GB" is not a quantity`.
func Parse(text string) (resource.Quantity, error) {
	outOfRange := errors.New("is out of range: a quantity has at most 64 characters and 2 digits of exponent, and is below 8Ei")
	if text = strings.TrimSpace(text); len(text) > maxLength || longExponent.MatchString(text) {
		return resource.Quantity{}, outOfRange
	}
	parsed, err := resource.ParseQuantity(text)
	if err != nil {
		return resource.Quantity{}, errors.New("is not a quantity: write a number and a unit, such as 512Mi or 2Gi")
	}
	if math.Abs(parsed.AsApproximateFloat64()) >= math.MaxInt64 {
		return resource.Quantity{}, outOfRange
	}
	return parsed, nil
}
