// Package expectimax searches LeaderAttack's moves, but averages over the
// enemy's replies instead of expecting the worst.
package expectimax

import (
	"github.com/planetwars/planetwars/bots/internal/leader"
	"github.com/planetwars/planetwars/bots/leaderattack"
	"github.com/planetwars/planetwars/bots/search"
	"github.com/planetwars/planetwars/engine"
)

// Options returns the bot's design, to vary and pass to [leader.New].
func Options() leader.Options {
	o := leaderattack.Options()
	o.Algorithm = search.Expectimax
	return o
}

// New returns the bot for one game.
func New() engine.Bot { return leader.New(Options()) }
