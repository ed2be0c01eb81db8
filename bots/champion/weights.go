package champion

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
	tailAhead  = 4
	tailBehind = 9
)

// The imagined all-out fight for a planet.
const (
	// Our reserves leave a turn after the enemy's, because defence is a reaction.
	// Ships that we send now escape the delay, which rewards acting in time.
	theirDelay = 1
	ourDelay   = 2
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
	// A threat counts for little until ships are committed to it; otherwise the
	// bot would rather threaten three planets than take one.
	threatShare = 200
	// A capture that the enemy can undo costs more than it gains, for the ships
	// that it ties up. For a neutral, this is what avoids being sniped.
	snipedShare   = 1250
	repulsedShare = 1400
	// concededShare is what we lose by leaving the enemy a neutral to take.
	concededShare = 200
)

// What a shipment is worth in itself.
const (
	// flightCost is for each ship and turn: ships in flight cannot react.
	flightCost = 5
	// waitCost is for each turn until launch, so that of equal plans the sooner wins.
	waitCost = 280
	// advanceBonus is for each ship that moves straight towards the front.
	advanceBonus = 120
	// An advance counts only for progress beyond leastProgress turns for each
	// turn flown, plus hopCost for each turn of its length: short hops keep the
	// ships at hand.
	leastProgress = 150
	hopCost       = 10
	// nearestShare is how much the front is the nearest enemy planet, and not the
	// middle of the enemy's growth.
	nearestShare = 600
)

// How widely the bot searches.
const (
	// Each plan opens on another target. More plans than these gained nothing.
	openingPlans = 5
	ourPlans     = 3
	theirPlans   = 2
	// spareIdeas is how many ideas a plan keeps at hand even if they lose alone.
	spareIdeas = 10
	// firstImpression is the share of a plan's own value that is added to its
	// playout's, which one ship can tip.
	firstImpression = 200

	// What a point of effort buys. Playouts go to the opening, where one careless
	// expansion decides the game and planning is cheap.
	workPerEffort        = 20_000
	effortPerOpeningTurn = 5
	effortPerPlayoutTurn = 14
	longestPlayout       = 12
)
