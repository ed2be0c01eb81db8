package champion

import (
	"context"

	"github.com/planetwars/planetwars/bots/search"
)

// A table is the game in which two agents each pick one of so many options, unseen.
type table [2]int

// picks are what the agents have picked.
type picks [2]int

func (t table) Agents() int { return len(t) }

func (t table) Moves(buf []int, _ *picks, agent int) []int {
	for pick := range t[agent] {
		buf = append(buf, pick)
	}
	return buf
}

func (table) Apply(next, before *picks, agent, pick int) {
	*next = *before
	next[agent] = pick
}

// best returns our pick with the best worst payoff. Cut short, it returns the
// best so far, or the first.
func (t table) best(ctx context.Context, payoff func(*picks) float64) int {
	searcher := search.Searcher[picks, int]{Game: t, Evaluate: payoff, Algorithm: search.AlphaBeta}
	result, _ := searcher.Search(ctx, new(picks), len(t))
	return result.Move
}
