package planner

// One is 1.0 in fixed point. Values are ships times One, and shares are fractions
// of it. Integers keep the bot's play the same on every platform.
const One = 1000

// Weights are the numbers that decide what a plan is worth.
type Weights struct {
	// Horizon is how many turns ahead the planner looks on a contest map. It must
	// cover the long trips. A longer one blurs tactics, because in time the side
	// with more ships could take any planet.
	Horizon int
	// The tails are the turns of growth that an owner is credited beyond the
	// horizon, so that dear neutrals are bought at all. A leader has less reason
	// to risk that than a side that must catch up.
	TailAhead, TailBehind int

	// An investment is a neutral that repays only after the tail. Patience is how
	// many more turns one may take, and SafetyMargin the ships that it must leave
	// to spare. With no margin, investing loses more games than it wins.
	Patience, SafetyMargin int
	// A stand-off is lost for the side that is one ship behind. That side lets its
	// margin run down until DespairTurn, and from halfway there has PatienceBehind.
	DespairTurn, PatienceBehind int
	// InvestmentShare of the profit counts, so that any quicker gain comes first.
	InvestmentShare int

	// The delays are the turns before each side's reserves leave for an imagined
	// all-out fight. Ours leave later, because defence is a reaction. Ships sent
	// now escape the delay, which rewards acting in time.
	OurDelay, TheirDelay int
	// EnemyShare of the enemy's ships join such a fight.
	EnemyShare int
	// Decay discounts each later turn of a fight, in which more could intervene.
	Decay int
	// ContestedTail is the share of the tail that a fight puts at stake.
	ContestedTail int

	// ThreatShare of what we would win in fights counts. It is small, or the bot
	// would rather threaten three planets than take one.
	ThreatShare int
	// The enemy cannot attack everywhere at once, so our worst exposure counts
	// more than the rest. If the two shares add up to much more than One, losing
	// a planet seems better than holding it under threat.
	ExposureShare, WorstExposureShare int
	// A capture that the enemy can undo costs more than it gains, for the ships
	// that it ties up. For a neutral, this is what avoids being sniped.
	SnipedShare, RepulsedShare int
	// ConcededShare of the profit from a neutral counts against us if the enemy
	// could take it first. It is what makes the bot contest the centre.
	ConcededShare int

	// FlightCost is for each ship and turn: ships in flight cannot react.
	FlightCost int
	// WaitCost is for each turn until launch, so that of equal plans the sooner wins.
	WaitCost int
	// LateCost is for each point of a neutral's growth and each turn after LateTurn
	// that its capture lands: too little of the fight for it is then in view.
	LateCost, LateTurn int
	// HoldTurns is how long a fleet that is sized to hold a planet must last.
	HoldTurns int

	// AdvanceBonus is for each ship that moves straight towards the front.
	AdvanceBonus int
	// An advance counts only for progress beyond LeastProgress turns for each turn
	// flown, plus HopCost for each turn of its length: short hops keep the ships
	// at hand.
	LeastProgress, HopCost int
	// NearestShare is how much the front is the nearest enemy planet, and not the
	// middle of the enemy's growth.
	NearestShare int
}

// A Param is one of the weights, as a user names it.
type Param struct {
	Name              string
	Value             *int
	Default, Min, Max int
}

// Params lists all the weights.
func (w *Weights) Params() []Param {
	return []Param{
		{"horizon", &w.Horizon, 28, 1, 100},
		{"tail-ahead", &w.TailAhead, 7, 0, 100},
		{"tail-behind", &w.TailBehind, 12, 0, 100},
		{"patience", &w.Patience, 30, 0, 200},
		{"safety-margin", &w.SafetyMargin, 80, 0, 1000},
		{"despair-turn", &w.DespairTurn, 100, 1, 1000},
		{"patience-behind", &w.PatienceBehind, 70, 0, 200},
		{"investment-share", &w.InvestmentShare, 100, 0, One},
		{"our-delay", &w.OurDelay, 2, 0, 10},
		{"their-delay", &w.TheirDelay, 1, 0, 10},
		{"enemy-share", &w.EnemyShare, 1000, 0, 2 * One},
		{"decay", &w.Decay, 988, One / 2, One},
		{"contested-tail", &w.ContestedTail, 500, 0, 2 * One},
		{"threat-share", &w.ThreatShare, 200, 0, One},
		{"exposure-share", &w.ExposureShare, 750, 0, 2 * One},
		{"worst-exposure-share", &w.WorstExposureShare, 240, 0, 2 * One},
		{"sniped-share", &w.SnipedShare, 1100, 0, 3 * One},
		{"repulsed-share", &w.RepulsedShare, 1100, 0, 3 * One},
		{"conceded-share", &w.ConcededShare, 500, 0, One},
		{"flight-cost", &w.FlightCost, 5, 0, One},
		{"wait-cost", &w.WaitCost, 280, 0, 10 * One},
		{"late-cost", &w.LateCost, 700, 0, 10 * One},
		{"late-turn", &w.LateTurn, 11, 0, 100},
		{"hold-turns", &w.HoldTurns, 8, 0, 100},
		{"advance-bonus", &w.AdvanceBonus, 90, 0, 10 * One},
		{"least-progress", &w.LeastProgress, 230, 0, One},
		{"hop-cost", &w.HopCost, 20, 0, One},
		{"nearest-share", &w.NearestShare, 400, 0, One},
	}
}

// DefaultWeights returns the weights with which the bot is measured.
func DefaultWeights() Weights {
	var w Weights
	for _, p := range w.Params() {
		*p.Value = p.Default
	}
	return w
}
