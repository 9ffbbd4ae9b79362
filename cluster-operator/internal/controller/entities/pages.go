package entities

import (
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
)

// pageSize is how many resources are worked on at once. Each takes several times the memory that the cache needs for it.
const pageSize = admin.Batch

// outcome is what has come of a page, or of all so far.
type outcome struct {
	// after is when to look again.
	after time.Duration
	// unreachable says why Kafka is not asked about any further page.
	unreachable error
	err         error
}

// eachPage lets go of each page once it is done, since its resources have by then been replaced in the cache.
func eachPage[T any](pages [][]*T, unreachable error, do func(resources []*T, first bool, unreachable error) outcome) outcome {
	all := outcome{unreachable: unreachable}
	for i, page := range pages {
		pages[i] = nil
		next := do(page, i == 0, all.unreachable)
		if i > 0 {
			next.after, next.err = min(all.after, next.after), errors.Join(all.err, next.err)
		}
		all = next
	}
	return all
}

func (o outcome) result() (ctrl.Result, error) {
	if apierrors.IsConflict(o.err) {
		return ctrl.Result{RequeueAfter: 200 * time.Millisecond}, nil
	} else if o.err != nil {
		return ctrl.Result{}, o.err
	}
	return ctrl.Result{RequeueAfter: o.after}, nil
}

// picked gives each item that is wanted an allocation of its own, so that it does not keep the whole list in memory.
func picked[T any](items []T, wanted func(*T) bool) (own []*T) {
	for i := range items {
		if wanted(&items[i]) {
			own = append(own, new(items[i]))
		}
	}
	return own
}
