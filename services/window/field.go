package window

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Positions of the two fields of which an expression uses one.
const (
	dayOfMonth = 3
	dayOfWeek  = 5
)

type field struct {
	name     string
	min, max int
	// words stand for min, min+1 and so on.
	words []string
	// linear fields have no ranges that wrap around.
	linear bool
	value  func(time.Time) int
	// special reads the forms with L, W and #. It returns nil for any other.
	special func(f field, text string) (item, error)
}

var fields = []field{
	{name: "seconds", max: 59, value: time.Time.Second},
	{name: "minutes", max: 59, value: time.Time.Minute},
	{name: "hours", max: 23, value: time.Time.Hour},
	{name: "day of month", min: 1, max: 31, value: time.Time.Day, special: specialDayOfMonth},
	{name: "month", min: 1, max: 12, value: func(t time.Time) int { return int(t.Month()) },
		words: strings.Fields("JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC")},
	{name: "day of week", min: 1, max: 7, value: func(t time.Time) int { return int(t.Weekday()) + 1 },
		words: strings.Fields("SUN MON TUE WED THU FRI SAT"), special: specialDayOfWeek},
	{name: "year", min: 1970, max: 2199, value: time.Time.Year, linear: true},
}

func (f field) parse(list string) ([]item, error) {
	var items []item
	for text := range strings.SplitSeq(list, ",") {
		parsed, err := f.parseItem(text)
		if err != nil {
			return nil, err
		}
		items = append(items, parsed)
	}
	return items, nil
}

func (f field) parseItem(text string) (item, error) {
	if strings.Contains(text, "?") {
		return nil, errors.New(`"?" stands alone, and only for the day of month or the day of week`)
	}
	if f.special != nil {
		if parsed, err := f.special(f, text); parsed != nil || err != nil {
			return parsed, err
		}
	}
	span, stepText, stepped := strings.Cut(text, "/")
	first, last, err := f.bounds(span, stepped)
	if err != nil {
		return nil, err
	}
	step := 1
	if stepped {
		if step, err = number(stepText, 1, f.max); err != nil {
			return nil, fmt.Errorf("the step %w", err)
		}
	}
	size := f.max - f.min + 1
	after := func(value int) int { return (value - first + size) % size }
	return func(t time.Time) bool {
		value := f.value(t)
		return value >= f.min && value <= f.max && after(value) <= after(last) && after(value)%step == 0
	}, nil
}

func (f field) bounds(span string, stepped bool) (first, last int, err error) {
	if span == "*" || span == "" && stepped {
		return f.min, f.max, nil
	}
	from, to, ranged := strings.Cut(span, "-")
	if first, err = f.parseValue(from); err != nil {
		return 0, 0, err
	}
	switch {
	case ranged:
		last, err = f.parseValue(to)
		if err == nil && f.linear && last < first {
			err = fmt.Errorf("the range %s ends before it starts", span)
		}
		return first, last, err
	case stepped:
		return first, f.max, nil
	default:
		return first, first, nil
	}
}

func (f field) parseValue(text string) (int, error) {
	if i := slices.Index(f.words, text); i >= 0 {
		return f.min + i, nil
	}
	value, err := number(text, f.min, f.max)
	if err != nil && f.words != nil {
		err = fmt.Errorf("%w or a name from %s to %s", err, f.words[0], f.words[len(f.words)-1])
	}
	return value, err
}

func number(text string, low, high int) (int, error) {
	value, err := strconv.ParseUint(text, 10, 16)
	if err != nil || int(value) < low || int(value) > high {
		return 0, fmt.Errorf("%q is not a number from %d to %d", text, low, high)
	}
	return int(value), nil
}
