package position

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
)

// An expectation is a goal that the bot must meet, over some turns, against an opponent.
type expectation struct {
	goal
	line     int
	opponent opponent
	turns    int  // Until it is fitted, it may be one of the constants below.
	lasts    bool // It covers all the turns that the game has left.
}

// The spans of expectations that give no number of turns.
const (
	usualTurns = 0  // It means whatever suits the goal.
	allTurns   = -1 // It means to the end of the game.
)

// A goal is what an expectation asks, without its turns and opponent.
type goal interface {
	// String gives the goal in the words of an expectation.
	String() string
	// preposition is the word that joins it to a number of turns.
	preposition() string
	// planets lists those that it names.
	planets() []int
	// usualTurns returns its span in a scene that gives none: a number, or allTurns.
	usualTurns(s scene) int
	// check returns an error if the goal makes no sense in the scene, or no bot can miss it.
	check(s scene) error
	// judge says whether the bot met the goal, and what happened.
	judge(p play) (met bool, what string)
}

// fit settles the expectation's turns, and checks that it can tell one bot from another.
func (e *expectation) fit(start *engine.State, turnsLeft int) error {
	for _, planet := range e.planets() {
		if planet >= len(start.Planets) {
			return fmt.Errorf("there is no planet %d (they are numbered 0 to %d)", planet, len(start.Planets)-1)
		}
	}
	if e.turns > turnsLeft {
		return fmt.Errorf("the game has only %s left", text.Count(turnsLeft, "turn"))
	}
	s := scene{start: start, opponent: e.opponent}
	if e.turns == usualTurns {
		e.turns = e.usualTurns(s)
	}
	if e.turns == allTurns || e.turns >= turnsLeft {
		e.turns = turnsLeft
		e.lasts = true
	}
	s.turns, s.lasts = e.turns, e.lasts
	if err := e.check(s); err != nil {
		return err
	}
	if !s.canLaunch() {
		return errors.New("the bot has no ship to send in that time, so every bot does the same")
	}
	return nil
}

// String gives the expectation as it was understood, in words that read back the same.
func (e expectation) String() string {
	words := e.goal.String()
	_, isResult := e.goal.(wins)
	if isResult || !e.opponent.isNobody() {
		words += " against " + e.opponent.String()
	}
	switch preposition := e.preposition(); {
	case e.lasts && isResult:
		return words
	case e.lasts:
		return words + " " + wholeGame[preposition]
	case e.turns == 1 && preposition != "after":
		return words + " this turn"
	default:
		return words + " " + preposition + " " + plainCount(e.turns, "turn")
	}
}

// wholeGame has, for each preposition, the words for a span of all the turns.
var wholeGame = map[string]string{"for": "until the end", "within": "by the end", "after": "at the end"}

// plainCount is [text.Count] without the thousands separator, which an expectation does not take.
func plainCount(n int, noun string) string { return strings.ReplaceAll(text.Count(n, noun), ",", "") }

// A scene is what is known of an expectation's game before it is played.
type scene struct {
	start    *engine.State
	opponent opponent
	turns    int
	lasts    bool // The turns are all that the game has left.
}

// lastEnemyLanding returns the turn on which the last enemy fleet bound for a planet lands, or 0.
func (s scene) lastEnemyLanding(planet int) (turn int) {
	for _, f := range s.start.Fleets {
		if f.Owner == engine.Enemy && f.Destination == planet {
			turn = max(turn, f.Remaining)
		}
	}
	return turn
}

// canLaunch reports whether the bot has a ship on a planet at the start of any of the turns.
func (s scene) canLaunch() bool {
	state := s.start.Clone()
	for range s.turns {
		if slices.ContainsFunc(state.Planets, func(p engine.Planet) bool { return p.Owner == engine.Me && p.Ships > 0 }) {
			return true
		}
		_ = state.Step(nil, nil) // Only orders can fail.
	}
	return false
}

// opponentReaches reports whether a fleet that the opponent has yet to launch might land
// on a planet in time.
func (s scene) opponentReaches(planet int) bool {
	if s.opponent.isNobody() {
		return false
	}
	isNear := func(source int) bool { return s.start.Board.Distance(source, planet) <= s.turns }
	for source, p := range s.start.Planets {
		if p.Owner == engine.Enemy && isNear(source) {
			return true
		}
	}
	return slices.ContainsFunc(s.start.Fleets, func(f engine.Fleet) bool { return f.Owner == engine.Enemy && isNear(f.Destination) })
}

// ownersIfDeserted returns a planet's owner after each turn, if the bot does its worst:
// no ship of its own stays there or is sent there. The opponent gives no orders.
func (s scene) ownersIfDeserted(planet int) (owners []engine.Player) {
	state := s.start.Clone()
	for range s.turns {
		if p := &state.Planets[planet]; p.Owner == engine.Me {
			p.Ships = 0
		}
		_ = state.Step(nil, nil) // Only orders can fail.
		owners = append(owners, state.Planets[planet].Owner)
	}
	return owners
}
