package tune

import "github.com/planetwars/planetwars/tournament/internal/duel"

// A budget shares a tuning's games between the search and the check.
type budget struct {
	trials, gamesPerTrial    int
	checkPairs, gamesPerPair int
}

// checkShare is the inverse of the check's share of the games.
const checkShare = 5

func newBudget(games, opponents int) budget {
	const mostCheckGames = 4000
	b := budget{gamesPerTrial: duel.GamesPerPair(min(opponents, 1)), gamesPerPair: duel.GamesPerPair(opponents)}
	b.checkPairs = max(1, min(games/checkShare, mostCheckGames)/b.gamesPerPair)
	b.trials = (games - b.checkGames()) / b.gamesPerTrial
	return b
}

func (b budget) searchGames() int { return b.trials * b.gamesPerTrial }
func (b budget) checkGames() int  { return b.checkPairs * b.gamesPerPair }

// fewestGames is the smallest budget that gives the check a pair from its own share.
func (b budget) fewestGames() int { return checkShare * b.gamesPerPair }
