package analysis

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/replay"
)

var calibrationGames = flag.Int("calibration-games", 10, "games in which to compare the chance of winning with the result")

// mixedGame plays two bundled bots, which are both champions half of the time. The seed
// decides the map, the bots and the turn limit.
func mixedGame(t *testing.T, seed uint64) *replay.Replay {
	t.Helper()
	rng := rand.New(rand.NewPCG(seed, 0))
	turns := engine.DefaultTurns
	pool := []string{"champion --level 1", "champion --level 2", "champion --level 3", "champion --level 4", "champion --effort 1", "champion --effort 3"}
	if rng.IntN(2) == 1 {
		pool = append([]string{"leaderattack", "max2", "maxungreedy", "basicbot", "dual", "rage", "prospector", "bully"}, pool...)
	}
	if rng.IntN(4) == 0 {
		turns = 20 + rng.IntN(130)
	}
	order := rng.Perm(len(pool)) // Twins would mostly mirror each other to a draw.
	return record(t, maps.Generate(seed), turns, bundled(t, pool[order[0]]), bundled(t, pool[order[1]]))
}

// A few games show only that the chance is not far out. With more, it logs the manual's table.
func TestAClearFavouriteUsuallyWins(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays whole games")
	}
	t.Parallel()
	const stride = 8
	edges := []Chance{50 * point, 55 * point, 60 * point, 70 * point, 80 * point, 90 * point, 95 * point, 99 * point, certain}
	bands := make([]struct{ positions, predicted, scored float64 }, len(edges)-1)
	var positions, logLoss, clearCut, clearCutScored float64
	for i := range *calibrationGames {
		r := mixedGame(t, 3_000_000+uint64(i))
		for s := range r.States() {
			if s.Turn == r.Result.Turns || s.Turn%stride != i%stride {
				continue
			}
			chance, result := ChanceIn(s, r.Rules.Turns), score(r.Result.Winner)
			if chance < even {
				chance, result = certain-chance, certain-result
			}
			p, scored := chance.Float(), result.Float()
			b := &bands[slices.IndexFunc(edges, func(edge Chance) bool { return edge > chance })-1]
			b.positions, b.predicted, b.scored = b.positions+1, b.predicted+p, b.scored+scored
			positions, logLoss = positions+1, logLoss-scored*math.Log(p)-(1-scored)*math.Log(1-p)
			if chance >= 80*point {
				clearCut, clearCutScored = clearCut+1, clearCutScored+scored
			}
		}
	}
	t.Logf("The log loss is %.3f.", logLoss/positions)
	for i, b := range bands {
		t.Logf("| %d%% to %d%% | %.0f | %.1f%% | %.1f%% |",
			edges[i]/point, edges[i+1]/point, b.positions, 100*b.predicted/b.positions, 100*b.scored/b.positions)
	}
	if clearCut == 0 || clearCutScored < 0.8*clearCut {
		t.Errorf("in %.0f positions, favourites of 80%% or more scored %.1f", clearCut, clearCutScored)
	}
}
