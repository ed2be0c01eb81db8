package planner

import "github.com/planetwars/planetwars/bots/champion/internal/network"

// What the network is told of each planet. Many are multiplied by its growth, as a network
// learns products slowly. A change to any feature, or to the planner, needs new weights.
const (
	constant     = iota
	growthRate   // It is over half of the span.
	growthToCome // It is until the end of the game.
	remoteness   // It is the mean trip to all planets.

	// These are as the fleets in flight leave it.
	neutralShips
	neutralGrowth
	oursNow
	ourGarrison
	ourInbound
	ourInboundTurns // Each ship counts for the turns that it has yet to fly.
	oursInTheEnd
	ourGrowth
	earnings // They are negative if they are the enemy's.
	settledTurn
	spareNow
	knownExposure
	knownThreat

	// These are of the help that our other planets could send.
	nearestTrip
	nearestTripGrowth
	meanTrip
	captureLead // It is the turns of the span that are left when we could first outnumber its garrison.
	captureGrowth
	help // There is one for each of helpTurns.

	// These are as the plan leaves it.
	plannedGrowth = iota + len(helpTurns) - 1
	plannedTurn
	plannedWorth
	plannedExposure
	plannedThreat
	plannedSpare
	plannedLandings
	leavingNow
	winnableGrowth

	// These repeat features of the board.
	boardShips
	boardGrowth
	boardLead

	netForce // It is its garrison and its reach, on each of forceTurns.
)

// The turns on which series are sampled, on a contest map.
var (
	helpTurns  = [...]int{4, 8, 13, 20}
	forceTurns = [network.PlanetFeatures - netForce]int{2, 4, 7, 11, 16, 24}
)
