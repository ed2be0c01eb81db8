package lookahead

import (
	"cmp"
	"slices"

	"github.com/planetwars/planetwars/bots/champion/internal/planner"
)

// A race ranks candidates by their mean payoff over the scenarios so far.
//
// The mean trusts a scenario to be as likely as it is frequent. Solving the payoff
// matrix for the enemy's best mix of them plays worse: with few scenarios, that
// mix mostly picks out the playouts' noise.
type race struct {
	runners   []runner // These are still in the race, best first.
	scenarios int
}

type runner struct {
	candidate
	totalPayoff int
	score       int
}

func newRace(candidates []candidate) *race {
	r := new(race)
	for _, c := range candidates {
		r.runners = append(r.runners, runner{candidate: c})
	}
	return r
}

// add takes each runner's payoff in one more scenario. It ranks the runners, and
// drops those that trail by too much to catch up.
func (r *race) add(payoffs []int) {
	r.scenarios++
	for i, payoff := range payoffs {
		one := &r.runners[i]
		one.totalPayoff += payoff
		one.score = one.totalPayoff/r.scenarios + one.staticPayoff*staticShare/planner.One
	}
	slices.SortStableFunc(r.runners, func(a, b runner) int { return cmp.Compare(b.score, a.score) })
	least := r.runners[0].score - firstLeeway/r.scenarios
	r.runners = slices.DeleteFunc(r.runners, func(one runner) bool { return one.score < least })
}
