package window

import (
	"fmt"
	"strings"
	"time"
)

// specialDayOfMonth reads L (the last day), L-3 (three days before it), and either of those or a day followed by W (the
// nearest weekday in the same month).
func specialDayOfMonth(f field, text string) (item, error) {
	text, weekday := strings.CutSuffix(text, "W")
	offset, fromEnd := strings.CutPrefix(text, "L-")
	var (
		n   int
		err error
	)
	switch {
	case fromEnd:
		n, err = number(offset, 0, 30)
	case text == "L":
		fromEnd = true
	case weekday:
		n, err = f.parseValue(text)
	default:
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return func(t time.Time) bool {
		day := n
		if fromEnd {
			day = daysIn(t) - n
		}
		if day < 1 || day > daysIn(t) {
			return false
		}
		if weekday {
			day = nearestWeekday(t, day)
		}
		return t.Day() == day
	}, nil
}

// specialDayOfWeek reads L (Saturday), 6L (the month's last Friday) and 6#3 (its third).
func specialDayOfWeek(f field, text string) (item, error) {
	if text == "L" {
		return func(t time.Time) bool { return t.Weekday() == time.Saturday }, nil
	}
	if name, last := strings.CutSuffix(text, "L"); last {
		day, err := f.parseValue(name)
		return func(t time.Time) bool { return f.value(t) == day && t.Day()+7 > daysIn(t) }, err
	}
	name, count, counted := strings.Cut(text, "#")
	if !counted {
		return nil, nil
	}
	nth, err := number(count, 1, 5)
	if err != nil {
		return nil, fmt.Errorf("after #, %w", err)
	}
	day, err := f.parseValue(name)
	return func(t time.Time) bool { return f.value(t) == day && (t.Day()+6)/7 == nth }, err
}

func daysIn(month time.Time) int {
	return time.Date(month.Year(), month.Month()+1, 0, 0, 0, 0, 0, time.UTC).Day()
}

func nearestWeekday(month time.Time, day int) int {
	switch weekday := time.Date(month.Year(), month.Month(), day, 0, 0, 0, 0, time.UTC).Weekday(); {
	case weekday == time.Saturday && day == 1:
		return day + 2
	case weekday == time.Saturday:
		return day - 1
	case weekday == time.Sunday && day == daysIn(month):
		return day - 2
	case weekday == time.Sunday:
		return day + 1
	default:
		return day
	}
}
