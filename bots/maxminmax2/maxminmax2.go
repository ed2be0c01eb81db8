// Package maxminmax2 searches Max2's moves with alpha-beta: our move, the
// enemy's attack on our weak point or its waiting, and our next move.
package maxminmax2

import (
	"github.com/planetwars/planetwars/bots/internal/leader"
	"github.com/planetwars/planetwars/bots/max2"
	"github.com/planetwars/planetwars/engine"
)

// Options returns MaxMinMax2's design, to vary and pass to [leader.New].
func Options() leader.Options {
	o := max2.Options()
	o.Plies = 3
	return o
}

// New returns MaxMinMax2 for one game.
func New() engine.Bot { return leader.New(Options()) }
