package elo

import (
	"math"
	"slices"
	"testing"
)

// meet returns one pair for each of these players against each of those.
func meet(these, those []int) (pairs []Pair) {
	for _, a := range these {
		for _, b := range those {
			if a < b {
				pairs = append(pairs, Pair{A: a, B: b, Games: 2, Points: 1})
			}
		}
	}
	return pairs
}

func TestWeakestLink(t *testing.T) {
	all := everyone(8)
	left, right := all[:4], all[4:]
	groups := slices.Concat(meet(left, left), meet(right, right))
	bridge := Pair{A: 3, B: 4, Games: 2}
	var chain []Pair
	for a := range 7 {
		chain = append(chain, Pair{A: a, B: a + 1, Games: 2})
	}
	for _, test := range []struct {
		name  string
		pairs []Pair
		among []int
		a, b  int
		worth float64
	}{
		{"a round robin", meet(all, all), all, 0, 0, math.Inf(1)},
		{"a gauntlet", meet(all[:1], all), all, 0, 0, math.Inf(1)},
		{"a panel", meet(all[:3], all[3:]), all, 0, 0, math.Inf(1)},
		{"one player", nil, []int{5}, 0, 0, math.Inf(1)},
		{"no games", nil, []int{5, 2}, 2, 5, 0},
		{"two groups", groups, all, 0, 4, 0},
		{"one of two groups", groups, right, 0, 0, math.Inf(1)},
		{"a bridge", slices.Concat(groups, []Pair{bridge}), all, 0, 5, 0.75}, // The worth is 1/(½ + 1 + ½ − ⅓ − ⅓).
		{"a repeated bridge", slices.Concat(groups, []Pair{{A: 3, B: 4, Games: 2, Times: 9}}), all, 0, 5, 0.75},
		{"three bridges", slices.Concat(groups, []Pair{bridge, bridge, bridge}), all, 0, 5, 1.5},
		{"a chain", chain, all, 0, 7, 0.2},
		{"a chain through others", slices.Repeat(chain, 20), []int{7, 0}, 0, 7, 4},
	} {
		if a, b, worth := WeakestLink(8, test.pairs, test.among); a != test.a || b != test.b || worth != test.worth {
			t.Errorf("%s: got %d, %d, %v, want %d, %d, %v", test.name, a, b, worth, test.a, test.b, test.worth)
		}
	}
}
