package tournament

import (
	"cmp"
	"errors"
	"slices"

	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Lineup is who has been entered in a folder, and under which rules.
type Lineup struct {
	Exists bool // the folder holds a run
	League bool
	Rules  replay.Rules
	Bots   []Entry // in the order of entry
	Absent []Absence
}

// An Entry is a tournament's bot, or one version of a league's.
type Entry struct {
	ID      string // which never changes
	Entrant string
	Version int // in a league, from 1
	Digest  string
	Path    string // where a bot from disk was found

	Submitted bool // it is other people's code
	Anchor    bool
	Current   bool // it is the entrant's version in the results, or was until they retired
	Retired   bool
}

// ReadLineup reads no games. The lineup is empty if dir is "" or holds no run yet.
func ReadLineup(dir string) (l Lineup, err error) {
	if dir == "" {
		return l, nil
	}
	m, err := store.ReadManifest(dir)
	if errors.Is(err, store.ErrNoManifest) {
		return l, nil
	} else if err != nil {
		return l, err
	}
	l = Lineup{Exists: true, League: m.League != nil, Rules: m.Rules}
	for _, b := range m.Bots {
		l.Bots = append(l.Bots, Entry{
			ID: b.ID, Entrant: cmp.Or(b.Entrant, b.Name), Version: b.Version, Digest: b.Digest, Path: b.Path,
			Submitted: b.Submitted, Anchor: b.Anchor || b.ID == m.Anchor, Current: b.Status != store.Replaced, Retired: b.Status == store.Retired,
		})
	}
	for _, a := range m.Absent {
		l.Absent = append(l.Absent, Absence(a))
	}
	return l, nil
}

// Entrants returns everyone's name in order, whether they can play or not.
func (l Lineup) Entrants() (names []string) {
	for _, b := range l.Bots {
		names = append(names, b.Entrant)
	}
	for _, a := range l.Absent {
		names = append(names, a.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
