package planner

import "github.com/planetwars/planetwars/engine"

// The owners, as the sign that their ships have in a balance.
const (
	us      = 1
	neutral = 0
	them    = -1
)

var signOf = [...]int{engine.Neutral: neutral, engine.Me: us, engine.Enemy: them}

// A moment is one planet on one turn.
type moment struct {
	ours, theirs int // These ships land.
	owner, ships int // These are as the landing leaves them.
	leaving      int // So many of our ships are planned to leave after that.
}

// A timeline is the future of one planet. Unlike a forecast, it allows for
// departures that are only planned.
type timeline struct {
	growth int
	at     []moment // It is indexed by turn, and the first has the planet as it is now.

	// lastLoss is the last turn on which its garrison is the smaller for a landing or a departure.
	lastLoss int

	// The rest is worked out by project.
	taken   int // This is the first turn on which it is not neutral, or one past the last.
	settled int // From this turn its owner stays the same.
	spent   int // These are the enemy's ships lost to its neutral garrison, less ours.

	spare series // These are our ships that could have left by each turn without losing the planet.
	offer series // These are the net ships that it could have sent to a fight elsewhere by each turn.
	force series // These are the net ships that have come to it since it was taken, growth apart.
	owned tenure // It counts from the turn on which it is taken.
}

// A tenure sums who holds a planet over the turns in view: positive for us, and
// negative for the enemy.
type tenure struct {
	turns  int // They include the tail.
	staked int // Each turn is weighed by what a fight puts at stake then.
}

func (t *tenure) add(times int, other tenure) {
	t.turns += times * other.turns
	t.staked += times * other.staked
}

// start makes the timeline that of a planet on which nothing lands.
func (l *timeline) start(planet engine.Planet, growth, last int) {
	l.growth, l.lastLoss = growth, 0
	l.at = zeroed(l.at, last+1)
	l.at[0] = moment{owner: signOf[planet.Owner], ships: planet.Ships}
}

// startFrom copies another timeline's landings and departures, ready to project.
func (l *timeline) startFrom(other *timeline) {
	l.growth, l.lastLoss = other.growth, other.lastLoss
	l.at = append(l.at[:0], other.at...)
}

func (l *timeline) addEnemyLanding(turn, ships int) {
	l.at[turn].theirs += ships
	l.lastLoss = max(l.lastLoss, turn)
}

func (l *timeline) addDeparture(turn, ships int) {
	l.at[turn].leaving += ships
	l.lastLoss = max(l.lastLoss, turn+1)
}

func (l *timeline) last() int       { return len(l.at) - 1 }
func (l *timeline) finalOwner() int { return l.at[l.last()].owner }
func (l *timeline) untaken() bool   { return l.taken > l.last() }

// project fills in the future. It reports false if a planned departure has no
// ships to draw on.
func (l *timeline) project(o *outlook) bool {
	if !l.projectNeutral() || !l.projectOwned(o) {
		return false
	}
	l.projectReserves(o)
	return true
}

// projectNeutral fills in the turns up to the planet's first capture.
func (l *timeline) projectNeutral() bool {
	l.taken, l.spent = 0, 0
	for before := &l.at[0]; before.owner == neutral; before = &l.at[l.taken] {
		if before.leaving > 0 {
			return false
		}
		l.taken++
		if l.untaken() {
			break
		}
		now := &l.at[l.taken]
		now.owner, now.ships = neutral, before.ships
		if now.ours > 0 || now.theirs > 0 {
			after := engine.Planet{Ships: before.ships}.Battle(now.ours, now.theirs)
			now.owner, now.ships = signOf[after.Owner], after.Ships
			l.spent += min(now.theirs, before.ships) - min(now.ours, before.ships)
		}
	}
	return true
}

// projectOwned fills in the turns after the planet's first capture.
func (l *timeline) projectOwned(o *outlook) bool {
	l.settled, l.owned = 0, tenure{}
	if l.untaken() {
		return true
	}
	l.settled = l.taken
	l.force = resized(l.force, len(l.at))
	at, forces := l.at, l.force[:len(l.at)]
	owner, ships, leaving := at[l.taken].owner, at[l.taken].ships, at[l.taken].leaving
	force := owner * ships
	l.owned.add(owner, o.onwards[l.taken])
	for t := l.taken + 1; t < len(at); t++ {
		if leaving > 0 && (owner != us || leaving > ships) {
			return false
		}
		now := &at[t]
		arrived := now.ours - now.theirs - leaving
		force += arrived
		ships += l.growth + owner*arrived
		if ships < 0 {
			owner, ships = -owner, -ships
			l.settled = t
			l.owned.add(2*owner, o.onwards[t])
		}
		now.owner, now.ships, forces[t] = owner, ships, force
		leaving = now.leaving
	}
	return true
}

// projectReserves fills in the spare ships and the offer.
//
// The offer is deliberately unfair to us. If a planet that we attack stopped
// counting for the enemy and began to count for us, any hopeless attack
// would seem to make all our other planets safer.
func (l *timeline) projectReserves(o *outlook) {
	l.spare = zeroed(l.spare, len(l.at))
	l.offer = zeroed(l.offer, len(l.at))
	if l.untaken() {
		return
	}
	at, spare, offer := l.at, l.spare[:len(l.at)], l.offer[:len(l.at)]
	enemyUntil := len(at)
	if l.finalOwner() == us {
		enemyUntil = l.settled
		lowest := at[l.last()].ships
		for t := l.last(); t >= l.settled; t-- {
			lowest = min(lowest, at[t].ships-at[t].leaving)
			spare[t] = lowest
		}
		from := min(max(o.OurDelay, l.settled), len(at))
		if conquered := l.settled > l.taken; !conquered {
			copy(offer[from:], spare[from:])
		}
	}
	for t := max(o.TheirDelay, l.taken); t < enemyUntil; t++ {
		if at[t].owner == them {
			offer[t] = -at[t].ships * o.EnemyShare / One
		}
	}
}

// needed returns the fewest ships that, landing on a turn, make the planet ours
// from then until another.
func (l *timeline) needed(landing, until int) int {
	before, now := &l.at[landing-1], &l.at[landing]
	garrison := before.ships - before.leaving
	balance := now.ours - now.theirs + before.owner*(garrison+l.growth) // It leaves out the ships sent.
	if before.owner == neutral {
		balance = now.ours - max(now.theirs, garrison)
	}
	need := -balance
	if before.owner != us {
		need++ // A tie goes to the owner.
	}
	for t := landing + 1; t <= min(until, l.lastLoss); t++ {
		balance += l.growth + l.at[t].ours - l.at[t].theirs - l.at[t-1].leaving
		need = max(need, -balance)
	}
	return max(need, 0)
}
