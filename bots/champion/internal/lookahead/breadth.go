package lookahead

import "github.com/planetwars/planetwars/bots/champion/internal/network"

// workPerEffort makes the default effort take about 35 ms a turn on average.
const workPerEffort = 320_000

// effortOn spends most where a move matters most: in the opening, and in a close game.
func effortOn(effort, turn, logOdds int) int {
	const openingTurns = 24
	// It is threefold on the first turn.
	effort = effort * (openingTurns + 2*max(0, openingTurns-turn)) / openingTurns
	// It is a quarter where the game is all but decided.
	percent := network.Chance(logOdds) * 100 / network.Certain
	return max(2, effort*(2500+3*percent*(100-percent))/10_000)
}

// A breadth is what an effort buys on one turn.
type breadth struct {
	work         int
	alternatives int // These are besides the planner's favourite.
	wild         int // So many plans are tried in wild styles.
	thrusts      int
	finalists    int
	finalTurns   int
}

// breadthAt shares effort evenly between finalists, the length of a playout and scenarios:
// each grows as its cube root. Where a plan takes much work, the search is narrower.
func breadthAt(effort, workPerPlan int) breadth {
	const longestPlayout = 24
	width := 1
	for next := 2; next*next*next <= 27*effort && affords(effort, workPerPlan, next); next++ {
		width = next
	}
	part := 2 * width / 3
	return breadth{
		work: effort * workPerEffort, alternatives: max(part, 1), wild: width / 2, thrusts: width * width / 2,
		finalists: max(part, 2), finalTurns: min((width+1)/2, longestPlayout),
	}
}

// workWith cuts the work when few turns are in view, as at the end of a game. A plan then
// counts for little though it takes almost as long as ever, and a playout has fewer of them.
func (b breadth) workWith(turnsInView int) int {
	const usual = 28
	return b.work - b.work/(usual*usual)*max(0, usual*usual-turnsInView*turnsInView)
}

// affords reports whether a search of some width gets through the first scenario of its
// final, which is always played, in about twice the effort's work.
func affords(effort, workPerPlan, width int) bool {
	plans := width * (12 + 4*width)
	return workPerPlan <= effort*workPerEffort/plans*2
}

// paysForSearch is never true of the least effort. It also allows for the alternatives that each
// leave out one target of the first plan, which on a huge map has hundreds of orders.
func paysForSearch(effort, workPerPlan, orders int) bool {
	return effort > 1 && affords(effort, workPerPlan, 1) && workPerPlan*orders/2 <= effort*workPerEffort
}
