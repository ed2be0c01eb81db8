package lookahead

import (
	"slices"
	"testing"
)

func TestARaceRanksByTheMeanAndDropsWhatTrails(t *testing.T) {
	// The impressions are too small to matter, and name the runners.
	r := newRace([]candidate{{staticPayoff: 1}, {staticPayoff: 2}, {staticPayoff: 3}, {staticPayoff: 4}})
	for _, step := range []struct{ payoffs, want []int }{
		{[]int{0, win / 10, -win, -win / 10}, []int{2, 1, 4}},
		{[]int{-win / 10, win / 10, -win / 5}, []int{1, 2}},
	} {
		var playouts []playout
		for _, payoff := range step.payoffs {
			playouts = append(playouts, playout{payoff: payoff})
		}
		r.add(playouts)
		var got []int
		for _, one := range r.runners {
			got = append(got, one.staticPayoff)
		}
		if !slices.Equal(got, step.want) {
			t.Fatalf("after %v the runners are %v, want %v", step.payoffs, got, step.want)
		}
	}
}
