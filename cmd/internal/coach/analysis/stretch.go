package analysis

import "github.com/planetwars/planetwars/engine"

// A Stretch is the turns in which a player lost a game for good. It had a fair chance at the
// start of turn From, and never again had much from the start of turn To, which may be the end.
type Stretch struct {
	Player engine.Player `json:"player"`
	From   int           `json:"from"`
	To     int           `json:"to"`
}

// covers reports whether a player's move on a turn is in the stretch, which may be nil.
func (s *Stretch) covers(player engine.Player, turn int) bool {
	return s != nil && player == s.Player && s.From <= turn && turn < s.To
}

// lostForGood returns the loser's greatest fall that it never made up, or nil if it never had a
// fair chance. A turn more must be worth a point, which keeps the stretch short.
func lostForGood(chances [][2]Chance, loser engine.Player) *Stretch {
	const fair, slim, perTurn = certain / 3, certain / 10, point
	chance := func(turn int) Chance { return chances[turn-1][loser-1] }
	lost := Stretch{Player: loser, To: len(chances)}

	var highest Chance
	for turn := 1; turn < len(chances); turn++ {
		if height := chance(turn) + perTurn*Chance(turn); chance(turn) >= fair && height >= highest {
			lost.From, highest = turn, height
		}
	}
	if lost.From == 0 {
		return nil
	}

	lowest := perTurn * Chance(lost.To)
	var ceiling Chance // It is the best chance that is yet to come.
	for turn := lost.To; turn > lost.From; turn-- {
		ceiling = max(ceiling, chance(turn))
		if height := ceiling + perTurn*Chance(turn); ceiling <= slim && height <= lowest {
			lost.To, lowest = turn, height
		}
	}
	return &lost
}
