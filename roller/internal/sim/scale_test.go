package sim

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

func (c *cluster) mayScale() bool {
	return c.established && !c.migrating && len(c.drains) == 0 && !slices.ContainsFunc(c.members, func(m *member) bool { return m.outsider || m.retired })
}

func (c *cluster) grow() {
	home := pick(c.world, c.nodes)
	if c.mayScale() && !slices.ContainsFunc(c.voters(), func(m *member) bool { return m.home == home }) {
		id := int32(100 + c.next())
		c.members = append(c.members, &member{id: id, name: fmt.Sprint(c.name, "-", id), home: home, controller: true, outsider: true})
	}
}

// shrink keeps three voters, since a drain that goes one pod at a time can hang on fewer.
func (c *cluster) shrink(m *member) {
	if c.mayScale() && m.controller && !m.broker && len(c.voters()) > 3 {
		m.retired = true
	}
}

// scale is the operator's part in a change of voters.
func (c *cluster) scale() {
	c.members = slices.DeleteFunc(c.members, func(m *member) bool { return m.retired && m.outsider && m.pod == nil })
	for _, m := range c.members {
		switch {
		case m.retired && m.pod == nil:
			m.retired = false // It was lost while it still voted.
		case m.retired:
			c.ask(roll.Request{Cause: roll.CauseScale, Action: roll.ActionRemove}, "", m)
		case m.outsider && m.serving():
			c.ask(roll.Request{Cause: roll.CauseScale, Action: roll.ActionJoin}, "", m)
		}
	}
}

func (p *pass) SetVoter(_ context.Context, pod plan.Pod, votes bool, deadline time.Time) error {
	if err := p.giveWay(); err != nil {
		return err
	}
	m := p.holder(pod.UID)
	// Both kinds of quorum refuse a vote to a node that cannot keep up.
	if p.now.After(deadline) || m == nil || p.leader == nil || votes && (m.lagging || !m.serving()) {
		return errors.New("the quorum has refused")
	}
	p.note("the roller sets the vote of %s to %t", m.name, votes)
	m.outsider, m.caughtUp = !votes, votes
	up := p.filter(func(m *member) bool { return m.caughtUp && m.alive() && !m.terminating() })
	if p.now.Equal(p.lookedAt) && len(up) <= len(p.voters())/2 {
		p.fail(errG2, "after the change of %s, %d of %d voters are up", m.name, len(up), len(p.voters()))
	}
	if p.leader == m && !votes {
		p.leader = nil
	}
	return nil
}
