package lookahead

import (
	"testing"

	"github.com/planetwars/planetwars/bots/champion/internal/network"
)

func TestEffortGoesToTheOpeningAndToCloseGames(t *testing.T) {
	for _, c := range []struct{ turn, logOdds, want int }{
		{0, 0, 300}, {12, 0, 200}, {24, 0, 100}, {150, 0, 100}, {150, 2 * network.Unit, 56}, {150, -9 * network.Unit, 25},
	} {
		if got := effortOn(100, c.turn, c.logOdds); got != c.want {
			t.Errorf("on turn %d at log-odds of %d the effort is %d, want %d", c.turn, c.logOdds, got, c.want)
		}
	}
}

func TestDearPlansNarrowTheSearchAndThenEndIt(t *testing.T) {
	const usual = 30_000
	wide, narrow := breadthAt(100, usual), breadthAt(100, 30*usual)
	if wide.thrusts != 84 || narrow.thrusts != 2 || narrow.finalTurns != 1 {
		t.Errorf("the usual breadth is %+v, and with dear plans %+v", wide, narrow)
	}
	if !paysForSearch(2, usual, 5) || paysForSearch(1, 1, 0) || paysForSearch(100, 200*usual, 0) || paysForSearch(100, 30*usual, 100) {
		t.Error("a search should need an effort of 2, and plans that are neither too dear nor too long")
	}
}
