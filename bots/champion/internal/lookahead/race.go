package lookahead

import (
	"cmp"
	"slices"
)

// A race ranks candidates by their mean payoff over the scenarios so far.
//
// The mean trusts a scenario to be as likely as it is frequent. Solving the payoff
// matrix for the enemy's best mix of them plays worse: with few scenarios, that
// mix mostly picks out the playouts' noise.
type race struct {
	runners   []runner // These are still in the race, best first.
	dropped   []runner // These are in the order in which they would have finished.
	scenarios int
}

type runner struct {
	candidate
	playouts    []playout
	totalPayoff int
	score       int
	whyDropped  string
}

func newRace(candidates []candidate) *race {
	r := new(race)
	for _, c := range candidates {
		r.runners = append(r.runners, runner{candidate: c})
	}
	return r
}

// restart forgets the playouts of those still in the race.
func (r *race) restart() {
	r.scenarios = 0
	for i := range r.runners {
		r.runners[i] = runner{candidate: r.runners[i].candidate}
	}
}

// add takes each runner's playout of one more scenario, and ranks the runners.
func (r *race) add(playouts []playout) {
	r.scenarios++
	for i, p := range playouts {
		one := &r.runners[i]
		one.playouts = append(one.playouts, p)
		one.totalPayoff += p.payoff
		one.score = one.totalPayoff/r.scenarios + one.bonus
	}
	slices.SortStableFunc(r.runners, func(a, b runner) int { return cmp.Compare(b.score, a.score) })
}

// keep drops all but the first n runners.
func (r *race) keep(n int, why string) {
	n = min(n, len(r.runners))
	for i := n; i < len(r.runners); i++ {
		r.runners[i].whyDropped = why
	}
	r.runners, r.dropped = r.runners[:n], slices.Concat(r.runners[n:], r.dropped)
}
