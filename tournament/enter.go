package tournament

import (
	"fmt"
	"strings"

	"github.com/planetwars/planetwars/tournament/internal/duel"
	"github.com/planetwars/planetwars/tournament/internal/store"
)

// A ChangeError reports that a folder holds games that cannot be mixed with
// those asked for. The folder is left as it was.
type ChangeError struct {
	Dir    string
	Change string // It says what differs, in words.
}

func (e *ChangeError) Error() string {
	return fmt.Sprintf("cannot add to the games in %s: %s", e.Dir, e.Change)
}

func (r *run) changed(format string, args ...any) error {
	return &ChangeError{Dir: r.Dir, Change: fmt.Sprintf(format, args...)}
}

func (r *run) checkSettings() error {
	stored := r.ledger.Manifest
	if stored.IsLeague() {
		return fmt.Errorf("%s holds a league, which chooses its own games; use another folder", r.Dir)
	}
	if stored.Tuning != nil {
		return fmt.Errorf("%s holds the games of a tuning; use another folder", r.Dir)
	}
	if changes := store.SettingsChanged(stored, r.Rules, r.Seed); changes != nil {
		return r.changed("%s", strings.Join(changes, "; "))
	}
	return nil
}

// enterMaps finds each map in the ledger or adds it.
func (r *run) enterMaps() (mapList, error) {
	list := mapList{all: r.Maps, unsaved: map[int32]bool{}, ledger: r.ledger}
	storedNames := map[string]int32{}
	for i, m := range r.ledger.Maps {
		storedNames[m.Name] = int32(i)
	}
	entered, names := map[int32]bool{}, map[string]bool{}
	var displaced []int32
	step := r.monitor.Begin("listing maps")
	for m := range r.Maps {
		if err := step(); err != nil {
			return list, err
		}
		if m.Start == nil {
			return list, lacksStart(m.Name)
		}
		id := store.MapID(m.Start)
		if i, known := r.ledger.FindMap(id); known && entered[i] {
			list.indexes = append(list.indexes, duplicateMap)
			continue
		}
		if names[m.Name] {
			return list, fmt.Errorf("two different maps are named %q", m.Name)
		}
		i := r.ledger.SetMap(id, m.Name)
		holder, stored := storedNames[m.Name]
		if stored && holder != i {
			displaced = append(displaced, holder)
		}
		if !stored || holder != i || r.ledger.HasLost(i) {
			list.unsaved[i] = true
		}
		entered[i], names[m.Name] = true, true
		list.indexes = append(list.indexes, i)
	}
	for _, i := range displaced {
		if !entered[i] {
			return list, r.changed("the map %q has changed since it was played", r.ledger.Maps[i].Name)
		}
	}
	if len(entered) == 0 {
		return list, errNoMaps
	}
	return list, nil
}

// enterEachMap yields each of r.Maps once, and enters it only when it is reached. An error is the
// last thing that it yields.
func (r *run) enterEachMap(yield func(duel.Arena, error) bool) {
	entered := map[int32]bool{}
	for m := range r.Maps {
		if m.Start == nil {
			yield(duel.Arena{}, lacksStart(m.Name))
			return
		}
		arena := duel.Enter(r.ledger, m)
		if !entered[arena.Index] && !yield(arena, nil) {
			return
		}
		entered[arena.Index] = true
	}
}

func lacksStart(name string) error { return fmt.Errorf("the map %q has no starting position", name) }
