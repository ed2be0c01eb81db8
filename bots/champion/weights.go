package champion

// The numbers were tuned by playing versions of the bot against each other.

// one is 1.0 in fixed point. Values are ships times one, and shares are
// fractions of it. Integers keep the bot's play the same on every platform.
const one = 1000

// How far the bot looks.
const (
	// horizon covers the longest trips of a contest map. A longer one blurs
	// tactics, because in time the side with more ships could take any planet.
	horizon = 28
	// The tails are the turns of growth that an owner is credited beyond the
	// horizon, so that dear neutrals are bought at all. A leader has less reason
	// to risk that than a side that must catch up.
	tailAhead  = 7
	tailBehind = 12
)

// Investments: neutrals that repay only after the tail.
const (
	// patience is how many more turns one may take, and safetyMargin the ships
	// that it must leave to spare. With no margin, investing loses more games
	// than it wins.
	patience     = 30
	safetyMargin = 80
	// A stand-off is lost for the side that is one ship behind. That side lets its
	// margin run down until despairTurn, and from halfway there waits longer.
	despairTurn    = 100
	patienceBehind = 70
	// investmentShare of the profit counts, so that any quicker gain comes first.
	investmentShare = 100
)

var (
	// A careful side lets its reserves leave a turn after the enemy's, because
	// defence is a reaction. Ships sent now escape the delay, which rewards acting
	// in time. A threat counts for little until ships are committed to it, or the
	// bot would rather threaten three planets than take one.
	careful = temper{ourDelay: 2, theirDelay: 1, threatShare: 200}
	// A bold side expects to move first. It only proposes; the playouts judge.
	bold = temper{ourDelay: 1, theirDelay: 2, threatShare: 400}
)

// The imagined all-out fight for a planet.
const (
	// decay discounts each later turn of a fight, in which more could intervene.
	decay = 988
	// contestedTail is the share of the tail that such a fight puts at stake.
	contestedTail = 500
)

// The shares of imagined fights that count.
const (
	// The enemy cannot attack everywhere at once, so our worst exposure counts
	// more than the rest. The two must not add up to more than one, or losing a
	// planet would seem better than holding it under threat.
	exposureShare      = 750
	worstExposureShare = 240
	// A capture that the enemy can undo costs more than it gains, for the ships
	// that it ties up. For a neutral, this is what avoids being sniped.
	snipedShare   = 1100
	repulsedShare = 1100
	// concededShare is what we lose by leaving the enemy a neutral to take. It is
	// what makes the bot contest the centre.
	concededShare = 500
)

// What a shipment is worth in itself.
const (
	// flightCost is for each ship and turn: ships in flight cannot react.
	flightCost = 5
	// waitCost is for each turn until launch, so that of equal plans the sooner wins.
	waitCost = 280
	// lateCost is for each point of a neutral's growth and each turn after lateTurn
	// that its capture lands: too little of the fight for it is then in view.
	lateCost = 700
	lateTurn = 11
	// advanceBonus is for each ship that moves straight towards the front.
	advanceBonus = 90
	// An advance counts only for progress beyond leastProgress turns for each
	// turn flown, plus hopCost for each turn of its length: short hops keep the
	// ships at hand.
	leastProgress = 230
	hopCost       = 20
	// nearestShare is how much the front is the nearest enemy planet, and not the
	// middle of the enemy's growth.
	nearestShare = 400
)

// How widely the bot searches.
const (
	// spareIdeas is how many ideas a plan keeps at hand even if they lose alone.
	spareIdeas = 10
	// Outside these leads, in ships if the worst happens, the game is taken as decided
	// and playouts are skipped.
	safeLead     = 150
	hopelessLead = -600
	// boldTurns is how long the bold enemy of a playout stays so.
	boldTurns = 2
	// One ship can tip a playout, so its value is a running mean, in which the
	// latest turn has latestShare. To that is added firstImpression of the plan's
	// own value, which says how badly a wrong guess at the enemy would end.
	latestShare     = 400
	firstImpression = 450

	// What effort buys.
	workPerEffort        = 20_000
	effortPerPlan        = 100
	effortPerPlayoutTurn = 16
	longestPlayout       = 14
)
