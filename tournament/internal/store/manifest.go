package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/internal/disk"
	"github.com/planetwars/planetwars/tournament/internal/jsonfile"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/replay"
)

// The contents of a folder; docs/formats.md describes them.
const (
	manifestFile = "manifest.json"
	draftFile    = manifestFile + jsonfile.DraftSuffix
	mapsFile     = "maps.jsonl"
	gamesFile    = "games.jsonl"
	replaysDir   = "replays"
	replaySuffix = ".json.gz"
	botsDir      = "bots"
	samplesDir   = "samples"
	stateDir     = "state"
	lockFile     = "lock"
	unsyncedFile = "unsynced.json"
	damagedFile  = "damaged.txt"
	editLockFile = "manifest.lock"

	formatName = "planetwars-tournament"
)

// A folder has the lowest version that no release would misread. Each version only adds
// to the one before, so none needs a migration.
const (
	firstVersion  = 1
	leagueVersion = 2
	tuningVersion = 3
	formatVersion = tuningVersion
)

type manifestKind struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// A Manifest says what a folder's games are played under, and by whom.
type Manifest struct {
	manifestKind
	RulesVersion int          `json:"rules_version"`
	Rules        replay.Rules `json:"rules"`
	Seed         uint64       `json:"seed"`
	Bots         []Bot        `json:"bots"`
	Absent       []Absence    `json:"absent,omitempty"`

	Anchor  string  `json:"anchor,omitempty"`  // the id of the bot whose Elo is 0
	Planned int     `json:"planned,omitempty"` // the games that there will be once the latest run is finished
	League  *League `json:"league,omitempty"`
	Tuning  *Tuning `json:"tuning,omitempty"`
}

// A Tuning holds the settings that only a search for a bot's parameters has.
type Tuning struct {
	Params []Param `json:"params"`
	Games  int     `json:"games"`
}

// A Param converts to the public type of that name.
type Param struct {
	Name    string  `json:"name"`
	Start   float64 `json:"start"`
	Min     float64 `json:"min"`
	Max     float64 `json:"max"`
	Integer bool    `json:"integer"`
}

// A League holds the settings that only a league has.
type League struct {
	FreshMaps bool `json:"fresh_maps"` // or else it plays those in the maps file
	Sandbox   bool `json:"sandbox"`
}

// An Absence is an entrant that could not play when last it was entered.
type Absence struct {
	Name  string `json:"name"`
	Cause string `json:"cause"`
}

// A Bot is one version of an entrant.
type Bot struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Digest    string `json:"digest"`
	Path      string `json:"path,omitempty"` // where it was last found
	Submitted bool   `json:"submitted,omitempty"`
	Learns    bool   `json:"learns,omitempty"` // it keeps state from one game to the next

	TurnTime time.Duration `json:"turn_time_ns,omitempty"`
	Panel    bool          `json:"panel,omitempty"` // it ran the gauntlet when last it was entered

	// In a league, Name is Entrant@Version.
	Entrant string `json:"entrant,omitempty"`
	Version int    `json:"version,omitempty"` // from 1
	Status  Status `json:"status,omitempty"`
	Anchor  bool   `json:"anchor,omitempty"`
}

// A Status says whether a bot is in the standings.
type Status string

// The statuses. All of an entrant's versions but one are Replaced.
const (
	Current  Status = ""
	Replaced Status = "replaced"
	Retired  Status = "retired"
)

// Label returns what results call the bot. An entrant's present version has its name.
func (b Bot) Label() string {
	if b.Entrant == "" || b.Status == Replaced {
		return b.Name
	}
	return b.Entrant
}

// Find returns the index of the bot with a name or label, or -1.
func (m Manifest) Find(name string) int {
	for i, b := range slices.Backward(m.Bots) {
		if b.Name == name || b.Label() == name {
			return i
		}
	}
	return -1
}

// Kept returns where a folder keeps the bot's files, if it has any.
func (b Bot) Kept(dir string) program.Kept {
	return program.Kept{Store: filepath.Join(dir, botsDir), Digest: b.Digest, Name: b.Name}
}

// StateDir returns where a folder keeps what the bot has learnt.
func (b Bot) StateDir(dir string) string { return filepath.Join(dir, stateDir, b.ID) }

// A Map is a line of the maps file. A later line with the same id renames it.
type Map struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Text string `json:"text"`
}

func decodeMap(line []byte) (*Map, error) {
	m := new(Map)
	if err := json.Unmarshal(line, m); err != nil {
		return nil, err
	}
	if m.ID != MakeID(m.Text) {
		return nil, errors.New("the map does not match its id")
	}
	return m, nil
}

// NewManifest returns the manifest of a folder that has no bots yet.
func NewManifest(rules replay.Rules, seed uint64) Manifest {
	return Manifest{manifestKind: manifestKind{formatName, firstVersion}, RulesVersion: engine.RulesVersion, Rules: rules, Seed: seed}
}

// ErrNoManifest marks the error for a folder that is not ours.
var ErrNoManifest = errors.New("is not a tournament folder: it has no " + manifestFile)

// ReadManifest reads a manifest from this or any earlier release.
func ReadManifest(dir string) (m Manifest, err error) {
	path := filepath.Join(dir, manifestFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return m, fmt.Errorf("%s %w", dir, ErrNoManifest)
	} else if err != nil {
		return m, err
	}
	switch err = json.Unmarshal(data, &m.manifestKind); {
	case err != nil:
	case m.Format != formatName || m.Version < 1:
		return m, fmt.Errorf("%s is not the manifest of a tournament", path)
	case m.Version > formatVersion:
		return m, fmt.Errorf("%s has version %d and this release reads up to %d: upgrade planetwars", path, m.Version, formatVersion)
	default:
		err = json.Unmarshal(data, &m)
	}
	if err != nil {
		return m, fmt.Errorf("%s is damaged: %w", path, err)
	}
	m.setBotsApart()
	return m, nil
}

// Write replaces a folder's manifest in one step.
func (m Manifest) Write(dir string) error {
	switch {
	case m.League != nil:
		m.Version = leagueVersion
	case m.Tuning != nil:
		m.Version = tuningVersion
	}
	return jsonfile.Write(filepath.Join(dir, manifestFile), m)
}

// EditManifest changes the manifest of a folder that a run may hold. It waits for any
// other edit to end, and writes nothing if edit fails.
func EditManifest(ctx context.Context, dir string, edit func(*Manifest) error) error {
	const retryEvery = 20 * time.Millisecond
	lock := flock.New(filepath.Join(dir, editLockFile))
	if _, err := lock.TryLockContext(ctx, retryEvery); err != nil {
		return fmt.Errorf("locking %s: %w", dir, err)
	}
	defer lock.Close()
	m, err := ReadManifest(dir)
	if err != nil {
		return err
	}
	if err := edit(&m); err != nil {
		return err
	}
	if err := m.Write(dir); err != nil {
		return err
	}
	return disk.Sync([]string{dir})
}
