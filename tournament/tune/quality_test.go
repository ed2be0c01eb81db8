package tune_test

import (
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/planetwars/planetwars/bots/basicbot"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/tune"
)

var realGames = flag.Bool("real-games", false, "measure the search on a real bot, and not on dice")

// A plant is parameters with a known best value for each.
type plant struct {
	params []tune.Param
	best   referee.Params
}

var threeParams = plant{parseAll("r=10:0:50", "g=1.0:0.0:3.0", "k=5.0:-10.0:10.0"), referee.Params{"r": 37, "g": 2.1, "k": -6}}

func twentyParams() plant {
	p, rng := plant{best: referee.Params{}}, rand.New(rand.NewPCG(20, 20))
	for i := range 20 {
		name := fmt.Sprint("p", i)
		p.params = append(p.params, tune.Param{Name: name, Start: 50, Max: 100, Integer: i%2 == 0})
		p.best[name] = float64(10 + rng.IntN(81))
	}
	return p
}

// misses returns the mean square and the largest of the values' distances from the best,
// as shares of their ranges.
func (p plant) misses(values referee.Params) (meanSquare, worst float64) {
	for _, param := range p.params {
		miss := math.Abs(values[param.Name]-p.best[param.Name]) / (param.Max - param.Min)
		meanSquare += miss * miss / float64(len(p.params))
		worst = max(worst, miss)
	}
	return meanSquare, worst
}

// A dozer is basicbot, but sleeps through a share of its turns.
type dozer struct {
	engine.Bot
	rng   *rand.Rand
	share float64
}

func (d dozer) Play(ctx context.Context, s *engine.State) ([]engine.Order, error) {
	if d.rng.Float64() < d.share {
		return nil, nil
	}
	return d.Bot.Play(ctx, s)
}

// tuningOf returns a tuning of a bot that is the weaker the more harm its values do, from 0 to 1.
func tuningOf(params []tune.Param, harm func(referee.Params) float64, seed uint64) *tune.Tuning {
	tuning := &tune.Tuning{Bot: named("bot"), Params: params, Games: 4000, Rules: replay.Rules{Turns: 200}, Seed: seed}
	if !*realGames {
		tuning.Executor = dice(func(values referee.Params) float64 { return -600 * harm(values) })
		return tuning
	}
	tuning.Games = tune.DefaultGames
	tuning.Bot.Vary = func(values referee.Params) (referee.Player, error) {
		return referee.Player{New: func(setup engine.Setup) engine.Bot {
			return dozer{basicbot.New(5), rand.New(rand.NewPCG(setup.Seed, 0)), harm(values)}
		}}, nil
	}
	return tuning
}

func (p plant) harm(values referee.Params) float64 {
	meanSquare, _ := p.misses(values)
	return min(2*meanSquare, 0.9)
}

func (p plant) tuning(seed uint64) *tune.Tuning { return tuningOf(p.params, p.harm, seed) }

func TestItFindsAPlantedOptimum(t *testing.T) {
	t.Parallel()
	found := 0
	for seed := range uint64(10) {
		got := run(t, threeParams.tuning(seed))
		_, worst := threeParams.misses(got.Values)
		t.Logf("seed %d: %v, at worst %.1f%% of a range away; %+.0f Elo", seed, got.Values, 100*worst, got.Check.Gain.Elo)
		if worst <= 0.15 && got.Check.Verdict == rating.Better {
			found++
		}
	}
	if found < 9 {
		t.Errorf("%d seeds in 10 found it", found)
	}
}

func TestItFindsAPlantedOptimumAgainstAPool(t *testing.T) {
	t.Parallel()
	tuning := threeParams.tuning(0)
	for _, name := range []string{"x", "y"} {
		opponent := tuning.Bot
		opponent.Player = must(opponent.With(referee.Params{"r": 25, "g": 1.5, "k": 0}))
		opponent.Name = name
		tuning.Against = append(tuning.Against, opponent)
	}
	got := run(t, tuning)
	_, worst := threeParams.misses(got.Values)
	t.Logf("%v, at worst %.1f%% of a range away; %+.0f Elo", got.Values, 100*worst, got.Check.Gain.Elo)
	if worst > 0.15 || got.Check.Verdict != rating.Better || got.Check.Against[1].Records[0].Games() != tuning.Games/40*2 {
		t.Errorf("the check is %+v", got.Check)
	}
}

func TestItGainsWithTwentyParameters(t *testing.T) {
	t.Parallel()
	p := twentyParams()
	for seed := range uint64(3) {
		got := run(t, p.tuning(seed))
		before, _ := p.misses(must(tune.StartOf(p.params)))
		after, _ := p.misses(got.Values)
		t.Logf("seed %d: %.0f%% of the harm is left; the check gives %+.0f", seed, 100*after/before, got.Check.Gain)
		if after >= before || got.Check.Verdict != rating.Better {
			t.Fail()
		}
	}
}

func TestItClaimsNoGainFromParametersThatDoNothing(t *testing.T) {
	t.Parallel()
	const seeds = 200
	claims := 0
	for seed := range uint64(seeds) {
		tuning := tuningOf(threeParams.params, func(referee.Params) float64 { return 0.2 }, seed)
		tuning.Games = 100
		if *realGames {
			tuning.Games = 400
		}
		if run(t, tuning).Check.Verdict == rating.Better {
			claims++
		}
	}
	t.Logf("%d of %d runs claimed a gain", claims, seeds)
	if claims > seeds/20 {
		t.Fail()
	}
}
