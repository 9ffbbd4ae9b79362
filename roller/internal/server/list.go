package server

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/roller/internal/ledger"
)

const (
	defaultPage = 50
	maxPage     = 200
)

func (s *service) ListRolls(ctx context.Context, request *rollerv1.ListRollsRequest) (*rollerv1.ListRollsResponse, error) {
	if request.GetPageSize() < 0 {
		return nil, invalid("page_size must not be negative")
	}
	after, err := readCursor(request.GetPageToken())
	if err != nil {
		return nil, err
	}
	l, err := s.readLedger(ctx, request)
	if err != nil {
		return nil, err
	}
	size := int(min(cmp.Or(request.GetPageSize(), defaultPage), maxPage))
	response := &rollerv1.ListRollsResponse{Halt: toHalt(l.Halt)}
	var last cursor
	for _, r := range ledger.Rolls(l) {
		at := cursor{micros: r.Request.At.UnixMicro(), id: r.Request.Roll}
		if after != nil && !after.precedes(at) || request.GetOpenOnly() && r.Finished() {
			continue
		}
		if len(response.Rolls) == size {
			response.NextPageToken = strconv.FormatInt(last.micros, 36) + "." + last.id
			break
		}
		response.Rolls, last = append(response.Rolls, toRoll(request, r)), at
	}
	return response, nil
}

// cursor is a place in the order of rolls and not an offset, so pages hold while rolls arrive and are forgotten.
type cursor struct {
	micros int64
	id     string
}

func (c cursor) precedes(other cursor) bool {
	return cmp.Or(cmp.Compare(other.micros, c.micros), cmp.Compare(c.id, other.id)) < 0
}

func readCursor(token string) (*cursor, error) {
	if token == "" {
		return nil, nil
	}
	at, id, found := strings.Cut(token, ".")
	micros, err := strconv.ParseInt(at, 36, 64)
	if !found || err != nil {
		return nil, invalid("page_token is not one that ListRolls returned")
	}
	return &cursor{micros, id}, nil
}
