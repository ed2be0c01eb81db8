package analysis

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestHabitsCountEachKindOnceAGame(t *testing.T) {
	losses := []Loss{{ID: "a"}, {ID: "b"}, {ID: "c"}, {ID: "d"}}
	mistakes := [][]Mistake{
		{{Kind: TooFew, Cost: 30}, {Kind: Exposed, Cost: 20}, {Kind: TooFew, Cost: 10}},
		{{Kind: Forfeit, Cost: 5}, {Kind: Exposed, Cost: 50}},
		nil,
		{{Kind: TooFew, Cost: 40}, {Kind: Exposed, Cost: 9}},
	}
	want := []Habit{
		{Forfeit, 1, 1, Example{losses[1], mistakes[1][0]}},
		{TooFew, 2, 2, Example{losses[3], mistakes[3][0]}},
		{Exposed, 3, 0, Example{losses[1], mistakes[1][1]}},
	}
	if diff := cmp.Diff(want, tally(losses, mistakes), sameAnalysis); diff != "" {
		t.Error(diff)
	}
}

func TestASummaryOwnsUpToTheLossesThatItCannotExplain(t *testing.T) {
	s := Summary{Losses: 6, Replays: 6, Analyzed: 6, Kinds: []Habit{{Kind: TooFew, Losses: 2, Costliest: 1}, {Kind: Exposed, Losses: 1, Costliest: 1}}}
	if words := s.String(); !strings.Contains(words, "In 4 of 6 games, none of its moves") {
		t.Error(words)
	}
}
