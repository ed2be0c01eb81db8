package tune

// A budget shares a tuning's games between the search and the check.
type budget struct {
	trials, gamesPerTrial  int
	checkMaps, gamesPerMap int
}

// checkShare is the inverse of the check's share of the games.
const checkShare = 5

func newBudget(games, opponents int) budget {
	const mostCheckGames = 4000
	b := budget{gamesPerTrial: 2, gamesPerMap: 2}
	if opponents > 0 {
		b.gamesPerTrial, b.gamesPerMap = 4, 4*opponents
	}
	b.checkMaps = max(1, min(games/checkShare, mostCheckGames)/b.gamesPerMap)
	b.trials = (games - b.checkGames()) / b.gamesPerTrial
	return b
}

func (b budget) searchGames() int { return b.trials * b.gamesPerTrial }
func (b budget) checkGames() int  { return b.checkMaps * b.gamesPerMap }

// fewestGames is the smallest budget that gives the check a map from its own share.
func (b budget) fewestGames() int { return checkShare * b.gamesPerMap }
