package analysis

import (
	"context"

	"github.com/planetwars/planetwars/bots/champion/review"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
)

// A trial is a move of [engine.Me], and how it has fared in playouts.
type trial struct {
	orders  []engine.Order
	chances []Chance // There is one for each playout.

	// By planet, the playouts in which it ends as ours and as the enemy's:
	ours, theirs []int
}

func newTrial(s *engine.State, orders []engine.Order) *trial {
	return &trial{orders: orders, ours: make([]int, len(s.Planets)), theirs: make([]int, len(s.Planets))}
}

func (t *trial) playouts() int { return len(t.chances) }

func (t *trial) meanChance() Chance {
	var sum Chance
	for _, c := range t.chances {
		sum += c
	}
	return sum / Chance(len(t.chances))
}

// winsOver counts the playouts in which the move did better than another, cast alike.
func (t *trial) winsOver(other *trial) (wins int) {
	for i, chance := range t.chances {
		if chance > other.chances[i] {
			wins++
		}
	}
	return wins
}

// numberedCast gives the enemy each of its risk profiles in turn, and varies both sides.
func numberedCast(n int) cast {
	return cast{
		ours:   review.Style{Variation: uint(2 * n)},
		theirs: review.Style{RiskProfile: uint(n), Variation: uint(2*n + 1)},
	}
}

// playOut plays a trial's move, and then lets the champion play both sides for some turns.
// The enemy's move on the first is the champion's too: the recorded one was not there to see.
//
// One ship can tip a playout, so its chance is the mean over its turns.
func (j *judge) playOut(ctx context.Context, start *engine.State, t *trial, c cast, turns int) {
	s := start.Clone()
	next := assessment{ours: t.orders, theirs: j.orders(viewOf(s, engine.Enemy), c.theirs)}
	var sum Chance
	for played := 0; played < turns && ctx.Err() == nil; played++ {
		_ = s.Step(next.ours, next.theirs) // A verified replay and the champion give only legal orders.
		if outcome, over := s.Outcome(j.turnLimit); over {
			sum += Chance(turns-played) * score(outcome.Winner)
			break
		}
		next = j.assess(s, c)
		sum += next.chance
	}
	t.chances = append(t.chances, sum/Chance(turns))
	t.countOwners(s, j.turnsLeft(s))
}

// countOwners notes whose each planet is once the fleets in flight have landed.
func (t *trial) countOwners(s *engine.State, turnsLeft int) {
	future := forecast.New(s)
	for planet := range s.Planets {
		switch future.At(planet, turnsLeft).Owner {
		case engine.Me:
			t.ours[planet]++
		case engine.Enemy:
			t.theirs[planet]++
		default:
		}
	}
}
