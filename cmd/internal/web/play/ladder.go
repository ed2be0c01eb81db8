package play

import (
	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/tournament/referee"
)

// LadderMap has short trips, and few enough planets for a phone.
const LadderMap = "map92"

// rungs are in the order of their ratings in docs/figures.md.
var rungs = []struct{ name, summary string }{
	{"bully", "Attacks the weakest planet, with one fleet at a time."},
	{"prospector", "Takes the cheapest growth, with one fleet at a time."},
	{"rage", "Throws everything at your nearest planet."},
	{"dual", "Expands when it is behind, and attacks when it is ahead."},
	{"basicbot", "Sends exactly the ships needed, from its strongest planet."},
	{"max2", "Attacks from two leaders, which its other planets supply."},
	{"leaderattack", "Searches your replies to its leaders' attacks."},
	{"champion --level 1", "Plans ahead, but overreaches and leaves its rear idle."},
	{"champion --level 2", "Brings its ships to the front, but hardly fears yours."},
	{"champion --level 3", "Allows for most of your ships."},
	{"champion --level 4", "Allows for nearly all of your ships."},
	{"champion", "Plays its plans out against guesses at yours. The one to beat."},
}

// Ladder returns the bundled bots from bully to the champion.
func Ladder() []Opponent {
	ladder := make([]Opponent, len(rungs))
	for i, r := range rungs {
		ladder[i], _ = Bundled(r.name) // A test plays each.
		ladder[i].Summary = r.summary
	}
	return ladder
}

// Bundled returns the bundled bot that a name in a replay stands for, if any.
func Bundled(name string) (Opponent, bool) {
	spec, found := botarg.BundledNamed(name)
	if !found {
		return Opponent{}, false
	}
	return Opponent{Entrant: field.Entrant{Player: referee.Player{Name: spec.String(), New: spec.New}}}, true
}
