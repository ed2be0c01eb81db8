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
	dropped   []runner
	scenarios int
}

type runner struct {
	candidate
	playouts    []playout
	totalPayoff int
	score       int
}

// bonus is what the planner's own opinion adds to the mean of a runner's playouts.
func (r runner) bonus() int { return r.staticPayoff * staticShare / planner.One }

func newRace(candidates []candidate) *race {
	r := new(race)
	for _, c := range candidates {
		r.runners = append(r.runners, runner{candidate: c})
	}
	return r
}

// add takes each runner's playout of one more scenario. It ranks the runners, and
// drops those that trail by too much to catch up.
func (r *race) add(playouts []playout) {
	r.scenarios++
	for i, p := range playouts {
		one := &r.runners[i]
		one.playouts = append(one.playouts, p)
		one.totalPayoff += p.payoff
		one.score = one.totalPayoff/r.scenarios + one.bonus()
	}
	slices.SortStableFunc(r.runners, func(a, b runner) int { return cmp.Compare(b.score, a.score) })
	least := r.runners[0].score - firstLeeway/r.scenarios
	if i := slices.IndexFunc(r.runners, func(one runner) bool { return one.score < least }); i >= 0 {
		r.runners, r.dropped = r.runners[:i], append(r.dropped, r.runners[i:]...)
	}
}
