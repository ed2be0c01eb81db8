package lookahead

import (
	"github.com/planetwars/planetwars/bots/champion/internal/network"
	"github.com/planetwars/planetwars/bots/champion/internal/planner"
	"github.com/planetwars/planetwars/engine"
)

// win is the payoff of a game that is won. A lost one has -win, and a draw 0.
const win = network.Certain

// A judge is one thread's planner and network.
type judge struct {
	*planner.Planner
	evaluator *network.Evaluator // It is nil until it is needed, which at most levels is never.
}

// An assessment is what each side would play in a position, and our prospects.
type assessment struct {
	ours, theirs []engine.Order
	logOdds      int
}

func (j *judge) assess(s *engine.State, ourWeights, theirWeights *planner.Weights) assessment {
	if j.evaluator == nil {
		j.evaluator = network.NewEvaluator(network.Trained())
	}
	orders, sides := j.Describe(s, ourWeights, theirWeights)
	return assessment{orders[0], orders[1], j.evaluator.LogOdds(sides[0], sides[1])}
}

// edge is the log-odds by which a search expects to beat the planners that the network has
// watched. With it an even position is worth guarding, so the bot does not stake the game on
// a guess that the enemy will blunder.
const edge = network.Unit * 3 / 2

// payoff squashes log-odds towards ±win, so that the bot guards a lead and gambles when far behind.
func payoff(logOdds int) int { return 2*network.Chance(logOdds+edge) - win }

// isWon reports whether we are too far ahead for a search to matter. The planner's count
// must agree, as the network can be too sure of a position unlike any that it has seen.
func isWon(s *engine.State, first planner.Plan, logOdds int) bool {
	const (
		sure     = network.Unit * 9 / 2 // The odds are about 90 to 1.
		safeLead = 100                  // It is in ships.
	)
	return logOdds > sure && s.Ships(engine.Me)-s.Ships(engine.Enemy)+first.Worth/planner.One > safeLead
}

func abs(n int) int { return max(n, -n) }
