package analysis

import (
	"slices"
	"testing"

	"github.com/planetwars/planetwars/engine"
)

func TestListing(t *testing.T) {
	const theirs = 9 // The other planets are neutral.
	planets := append(make([]engine.Planet, theirs), engine.Planet{Owner: engine.Enemy})
	mistake := func(turn int, cost Chance, kind Kind, played, better []engine.Order) Mistake {
		o := slices.Concat(played, better)[0]
		return Mistake{Player: engine.Player1, Turn: turn, Cost: cost, Kind: kind, Played: played, Better: better, Crux: &Crux{triple(o), o.Destination, planets}}
	}
	missed := func(turn int, cost Chance, source, planet int) Mistake {
		return mistake(turn, cost, MissedCapture, nil, send(10, source, planet))
	}
	blamed := func(turn int, cost Chance, source, planet int) Mistake {
		return mistake(turn, cost, Overreach, send(10, source, planet), nil)
	}
	alsoTakes := missed(1, 20, 0, 2)
	alsoTakes.Better = append(alsoTakes.Better, send(5, 0, 3)...)

	for _, c := range []struct {
		name  string
		found []Mistake
		want  []int
	}{
		{"the same fault", []Mistake{missed(1, 10, 0, 2), missed(2, 20, 1, 2), missed(3, 5, 0, 3)}, []int{2, 3}},
		{"take it, and do not", []Mistake{missed(1, 20, 0, 2), blamed(2, 10, 1, 2)}, []int{1}},
		{"a neutral, long after", []Mistake{missed(1, 10, 0, 2), blamed(40, 20, 1, 2)}, []int{40}},
		{"a lesser order of the better move", []Mistake{alsoTakes, blamed(2, 10, 0, 3)}, []int{1}},
		{"the enemy's planet, soon after", []Mistake{missed(1, 20, 0, theirs), blamed(5, 10, 1, theirs)}, []int{1}},
		{"the enemy's planet, long after", []Mistake{missed(1, 20, 0, theirs), blamed(40, 10, 1, theirs)}, []int{1, 40}},
		{"where it lost", []Mistake{missed(1, 9, 0, 1), missed(2, 8, 0, 2), missed(3, 7, 0, 3), missed(4, 6, 0, 4), missed(50, 3, 0, 5), missed(51, 2, 0, 6)}, []int{1, 2, 3, 50}},
	} {
		var turns []int
		for _, m := range worthListing(c.found, &Stretch{engine.Player1, 50, 60}) {
			turns = append(turns, m.Turn)
		}
		if slices.Sort(turns); !slices.Equal(turns, c.want) {
			t.Errorf("%s: it lists the turns %v, want %v", c.name, turns, c.want)
		}
	}
}
