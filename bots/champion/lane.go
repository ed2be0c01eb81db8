package champion

import "github.com/planetwars/planetwars/engine"

// A series holds a number for each turn from now.
type series [horizon + 1]int

// addShifted adds t to s, the given number of turns later.
func (s *series) addShifted(t *series, turns int) {
	if turns > horizon {
		return
	}
	later := s[turns:]
	for i, n := range t[:len(later)] {
		later[i] += n
	}
}

// The owners, as the sign that their ships have in a balance.
const (
	us      = 1
	neutral = 0
	them    = -1
)

var signOf = [...]int{engine.Neutral: neutral, engine.Me: us, engine.Enemy: them}

// A lane is the future of one planet, turn by turn. Unlike a forecast's
// timeline, it allows for departures that are only planned.
type lane struct {
	growth       int
	ours, theirs series // ships that land on each turn
	leaving      series // our ships that leave after each turn

	// Worked out by project, apart from turn 0 of owner and ships:
	owner, ships series // after each turn
	spare        series // our ships that could have left by each turn without losing the planet
	taken        int    // the first turn on which it is not neutral, or past the last
	settled      int    // the turn from which its owner stays the same
	spent        int    // the enemy's ships lost to its neutral garrison, less ours
}

// project fills in the future up to the last turn. It reports false if a
// planned departure has no ships to draw on.
func (l *lane) project(last int) bool {
	owner, ships := l.owner[0], l.ships[0]
	l.taken, l.settled, l.spent = 0, 0, 0
	for t := 1; t <= last; t++ {
		if leaving := l.leaving[t-1]; leaving > 0 {
			if ships -= leaving; owner != us || ships < 0 {
				return false
			}
		}
		ours, theirs, was := l.ours[t], l.theirs[t], owner
		if owner == neutral {
			l.taken = t
			l.spent += min(theirs, ships) - min(ours, ships)
			after := engine.Planet{Ships: ships}.Battle(ours, theirs)
			owner, ships = signOf[after.Owner], after.Ships
		} else if ships += l.growth + owner*(ours-theirs); ships < 0 {
			owner, ships = -owner, -ships
		}
		if l.owner[t], l.ships[t] = owner, ships; owner != was {
			l.settled = t
		}
	}
	if owner == neutral {
		l.taken = last + 1
	}

	l.spare = series{}
	for t, lowest := last, ships; owner == us && t >= l.settled; t-- {
		lowest = min(lowest, l.ships[t]-l.leaving[t])
		l.spare[t] = lowest
	}
	return true
}

// needed returns the fewest ships that, landing on a turn, make the planet ours
// from then until another.
func (l *lane) needed(landing, until int) int {
	ours, theirs := l.ours[landing], l.theirs[landing]
	before, owner := l.ships[landing-1]-l.leaving[landing-1], l.owner[landing-1]
	balance := ours - theirs + owner*(before+l.growth) // without the ships sent
	if owner == neutral {
		balance = ours - max(theirs, before)
	}
	need := -balance
	if owner != us {
		need++ // a tie goes to the owner
	}
	for t := landing + 1; t <= until; t++ {
		balance += l.growth + l.ours[t] - l.theirs[t] - l.leaving[t-1]
		need = max(need, -balance)
	}
	return max(need, 0)
}

// addOffer adds, times sign, the net ships that the planet could have sent to
// a fight elsewhere by each turn.
//
// It is deliberately unfair to us. If a planet that we attack stopped counting
// for the enemy and began to count for us, any hopeless attack would seem to
// make all our other planets safer.
func (l *lane) addOffer(offer *series, sign int, o *outlook) {
	conquered := l.settled > 0 && l.owner[l.settled-1] == them
	for t := o.theirDelay; t <= o.last; t++ {
		if l.owner[t] == them {
			offer[t] -= sign * l.ships[t]
		} else if t >= o.ourDelay && !conquered {
			offer[t] += sign * l.spare[t]
		}
	}
}
