package lookahead

import (
	"slices"
	"testing"
)

func TestARaceRanksByTheMeanAndKeepsTheBest(t *testing.T) {
	// The bonuses are too small to matter, and name the runners.
	r := newRace([]candidate{{bonus: 1}, {bonus: 2}, {bonus: 3}, {bonus: 4}, {bonus: 5}})
	for _, step := range []struct{ payoffs, want []int }{
		{[]int{0, win, -win, -win / 10, -win / 20}, []int{2, 1, 5, 4, 3}},
		{[]int{-win, win / 10, 0, -win / 5, win / 2}, []int{1, 2, 5, 4}},
	} {
		var playouts []playout
		for _, payoff := range step.payoffs {
			playouts = append(playouts, playout{payoff: payoff})
		}
		r.add(playouts)
		r.keep(len(step.want), "")
		var got []int
		for _, one := range r.runners {
			got = append(got, one.bonus)
		}
		if !slices.Equal(got, step.want) {
			t.Fatalf("after %v the runners are %v, want %v", step.payoffs, got, step.want)
		}
	}
}
