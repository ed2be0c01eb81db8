// Package leaderattack is MaxMinMax2 with a warier picture of the enemy, who may
// also send everything on its strongest planet at one of our leaders.
package leaderattack

import (
	"github.com/planetwars/planetwars/bots/internal/leader"
	"github.com/planetwars/planetwars/bots/maxminmax2"
	"github.com/planetwars/planetwars/engine"
)

// Options returns LeaderAttack's design, to vary and pass to [leader.New].
func Options() leader.Options {
	o := maxminmax2.Options()
	o.AttackLeaders = true
	return o
}

// New returns LeaderAttack for one game.
func New() engine.Bot { return leader.New(Options()) }
