package sieve

import (
	kjson "sigs.k8s.io/json"
)

// longNumber is more digits in a row than any quantity within the limits has.
const longNumber = 64

// Plain is the quick way, for large documents that are nearly always sound. It reports false, and Decode has to be used,
// if the document may hold a quantity that is dear to parse, or does not fit its type.
func Plain[T any](data []byte, into *T) bool {
	return !hasDearNumber(data) && kjson.UnmarshalCaseSensitivePreserveInts(data, into) == nil
}

// hasDearNumber looks for a long run of digits, and for a long exponent at the end of a value.
func hasDearNumber(data []byte) bool {
	digits := 0
	for i, c := range data {
		if c >= '0' && c <= '9' {
			digits++
			continue
		}
		if digits > longNumber {
			return true
		}
		if start := i - digits; digits >= 3 && start >= 2 && endsExponent(data[:start]) {
			return true
		}
		digits = 0
	}
	return false
}

// endsExponent reports whether a text ends in a number's e and sign. In a hash or a UID, letters come before the digits.
func endsExponent(text []byte) bool {
	i := len(text) - 1
	if text[i] == '-' || text[i] == '+' {
		i--
	}
	if text[i] != 'e' && text[i] != 'E' {
		return false
	}
	for i--; i >= 0 && (text[i] >= '0' && text[i] <= '9' || text[i] == '.' || text[i] == '-' || text[i] == '+'); i-- {
	}
	return i < 0 || text[i] < 'a' || text[i] > 'z'
}
