package bots

import (
	"flag"
	"fmt"
	"math"

	"github.com/planetwars/planetwars/bots/basicbot"
	"github.com/planetwars/planetwars/bots/champion"
	"github.com/planetwars/planetwars/bots/expectimax"
	"github.com/planetwars/planetwars/bots/internal/leader"
	"github.com/planetwars/planetwars/bots/internal/starter"
	"github.com/planetwars/planetwars/bots/leaderattack"
	"github.com/planetwars/planetwars/bots/max2"
	"github.com/planetwars/planetwars/bots/maxminmax2"
	"github.com/planetwars/planetwars/bots/maxungreedy"
	"github.com/planetwars/planetwars/engine"
)

type entry struct {
	name string
	// revision is raised when the bot's moves change, so that old and new games are not mixed.
	revision int
	summary  string
	define   func(*flag.FlagSet) builder
}

// lowLevelRevision is that of the champion's levels 1 to 4. Leagues use them as anchors, so they
// stay the same bots while level 5 improves.
const lowLevelRevision = 2

func (e *entry) revisionWith(flags *flag.FlagSet) int {
	if level := flags.Lookup("level"); level != nil && level.Value.String() != level.DefValue {
		return lowLevelRevision
	}
	return e.revision
}

// A builder makes a bot from the flags that were defined with it.
type builder func(engine.Setup) (engine.Bot, error)

var table = []entry{
	{"champion", 4, "plans many turns ahead and prices all-out attacks; the one to beat", championFlags},
	{"basicbot", 1, "its strongest planet plays its best order; no search", scorerFlags(basicbot.New)},
	{"maxungreedy", 1, "every planet proposes an order; plays the best subset", scorerFlags(maxungreedy.New)},
	{"max2", 1, "two leaders, supplied by the rest, propose orders; plays the best subset", searcherFlags(max2.Options())},
	{"maxminmax2", 1, "max2 with alpha-beta against an attack on its weak point", searcherFlags(maxminmax2.Options())},
	{"leaderattack", 1, "maxminmax2 that also expects attacks on its leaders", searcherFlags(leaderattack.Options())},
	{"expectimax", 1, "leaderattack that averages over the enemy's replies", searcherFlags(expectimax.Options())},
	{"bully", 1, "contest starter: strongest planet attacks the weakest", noFlags(starter.Bully)},
	{"dual", 1, "contest starter: expands when behind, attacks when ahead", noFlags(starter.Dual)},
	{"prospector", 1, "contest starter: takes the cheapest growth", noFlags(starter.Prospector)},
	{"rage", 1, "contest starter: throws everything at the nearest enemy", noFlags(starter.Rage)},
	{"random", 1, "contest starter: random moves, from the game's seed", randomFlags},
}

func noFlags(newBot func() engine.Bot) func(*flag.FlagSet) builder {
	return func(*flag.FlagSet) builder {
		return func(engine.Setup) (engine.Bot, error) { return newBot(), nil }
	}
}

func championFlags(flags *flag.FlagSet) builder {
	defaults, weights := champion.DefaultOptions(), namedInts{}
	level := intFlag(flags, "level", defaults.Level, "strength, from 1, about leaderattack's, to 5")
	effort := intFlag(flags, "effort", defaults.Effort, "how much to think; the moves repeat unless that takes 60% of the turn time")
	threads := intFlag(flags, "threads", defaults.Threads, "playouts to run at once; the moves are the same")
	flags.Var(weights, "weights", "weights to change, as in horizon=30,decay=990")
	return func(setup engine.Setup) (engine.Bot, error) {
		return champion.Options{Level: *level, Effort: *effort, Threads: *threads, Weights: weights}.New(setup)
	}
}

func randomFlags(flags *flag.FlagSet) builder {
	seed := intFlag(flags, "seed", 0, "varies the moves, together with the game's seed")
	return func(setup engine.Setup) (engine.Bot, error) {
		const odd = 0x9e3779b97f4a7c15 // It keeps nearby values of the two seeds apart.
		return starter.Random(setup.Seed + odd*uint64(*seed)), nil
	}
}

func distFactorFlag(flags *flag.FlagSet) *int {
	return intFlag(flags, "dist-factor", leader.DefaultDistFactor, "ships that one turn of flight is worth; higher prefers nearer targets")
}

func scorerFlags(newBot func(distFactor int) engine.Bot) func(*flag.FlagSet) builder {
	return func(flags *flag.FlagSet) builder {
		distFactor := distFactorFlag(flags)
		return func(engine.Setup) (engine.Bot, error) {
			return newBot(*distFactor), leader.Scorer{DistFactor: *distFactor}.Check()
		}
	}
}

func searcherFlags(defaults leader.Options) func(*flag.FlagSet) builder {
	return func(flags *flag.FlagSet) builder {
		distFactor := distFactorFlag(flags)
		leaders := intFlag(flags, "leaders", defaults.Leaders, "planets that propose an order")
		depth := flags.Float64("depth", float64(defaults.Plies)/2, "turns to search, in halves: our move, then the enemy's")
		algorithm := defaults.Algorithm
		flags.Var(&algorithm, "algorithm", "minimax, alphabeta or expectimax; the first two play the same moves")
		return func(engine.Setup) (engine.Bot, error) {
			plies := 2 * *depth
			if plies != math.Trunc(plies) || math.Abs(plies) > math.MaxInt16 {
				return nil, fmt.Errorf("the depth must be a small multiple of 0.5, not %g", *depth)
			}
			o := defaults
			o.DistFactor, o.Leaders, o.Plies, o.Algorithm = *distFactor, *leaders, int(plies), algorithm
			return leader.New(o), o.Check()
		}
	}
}
