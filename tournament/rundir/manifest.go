package rundir

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// A folder has the lowest version that no release would misread. Each version only adds
// to the one before, so none needs a migration.
const (
	firstVersion      = 1
	leagueVersion     = 2
	tuningVersion     = 3
	mapPerGameVersion = 4
	finalsVersion     = 5
)

var manifestFormat = Format{Name: "planetwars-tournament", Version: finalsVersion}

// A Manifest says what a folder's games are played under, and by whom.
type Manifest struct {
	Format
	RulesVersion int          `json:"rules_version"`
	Rules        replay.Rules `json:"rules"`
	Seed         uint64       `json:"seed"`
	Bots         []Bot        `json:"bots"` // They are in the order of entry.
	Absent       []Absence    `json:"absent,omitempty"`

	// Anchor is the id of the bot whose Elo is 0.
	Anchor string `json:"anchor,omitempty"`
	// Planned is how many games there will be once all that runs have asked for is played.
	Planned int `json:"planned,omitempty"`
	// MapPerGame says that the two games of a pair have a generated map each. Otherwise they share one.
	MapPerGame bool    `json:"map_per_game,omitempty"`
	League     *League `json:"league,omitempty"`
	Finals     *Finals `json:"finals,omitempty"` // Only a league's finals have it.
	// Tuning, which only a tuning has, is for the package tune to read.
	Tuning json.RawMessage `json:"tuning,omitempty"`
}

// A League holds the settings that only a league has.
type League struct {
	FreshMaps bool `json:"fresh_maps"` // Otherwise it plays those in the maps file.
	Sandbox   bool `json:"sandbox"`
}

// Finals holds the settings of the round robin that ends a league.
type Finals struct {
	// With fresh maps, each round has so many, and there are at most so many games.
	Round int `json:"maps_per_round,omitempty"`
	Games int `json:"most_games,omitempty"`

	Hidden bool `json:"hidden,omitempty"` // Only the organiser may see the results.
}

// An Absence is an entrant that could not play when last it was entered, such as a
// submission that does not build.
type Absence struct {
	Name  string `json:"name"`
	Cause string `json:"cause"`
}

// NewManifest returns the manifest of a folder that has no bots yet.
func NewManifest(rules replay.Rules, seed uint64) Manifest {
	return Manifest{Format: Format{manifestFormat.Name, firstVersion}, RulesVersion: engine.RulesVersion, Rules: rules, Seed: seed}
}

// Exists is false for the zero manifest, which is that of a folder with no run.
func (m Manifest) Exists() bool { return m.Version > 0 }

// IsLeague reports whether the run is a league.
func (m Manifest) IsLeague() bool { return m.League != nil }

// IsFinals reports whether the run is a league's finals, which are also a league.
func (m Manifest) IsFinals() bool { return m.Finals != nil }

// IsHidden reports whether only the organiser may see the results.
func (m Manifest) IsHidden() bool { return m.IsFinals() && m.Finals.Hidden }

// IsAnchor reports whether a bot is the one at Elo 0, or any of a league's that never change.
func (m Manifest) IsAnchor(b Bot) bool { return b.Anchor || b.ID == m.Anchor }

// Find returns the index of the bot with a name or label, or -1.
func (m Manifest) Find(name string) int {
	for i, b := range slices.Backward(m.Bots) {
		if b.Name == name || b.Label() == name {
			return i
		}
	}
	return -1
}

// Entrants returns everyone's name in order, whether they can play or not.
func (m Manifest) Entrants() (names []string) {
	for _, b := range m.Bots {
		names = append(names, b.EntrantName())
	}
	for _, a := range m.Absent {
		names = append(names, a.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ErrNoManifest marks the error for a folder that holds no run.
var ErrNoManifest = errors.New("is not a tournament folder: it has no " + string(ManifestFile))

// ReadManifest reads a manifest from this or any earlier release.
func ReadManifest(dir string) (m Manifest, err error) {
	path := ManifestFile.In(dir)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return m, fmt.Errorf("%s %w", dir, ErrNoManifest)
	} else if err != nil {
		return m, err
	}
	if err := manifestFormat.Decode(path, data, &m); errors.Is(err, errOtherFormat) {
		return Manifest{}, fmt.Errorf("%s is not the manifest of a tournament", path)
	} else if err != nil {
		return Manifest{}, err
	}
	if m.IsFinals() && (!m.IsLeague() || m.League.FreshMaps && m.Finals.Round < 1) {
		return Manifest{}, fmt.Errorf("%s is damaged: its finals have no maps", path)
	}
	taken := map[string]bool{}
	for i, b := range m.Bots {
		m.Bots[i].Name = SetApart(b.Name, func(name string) bool { return taken[name] })
		taken[m.Bots[i].Name] = true
	}
	return m, nil
}

// ReadManifestIfAny is like [ReadManifest], but returns the zero manifest if dir is "" or holds
// no run yet.
func ReadManifestIfAny(dir string) (m Manifest, err error) {
	if dir == "" {
		return m, nil
	}
	if m, err = ReadManifest(dir); errors.Is(err, ErrNoManifest) {
		return m, nil
	}
	return m, err
}

// Write replaces a folder's manifest in one step.
func (m Manifest) Write(dir string) error {
	switch {
	case m.IsFinals():
		m.Version = finalsVersion
	case m.MapPerGame:
		m.Version = mapPerGameVersion
	case m.IsLeague():
		m.Version = leagueVersion
	case m.Tuning != nil:
		m.Version = tuningVersion
	}
	if err := m.outdateReport(dir); err != nil {
		return err
	}
	return safefile.WriteJSON(ManifestFile.In(dir), m, 0o666)
}

// EditManifest changes the manifest of a folder that a run may hold. It waits for any
// other edit to end, and writes nothing if edit fails.
func EditManifest(ctx context.Context, dir string, edit func(*Manifest) error) error {
	unlock, err := safefile.Lock(ctx, manifestLockFile.In(dir))
	if err != nil {
		return err
	}
	defer unlock() //nolint:errcheck // The lock ends with the process anyway.
	m, err := ReadManifest(dir)
	if err != nil {
		return err
	}
	if err := edit(&m); err != nil {
		return err
	}
	return m.Write(dir)
}
