package store

import (
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Tally sums up one bot's games.
type Tally struct {
	rating.Record
	Faults map[replay.FaultKind]int
	Timing rundir.Timing
}
