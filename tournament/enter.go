package tournament

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A ChangeError reports that a folder holds games that cannot be mixed with
// those asked for. The folder is left as it was.
type ChangeError struct {
	Dir    string
	Change string // what differs, in words
}

func (e *ChangeError) Error() string {
	return fmt.Sprintf("cannot add to the games in %s: %s", e.Dir, e.Change)
}

func (r *run) changed(format string, args ...any) error {
	return &ChangeError{Dir: r.Dir, Change: fmt.Sprintf(format, args...)}
}

func (r *run) checkSettings() error {
	stored := r.ledger.manifest
	was, now := describeSettings(stored.RulesVersion, stored.Rules, stored.Seed), describeSettings(engine.RulesVersion, r.Rules, r.Seed)
	var changes []string
	for i := range was {
		if was[i] != now[i] {
			changes = append(changes, fmt.Sprintf("%s was %v and is now %v", was[i].name, was[i].value, now[i].value))
		}
	}
	if changes != nil {
		return r.changed("%s", strings.Join(changes, "; "))
	}
	return nil
}

type setting struct {
	name  string
	value any
}

func describeSettings(version int, r replay.Rules, seed uint64) []setting {
	return []setting{
		{"the version of the rules", version}, {"the number of turns", r.Turns},
		{"the turn time", r.TurnTime}, {"the first turn's time", r.FirstTurnTime}, {"the time margin", r.TimeMargin},
		{"strict", r.Strict}, {"the memory limit in bytes", r.Memory}, {"the seed", seed},
	}
}

// enterBots finds each bot in the ledger or adds it. Bots with equal content,
// such as two untouched starter kits, stay apart: each is matched by name if it
// can be, and otherwise takes the first copy that is free.
func (r *run) enterBots() error {
	stored := slices.Clone(r.ledger.manifest.Bots)
	entered := make([]storedBot, len(r.Bots))
	taken := map[string]bool{}
	for i, b := range r.Bots {
		entered[i] = storedBot{Name: b.Name, Digest: cmp.Or(b.Digest, b.Name)}
		if j := slices.IndexFunc(stored, func(s storedBot) bool { return s.Name == b.Name && s.Digest == entered[i].Digest }); j >= 0 {
			entered[i].ID, taken[stored[j].ID] = stored[j].ID, true
		}
	}
	for i := range entered {
		for copies := 0; entered[i].ID == ""; copies++ {
			if id := makeID(entered[i].Digest, strconv.Itoa(copies)); !taken[id] {
				entered[i].ID, taken[id] = id, true
			}
		}
	}

	for i, b := range entered {
		for j, old := range stored {
			if old.Name == b.Name && !taken[old.ID] && r.ledger.records[j].Games() > 0 {
				return r.changed("the bot %q has changed since it played", b.Name)
			}
		}
		r.entrants = append(r.entrants, r.ledger.setBot(entered[i]))
	}
	// An entrant stays absent until a run brings it, or a newer cause.
	absent := slices.DeleteFunc(r.ledger.manifest.Absent, func(old Absence) bool {
		return slices.ContainsFunc(r.Bots, func(b Bot) bool { return b.Name == old.Name }) ||
			slices.ContainsFunc(r.Absent, func(a Absence) bool { return a.Name == old.Name })
	})
	r.ledger.manifest.Absent = slices.Concat(absent, r.Absent)
	return nil
}

// enterMaps finds each map in the ledger or adds it, and returns the positions
// in r.Maps of those that the folder has yet to learn of by their present name.
func (r *run) enterMaps() (unsaved map[int]bool, err error) {
	storedNames := map[string]int32{}
	for i, m := range r.ledger.maps {
		storedNames[m.Name] = int32(i)
	}
	unsaved = map[int]bool{}
	entered, names := map[int32]bool{}, map[string]bool{}
	var displaced []int32
	for m := range r.Maps {
		if m.Start == nil {
			return nil, fmt.Errorf("the map %q has no starting position", m.Name)
		}
		id := makeID(string(protocol.Format(m.Start)))
		if i, known := r.ledger.mapIndex[id]; known && entered[i] {
			r.mapOrder = append(r.mapOrder, duplicateMap)
			continue
		}
		if names[m.Name] {
			return nil, fmt.Errorf("two different maps are named %q", m.Name)
		}
		i := r.ledger.setMap(id, m.Name)
		if holder, stored := storedNames[m.Name]; !stored || holder != i {
			if unsaved[len(r.mapOrder)] = true; stored {
				displaced = append(displaced, holder)
			}
		}
		entered[i], names[m.Name], r.mapOrder = true, true, append(r.mapOrder, i)
	}
	for _, i := range displaced {
		if !entered[i] {
			return nil, r.changed("the map %q has changed since it was played", r.ledger.maps[i].Name)
		}
	}
	if len(entered) == 0 {
		return nil, errNoMaps
	}
	return unsaved, nil
}

// duplicateMap stands in mapOrder for a map whose content came earlier.
const duplicateMap = -1
