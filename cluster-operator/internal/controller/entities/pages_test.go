package entities

import (
	"errors"
	"slices"
	"testing"
	"time"
)

func TestALaterPageHidesNothingOfAnEarlierOne(t *testing.T) {
	refused, down := errors.New("refused"), errors.New("down")
	outcomes := []outcome{{after: time.Hour, err: refused}, {after: time.Second, unreachable: down}, {after: time.Hour}}
	var told []error
	all := eachPage([][]*outcome{{&outcomes[0]}, {&outcomes[1]}, {&outcomes[2]}}, nil, func(page []*outcome, first bool, unreachable error) outcome {
		if told = append(told, unreachable); first != (len(told) == 1) {
			t.Errorf("page %d: first is %t", len(told), first)
		}
		return outcome{page[0].after, errors.Join(unreachable, page[0].unreachable), page[0].err}
	})
	if all.after != time.Second || !errors.Is(all.err, refused) || !errors.Is(all.unreachable, down) {
		t.Errorf("got %+v", all)
	}
	if first := slices.IndexFunc(told, func(err error) bool { return err != nil }); first != 2 {
		t.Errorf("the pages were told %v, and only the last should hear that Kafka is down", told)
	}
}
