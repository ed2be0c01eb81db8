package tune_test

import (
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/tune"
)

var savingsRuns = flag.Int("savings-runs", 0, "measure the default tuning against the second release's, from this many runs of each case")

// bundled returns a bundled bot whose distance factor is the parameter d.
func bundled(name string) tournament.Bot {
	bot := named(name)
	bot.Vary = func(values referee.Params) (referee.Player, error) {
		spec, err := bots.Parse(name, "--dist-factor", fmt.Sprint(values["d"]))
		if err != nil {
			return referee.Player{}, err
		}
		return referee.Player{New: spec.New}, nil
	}
	return bot
}

// mapDice are like dice, but behave as real games do: four maps in five bring a bot the same luck in
// both seats, and that luck and its Elo together give the ships.
func mapDice(elo func(referee.Params) float64) executorFunc {
	return func(_ context.Context, job tournament.Job) (*replay.Replay, error) {
		rng := rand.New(rand.NewPCG(store.Seed(0, job.Map.Name), 0))
		if rng.IntN(5) == 0 {
			rng = rand.New(rand.NewPCG(job.Seed, 0))
		}
		luck := rng.Float64()
		if job.Bots[0].Name > job.Bots[1].Name {
			luck = 1 - luck
		}
		odds := math.Pow(10, (elo(job.Bots[0].Params)-elo(job.Bots[1].Params))/400) * luck / (1 - luck)
		ships := int(1e6 * odds / (1 + odds))
		result := replay.Result{Winner: engine.Player2, Turns: 200, Ships: [2]int{2*ships + 1, 2 * (1e6 - ships)}, Hash: fmt.Sprintf("%016x", job.Seed)}
		if result.Ships[0] > result.Ships[1] {
			result.Winner = engine.Player1
		}
		return &replay.Replay{Start: job.Map.Start, Result: result}, nil
	}
}

// eloAgainst returns a function that gives the Elo of a bot's values against others, on fixed maps.
func eloAgainst(t *testing.T, bot tournament.Bot, rival referee.Params) func(referee.Params) float64 {
	known := map[string]float64{}
	return func(values referee.Params) float64 {
		if _, found := known[values.String()]; !found {
			const games = 1500
			points := 0.0
			for m := range maps.Random(7, games) {
				game := referee.Game{Map: m, Players: [2]referee.Player{must(bot.With(values)), must(bot.With(rival))}, Rules: replay.Rules{Turns: 200}}
				points += [...]float64{engine.Neutral: 0.5, engine.Player1: 1, engine.Player2: 0}[must(referee.Record(t.Context(), game)).Result.Winner]
			}
			known[values.String()] = 400 * math.Log10(points/(games-points))
		}
		return known[values.String()]
	}
}

func TestSavings(t *testing.T) {
	if *savingsRuns == 0 {
		t.Skip("it runs with -savings-runs")
	}
	measure := func(name string, model tune.Tuning, quality func(referee.Params) float64) {
		t.Run(name, func(t *testing.T) {
			var before, now []float64
			for seed := range uint64(*savingsRuns) {
				old, tuning := model, model
				old.Seed, old.Games, tuning.Seed, tuning.Games = seed, 4000, seed, tune.DefaultGames
				before = append(before, quality(run(t, beginAsVersion3(t, &old)).Values))
				now = append(now, quality(run(t, &tuning).Values))
			}
			describe := func(sample []float64) string {
				mean, deviation := stat.MeanStdDev(sample, nil)
				return fmt.Sprintf("%+.1f ± %.1f Elo", mean, stat.StdErr(deviation, float64(len(sample))))
			}
			t.Logf("%s in 4,000 games the old way, and %s now", describe(before), describe(now))
		})
	}
	rules := replay.Rules{Turns: 200}
	for _, p := range []plant{threeParams, twentyParams()} {
		elo := func(values referee.Params) float64 { return -600 * p.harm(values) }
		hill := tune.Tuning{Bot: named("bot"), Params: p.params, Rules: rules, Executor: mapDice(elo)}
		measure(fmt.Sprint("hill of ", len(p.params)), hill, elo)
		hill.Executor = dice(elo)
		measure(fmt.Sprint("coin hill of ", len(p.params)), hill, elo)
	}
	for _, real := range []struct{ bot, param string }{{"basicbot", "d=50:0:100"}, {"basicbot", "d=0:0:30"}, {"max2", "d=80:0:100"}} {
		bot, params := bundled(real.bot), parseAll(real.param)
		measure(real.bot+" "+real.param, tune.Tuning{Bot: bot, Params: params, Rules: rules}, eloAgainst(t, bot, must(tune.StartOf(params))))
	}
}
