package analysis

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// curve takes player 1's chances in points.
func curve(points ...Chance) (chances [][2]Chance) {
	for _, p := range points {
		chances = append(chances, [2]Chance{p * point, certain - p*point})
	}
	return chances
}

func TestTheStretchIsTheFallThatWasNeverMadeUp(t *testing.T) {
	for _, c := range []struct {
		name    string
		chances [][2]Chance
		want    *Stretch
	}{
		{"after a steeper one", curve(50, 96, 16, 90, 95, 72, 80, 30, 8, 1, 1, 1, 0), &Stretch{engine.Player1, 5, 10}},
		{"with a flicker of hope", curve(50, 50, 2, 2, 25, 2, 2, 0), &Stretch{engine.Player1, 2, 6}},
		{"on the last turn", curve(50, 50, 50, 0), &Stretch{engine.Player1, 3, 4}},
		{"never in the game", curve(20, 10, 0), nil},
	} {
		if diff := cmp.Diff(c.want, lostForGood(c.chances, engine.Player1)); diff != "" {
			t.Errorf("%s: %s", c.name, diff)
		}
	}
}

func TestTheStretchIsExaminedBeforeWorseSuspects(t *testing.T) {
	const turns = 2 * mostSuspects
	f := &findings{chances: make([]Chance, turns+1)}
	f.suspicion[0] = append(slices.Repeat([]Chance{even}, turns-2), 0, 0)
	f.chances[turns-1] = even
	got := suspectTurns(f, engine.Player1, &Stretch{engine.Player1, turns - 1, turns + 1})
	if len(got) != mostSuspects || !slices.Equal(got[:3], []int{turns - 1, turns - 2, 0}) {
		t.Errorf("got %v", got)
	}
}

func TestTheStretchIsToldWithItsMistakeOrWithout(t *testing.T) {
	result := replay.Result{Bots: [2]string{"a", "b"}, Turns: 2, Winner: engine.Player2}
	a := Analysis{WinChance: curve(50, 40, 0), Lost: &Stretch{engine.Player1, 2, 3}, Players: []engine.Player{engine.Player1}}
	for turn, want := range map[int]string{1: "No move in that stretch is listed", 2: "Of its moves below, that of turn 2 cost most"} {
		a.Mistakes = []Mistake{{Player: engine.Player1, Turn: turn, Cost: even, Kind: TooFew, Crux: &Crux{}}}
		if words := a.Describe(result); !strings.Contains(words, "a lost the game for good between 40% on turn 2 and 0% at the end.\n"+want) {
			t.Errorf("with a mistake on turn %d it says:\n%s", turn, words)
		}
	}
}
