package chaos

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/faults"
)

// mostMisses is how many faults in a row may fail to land in one lane.
const mostMisses = 25

// errNotHealed ends the run, where any other error of a fault only means that it missed.
var errNotHealed = errors.New("a fault could not be ended")

// kind is a kind of fault. Its function returns when the fault is over.
type kind struct {
	name string
	// share is how often it comes, against the others in its lane.
	share int
	// needsDrain says that it means nothing in a roll.
	needsDrain bool
	// alone says that no other fault may overlap it, since its check would not know whose doing it saw.
	alone bool
	// afterStory says that it costs a replica, as some steps do, and so waits for their end.
	afterStory bool
	inflict    func(*strike, context.Context) error
}

// strike is one fault being inflicted.
type strike struct {
	*game
	random *rand.Rand
	// index is its place in the history.
	index int
}

// strikeAgainAndAgain is one lane, in which one fault follows another. Faults of different lanes overlap.
func (g *game) strikeAgainAndAgain(ctx context.Context, random *rand.Rand, kinds []kind, between func(context.Context, *rand.Rand)) error {
	for misses := 0; ctx.Err() == nil; {
		var due []kind
		g.with(func(h *History) { due = h.due(kinds, time.Now()) })
		if len(due) == 0 {
			return nil
		}
		between(ctx, random)
		during := g.during()
		g.with(func(h *History) {
			due = slices.DeleteFunc(due, func(k kind) bool {
				return during == "" || k.needsDrain && during != duringDrain || k.afterStory && h.untold
			})
		})
		if len(due) == 0 {
			continue
		}
		var next kind
		g.with(func(h *History) { next = pick(random, h.rarest(due)) })
		switch err := g.strike(ctx, random, next); {
		case errors.Is(err, errNotHealed), err != nil && misses == mostMisses:
			return fmt.Errorf("%s: %w", next.name, err)
		case err != nil:
			misses++
		default:
			misses = 0
		}
	}
	return ctx.Err()
}

func (g *game) strike(ctx context.Context, random *rand.Rand, k kind) error {
	s := &strike{game: g, random: random}
	lock := g.faulting.RLocker()
	if k.alone {
		lock = &g.faulting
	}
	lock.Lock()
	defer lock.Unlock()
	g.with(func(h *History) {
		s.index, h.Faults = len(h.Faults), append(h.Faults, Fault{Kind: k.name, At: time.Now()})
	})
	err := k.inflict(s, ctx)
	g.with(func(h *History) {
		fault := &h.Faults[s.index]
		if err == nil && (fault.During == "" || k.needsDrain && fault.During != duringDrain) {
			err = errors.New("the work that it was aimed at had ended")
		}
		if fault.Ended = time.Now(); err != nil {
			fault.Missed = err.Error()
			g.say("  missed: %s (%.100q)", k.name, fault.Missed)
			return
		}
		g.say("  fault %d: %s (%s), in a %s, for %s", h.landed(""), k.name, fault.Target, fault.During, fault.Ended.Sub(fault.At).Round(time.Second))
	})
	return err
}

// turn picks among the forms of a kind of fault, so that each comes as often.
func (s *strike) turn(forms int) (form int) {
	s.with(func(h *History) { form = (h.landed(h.Faults[s.index].Kind) + int(h.Seed%uint64(forms))) % forms })
	return form
}

// land notes the moment at which the fault takes effect.
func (s *strike) land(target string) {
	during := s.during()
	s.with(func(h *History) {
		fault := &h.Faults[s.index]
		fault.At, fault.Target, fault.During, fault.Step = time.Now(), target, during, s.step
	})
}

// takeDown notes that the fault keeps some pods from serving, from now until the time that is given to the result.
func (s *strike) takeDown(affected func(checks.Pod) bool) (until func(time.Time)) {
	from := time.Now()
	return func(to time.Time) {
		for _, pod := range s.run.SoFar().Pods {
			if affected(pod) && (pod.Gone.IsZero() || pod.Gone.After(from)) {
				s.with(func(h *History) {
					h.outages = append(h.outages, checks.Outage{Pod: pod.Name, UID: pod.UID, From: from, To: to})
				})
			}
		}
	}
}

// end heals a fault, also in a run that has been cancelled.
func end(ctx context.Context, heal faults.Heal) error {
	if err := heal(context.WithoutCancel(ctx)); err != nil {
		return fmt.Errorf("%w: %w", errNotHealed, err)
	}
	return nil
}

// pause is longer in a story's steps, which are the operator's work. At the usual pace it would seldom get its lease back.
func (g *game) pause(ctx context.Context, random *rand.Rand) {
	pause := time.Duration(2000+random.IntN(4000)) * time.Millisecond
	g.with(func(*History) {
		if g.step != "" {
			pause *= 4
		}
	})
	sleep(ctx, pause)
}

// awaitNextStop lets the work take a step, and so aims the next fault at the seconds in which a pod leaves and returns.
func (g *game) awaitNextStop(ctx context.Context, random *rand.Rand) {
	stops, began := len(g.run.SoFar().Stops()), time.Now()
	for len(g.run.SoFar().Stops()) == stops && time.Since(began) < time.Minute && ctx.Err() == nil {
		sleep(ctx, 100*time.Millisecond)
	}
	sleep(ctx, time.Duration(random.IntN(10_000))*time.Millisecond)
}
