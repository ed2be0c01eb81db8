package planner

import (
	"math"

	"github.com/planetwars/planetwars/bots/champion/internal/vector"
	"github.com/planetwars/planetwars/engine"
)

// The owners, as the sign that their ships have in a balance.
const (
	us      = 1
	neutral = 0
	them    = -1
)

var signOf = [...]int{engine.Neutral: neutral, engine.Me: us, engine.Enemy: them}

// never is later than any turn.
const never = math.MaxUint16

// An event is a turn on which more happens to a planet than growth.
type event struct {
	turn         int
	left         int // So many of our ships are planned to have left on the turn before.
	ours, theirs int // These ships land.
	owner, ships int // These are as the landing leaves them.
}

// A timeline is the future of one planet. Unlike a forecast, it allows for
// departures that are only planned.
type timeline struct {
	growth int
	events []event // They are in order of turn, and the first has the planet as it is now.

	// The rest is worked out by project.
	taken      int // This is the first turn on which it is not neutral, or never.
	settled    int // From this turn its owner stays the same.
	firstOwner int // It holds the planet on the turn on which that is taken.
	firstShips int // These are its garrison then.
	finalOwner int // It holds the planet on the last turn in view.
	spent      int // These are the enemy's ships lost to its neutral garrison, less ours.

	force []vector.Step // These are the net ships that come to it after it is taken, growth apart.
	owned tenure        // It counts from the turn on which it is taken.
}

// A tenure sums who holds a planet over the turns in view: positive for us, and
// negative for the enemy.
type tenure struct {
	turns  int // They include the tail.
	staked int // Each turn is weighed by what a fight puts at stake then.
}

func (t tenure) plus(times int, other tenure) tenure {
	return tenure{t.turns + times*other.turns, t.staked + times*other.staked}
}

// start makes the timeline that of a planet on which nothing lands.
func (l *timeline) start(planet engine.Planet) {
	l.events = append(l.events[:0], event{owner: signOf[planet.Owner], ships: planet.Ships})
}

// startFrom copies another timeline's landings and departures, ready to project.
func (l *timeline) startFrom(other *timeline) {
	l.growth = other.growth
	l.events = append(l.events[:0], other.events...)
}

// eventOn returns the event of a turn, adding it if need be.
func (l *timeline) eventOn(turn int) *event {
	i := len(l.events)
	for l.events[i-1].turn > turn {
		i--
	}
	if e := &l.events[i-1]; e.turn == turn {
		return e
	}
	l.events = append(l.events, event{})
	if i+1 < len(l.events) {
		copy(l.events[i+1:], l.events[i:])
	}
	e := &l.events[i]
	*e = event{turn: turn}
	return e
}

func (l *timeline) addDeparture(s shipment) { l.eventOn(s.turn + 1).left += s.Ships }

func (l *timeline) now() *event   { return &l.events[0] }
func (l *timeline) untaken() bool { return l.taken == never }

// idle reports whether the planet is a neutral on which nothing lands.
func (l *timeline) idle() bool { return len(l.events) == 1 && l.untaken() }

// latest returns the index of the last event up to a turn.
func (l *timeline) latest(turn int) int {
	i := len(l.events) - 1
	for l.events[i].turn > turn {
		i--
	}
	return i
}

// ownerOn returns who holds the planet after a turn's landing.
func (l *timeline) ownerOn(turn int) int { return l.events[l.latest(turn)].owner }

// shipsOn returns the planet's garrison after a turn's landing.
func (l *timeline) shipsOn(turn int) int { return l.grown(&l.events[l.latest(turn)], turn) }

// enemyLands reports whether any of the enemy's ships land on a turn.
func (l *timeline) enemyLands(turn int) bool {
	e := &l.events[l.latest(turn)]
	return e.turn == turn && e.theirs > 0
}

// leavingNow returns our ships that are planned to leave on this turn.
func (l *timeline) leavingNow() int { return l.events[l.latest(1)].left }

// finalGarrison returns the ships that are left on a planet that is untaken.
func (l *timeline) finalGarrison() int { return l.events[len(l.events)-1].ships }

// grown returns the garrison on a turn, given the last event up to then.
func (l *timeline) grown(e *event, turn int) int {
	if e.owner == neutral {
		return e.ships
	}
	return e.ships + l.growth*(turn-e.turn)
}

// project fills in the future. It reports false if a planned departure has no
// ships to draw on.
func (l *timeline) project(o *outlook) bool {
	l.taken, l.settled, l.finalOwner, l.spent = never, 0, neutral, 0
	l.force, l.owned = l.force[:0], tenure{}
	events := l.events
	for ; events[0].owner == neutral; events = events[1:] {
		if len(events) == 1 {
			return true
		}
		garrison, e := events[0].ships, &events[1]
		if e.left > 0 {
			return false
		}
		after := engine.Planet{Ships: garrison}.Battle(e.ours, e.theirs)
		e.owner, e.ships = signOf[after.Owner], after.Ships
		l.spent += min(e.theirs, garrison) - min(e.ours, garrison)
	}
	return l.projectOwned(o, events)
}

// projectOwned fills in the events that follow the planet's first capture, which
// is the first of those given.
func (l *timeline) projectOwned(o *outlook, events []event) bool {
	turn, owner, ships := events[0].turn, events[0].owner, events[0].ships
	l.taken, l.settled, l.firstOwner, l.firstShips = turn, turn, owner, ships
	l.owned = l.owned.plus(owner, o.onwards[turn])
	for i := 1; i < len(events); i++ {
		e := &events[i]
		ships += l.growth * (e.turn - turn)
		turn = e.turn
		if e.left > 0 && (owner != us || e.left > ships-l.growth) {
			return false
		}
		arrived := e.ours - e.theirs - e.left
		if ships += owner * arrived; ships < 0 {
			owner, ships = -owner, -ships
			l.settled = turn
			l.owned = l.owned.plus(2*owner, o.onwards[turn])
		}
		e.owner, e.ships = owner, ships
		l.force = append(l.force, vector.Step{From: turn, Amount: arrived})
	}
	l.finalOwner = owner
	return true
}

// needed returns the fewest ships that, landing on a turn, make the planet ours
// from then until another.
func (l *timeline) needed(landing, until int) int {
	if l.idle() {
		return l.finalGarrison() + 1
	}
	i := l.latest(landing - 1)
	before, later := &l.events[i], l.events[i+1:]
	garrison, ours, theirs := l.grown(before, landing-1), 0, 0
	if len(later) > 0 && later[0].turn == landing {
		garrison, ours, theirs = garrison-later[0].left, later[0].ours, later[0].theirs
		later = later[1:]
	}
	balance := ours - theirs + before.owner*(garrison+l.growth) // It leaves out the ships sent.
	if before.owner == neutral {
		balance = ours - max(theirs, garrison)
	}
	need := -balance
	if before.owner != us {
		need++ // A tie goes to the owner.
	}
	for i := 0; i < len(later) && later[i].turn <= until; i++ {
		e := &later[i]
		balance += e.ours - e.theirs - e.left
		need = max(need, -balance-l.growth*(e.turn-landing))
	}
	return max(need, 0)
}
