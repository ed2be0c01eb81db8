package lookahead

import "github.com/planetwars/planetwars/bots/champion/internal/planner"

// Shares here are fractions of [planner.One].

// Outside these leads, in ships, the game is taken as decided and there is no search.
const (
	safeLead     = 150
	hopelessLead = -400
)

// What the end of a playout is worth.
const (
	// Beyond the planner's view, an owner is credited distantShare of a planet's
	// growth for up to distantTurns.
	distantTurns = 60
	distantShare = 260
	// usualTrip is how much of that view has passed when a neutral is taken.
	usualTrip = 8
	// A lead of so many ships is worth half a win. The number falls over the last
	// closingTurns of the game.
	halfSafeEarly = 120
	halfSafeAtEnd = 20
	closingTurns  = 100
)

// The guesses at the enemy.
const (
	// memoryShare of a style's surprise is kept from one turn to the next.
	memoryShare = 850
	// halfSurprise is the mispredicted ships that count as half the most that a
	// turn can surprise.
	halfSurprise = 30
	// leastBelief is the claim of the worst style; the best has planner.One more.
	leastBelief = 200
	// One scenario in longShotEvery begins with one of so many longShots.
	longShotEvery = 4
	longShots     = 3
)

// The race between candidates.
const (
	// staticShare of a candidate's own value is added to its playouts'. It says
	// how badly a wrong guess at the enemy would end.
	staticShare = 880
	// firstLeeway is how far a candidate may trail after one scenario. After n, it
	// may trail by an nth of that.
	firstLeeway = win * 3 / 10
)

// workPerEffort makes the default effort take about 50 ms a turn.
const workPerEffort = 100_000

// A breadth is what an effort buys.
type breadth struct {
	workPerTurn  int
	alternatives int // These are besides the planner's favourite.
	playoutTurns int // It is 0 for no search.
}

// breadthAt shares effort evenly between candidates, the length of a playout and
// scenarios: each grows as its cube root. The least effort buys no search.
func breadthAt(effort int) breadth {
	const longestPlayout = 36
	if effort == 1 {
		return breadth{}
	}
	thrice := cubeRoot(27 * effort)
	return breadth{workPerTurn: effort * workPerEffort, alternatives: thrice / 3, playoutTurns: min(thrice, longestPlayout)}
}

func cubeRoot(n int) (root int) {
	for (root+1)*(root+1)*(root+1) <= n {
		root++
	}
	return root
}

// affordableTurns shortens the playouts where a plan takes much work, so that the
// first scenario, which is always played, takes at most about twice the budget.
func (b breadth) affordableTurns(workPerPlan int) int {
	const gambles = 2
	candidates := 1 + b.alternatives + gambles
	return min(b.playoutTurns, b.workPerTurn/(candidates*max(workPerPlan, 1)))
}

// latestShare is how much the last of a playout's turns counts in its payoff.
func latestShare(turns int) int { return 2 * planner.One / max(turns, 5) }
