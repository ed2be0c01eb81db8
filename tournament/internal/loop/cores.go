package loop

import (
	"cmp"
	"time"
)

// A demand is what a game asks of this machine.
type demand struct {
	jobs    int  // It takes up so many.
	oneCore bool // It is best kept on one.
}

// demandOf gives a core to each subprocess that may need one to itself. A bot that watches its
// own clock gets less done if it must share.
func (l *Loop) demandOf(m Match) demand {
	if l.Player == nil {
		return demand{jobs: 1}
	}
	var subprocesses, thinkers, plain int
	for _, bot := range m.Bots {
		p := l.Player(bot)
		if p.New != nil {
			continue
		}
		subprocesses++
		if l.mayThinkLong(bot) {
			thinkers++
		} else if p.Command.Plain {
			plain++
		}
	}
	return demand{jobs: max(1, min(thinkers, l.Jobs())), oneCore: subprocesses > 0 && plain == subprocesses}
}

// mayThinkLong is false for a bot that has played, and never used much of its time.
func (l *Loop) mayThinkLong(bot int32) bool {
	const (
		contestTime = time.Second // An old bot goes by this, whatever the rules allow.
		laterShare  = 20
		firstShare  = 2 // That turn includes starting up.
	)
	allowed := cmp.Or(l.Ledger.Manifest.Bots[bot].TurnTime, l.Ledger.Manifest.Rules.TurnTime, contestTime)
	timing := l.Ledger.Tallies[bot].Timing
	return timing.SlowestLater == 0 || timing.SlowestLater > min(allowed, contestTime)/laterShare || timing.Slowest > contestTime/firstShare
}
