package server

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	authnv1 "k8s.io/api/authentication/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// reviewer takes any token to be that of the user with its first letter.
type reviewer struct {
	client.Writer
	audiences bool
}

func (r reviewer) Create(_ context.Context, object client.Object, _ ...client.CreateOption) error {
	review := object.(*authnv1.TokenReview)
	review.Status = authnv1.TokenReviewStatus{Authenticated: true, User: authnv1.UserInfo{Username: review.Spec.Token[:1]}}
	if r.audiences {
		review.Status.Audiences = review.Spec.Audiences
	}
	return nil
}

func call(g *guard, token string) codes.Code {
	_, err := g.authenticate(metadata.NewIncomingContext(context.Background(), metadata.Pairs("authorization", "Bearer "+token)))
	return status.Code(err)
}

func TestOneCallersFloodLeavesTheOthersServed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGuard(reviewer{audiences: true})
		served := 0
		for call(g, "ann") == codes.OK {
			served++
		}
		if second, other := call(g, "ann's other token"), call(g, "bo"); served != 200 || second != codes.ResourceExhausted || other != codes.OK {
			t.Errorf("%d calls were served; then a second token got %s, and another caller %s", served, second, other)
		}
		time.Sleep(time.Second)
		if code := call(g, "ann"); code != codes.OK {
			t.Errorf("a second later the caller got %s", code)
		}
	})
}

func TestATokenMustBeConfirmedForOurAudience(t *testing.T) {
	if code := call(newGuard(reviewer{}), "ann"); code != codes.Unauthenticated {
		t.Errorf("got %s", code)
	}
}
