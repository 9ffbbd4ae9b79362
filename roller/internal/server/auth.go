package server

import (
	"context"
	"crypto/sha256"
	"slices"
	"sync"
	"time"

	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/auth"
	"golang.org/x/time/rate"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	authnv1 "k8s.io/api/authentication/v1"
	authzv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/util/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

// Rates are for each second and each replica, and allow a burst of twice as many.
const (
	callsPerCaller = 100
	plansPerCaller = 10
	// newTokens bounds the reviews that callers whom we do not know yet can make the API server do.
	newTokens = 50
	// remember is how long a token or a permission that was good is taken to be.
	remember = 10 * time.Second
)

// permission is what a call needs on kafkarolls.
type permission struct{ verb, subresource string }

var (
	mayRead    = permission{"get", ""}
	mayRequest = permission{"create", "request"}
	mayEvict   = permission{"create", "evict"}
	mayForce   = permission{"create", "force"}
)

// guard asks Kubernetes who a caller is and what it may do, and limits how often it calls.
type guard struct {
	reviews client.Writer
	// tokens maps a token's hash to its caller, grants holds what was allowed, and limits maps a user's name to its rate limit.
	tokens, grants, limits *cache.LRUExpireCache
	strangers              *rate.Limiter
	mu                     sync.Mutex
}

type caller struct {
	authnv1.UserInfo
	token [sha256.Size]byte
	*rateLimit
}

type rateLimit struct{ calls, plans *rate.Limiter }

type grant struct {
	token              [sha256.Size]byte
	namespace, cluster string
	permission
}

type callerKey struct{}

func callerOf(ctx context.Context) *caller { return ctx.Value(callerKey{}).(*caller) }

func newGuard(reviews client.Writer) *guard {
	return &guard{
		reviews: reviews, strangers: limiter(newTokens),
		tokens: cache.NewLRUExpireCache(1024), grants: cache.NewLRUExpireCache(4096), limits: cache.NewLRUExpireCache(1024),
	}
}

func limiter(perSecond int) *rate.Limiter { return rate.NewLimiter(rate.Limit(perSecond), 2*perSecond) }

func (g *guard) authenticate(ctx context.Context) (context.Context, error) {
	token, err := auth.AuthFromMD(ctx, "bearer")
	if err != nil || token == "" {
		return nil, status.Errorf(codes.Unauthenticated,
			`send "authorization: Bearer TOKEN", with a service account token for the audience %s`, names.RollerAudience)
	}
	who, err := g.identify(ctx, token)
	if err != nil {
		return nil, err
	}
	if !who.calls.Allow() {
		return nil, status.Errorf(codes.ResourceExhausted, "%s has made more than %d calls a second", who.Username, callsPerCaller)
	}
	return context.WithValue(ctx, callerKey{}, who), nil
}

func (g *guard) identify(ctx context.Context, token string) (*caller, error) {
	hash := sha256.Sum256([]byte(token))
	if who, known := g.tokens.Get(hash); known {
		return who.(*caller), nil
	}
	if !g.strangers.Allow() {
		return nil, status.Errorf(codes.ResourceExhausted, "the roller checks at most %d new tokens a second", newTokens)
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	review := &authnv1.TokenReview{Spec: authnv1.TokenReviewSpec{Token: token, Audiences: []string{names.RollerAudience}}}
	if err := g.reviews.Create(ctx, review); err != nil {
		return nil, status.Errorf(codes.Unavailable, "checking the token: %v", err)
	}
	// An authenticator that knows nothing of audiences accepts the token and leaves ours out of its answer.
	if !review.Status.Authenticated || !slices.Contains(review.Status.Audiences, names.RollerAudience) {
		return nil, status.Errorf(codes.Unauthenticated, "the token is not a valid one for the audience %s: %s", names.RollerAudience, review.Status.Error)
	}
	who := &caller{UserInfo: review.Status.User, token: hash, rateLimit: g.limitOf(review.Status.User.Username)}
	g.tokens.Add(hash, who, remember)
	return who, nil
}

func (g *guard) limitOf(user string) *rateLimit {
	g.mu.Lock()
	defer g.mu.Unlock()
	if known, found := g.limits.Get(user); found {
		return known.(*rateLimit)
	}
	fresh := &rateLimit{calls: limiter(callsPerCaller), plans: limiter(plansPerCaller)}
	g.limits.Add(user, fresh, time.Hour)
	return fresh
}

// authorize checks a permission. That to request anything includes that to evict.
func (g *guard) authorize(ctx context.Context, namespace, cluster string, needed permission) error {
	err := g.review(ctx, namespace, cluster, needed)
	if needed == mayEvict && status.Code(err) == codes.PermissionDenied {
		if wider := g.review(ctx, namespace, cluster, mayRequest); status.Code(wider) != codes.PermissionDenied {
			return wider
		}
	}
	return err
}

func (g *guard) review(ctx context.Context, namespace, cluster string, needed permission) error {
	who := callerOf(ctx)
	key := grant{who.token, namespace, cluster, needed}
	if _, granted := g.grants.Get(key); granted {
		return nil
	}
	review := &authzv1.SubjectAccessReview{Spec: authzv1.SubjectAccessReviewSpec{
		User: who.Username, UID: who.UID, Groups: who.Groups, Extra: map[string]authzv1.ExtraValue{},
		ResourceAttributes: &authzv1.ResourceAttributes{
			Namespace: namespace, Name: cluster, Verb: needed.verb,
			Group: roll.GroupVersion.Group, Resource: "kafkarolls", Subresource: needed.subresource,
		},
	}}
	for name, values := range who.Extra {
		review.Spec.Extra[name] = authzv1.ExtraValue(values)
	}
	if err := g.reviews.Create(ctx, review); err != nil {
		return status.Errorf(codes.Unavailable, "checking the caller's permissions: %v", err)
	}
	if !review.Status.Allowed {
		resource := "kafkarolls"
		if needed.subresource != "" {
			resource += "/" + needed.subresource
		}
		return status.Errorf(codes.PermissionDenied, "%s may not %s %s (API group %s) in namespace %s",
			who.Username, needed.verb, resource, roll.GroupVersion.Group, namespace)
	}
	g.grants.Add(key, struct{}{}, remember)
	return nil
}
