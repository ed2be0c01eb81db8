// Package max2 is the bot with two leaders. Its other planets supply them, each
// leader proposes an order, and it plays the subset with the best lookahead.
package max2

import (
	"github.com/planetwars/planetwars/bots/internal/leader"
	"github.com/planetwars/planetwars/engine"
)

// Options returns Max2's design, to vary and pass to [leader.New].
func Options() leader.Options {
	return leader.Options{DistFactor: leader.DefaultDistFactor, Leaders: leader.DefaultLeaders, Plies: 1}
}

// New returns Max2 for one game.
func New() engine.Bot { return leader.New(Options()) }
