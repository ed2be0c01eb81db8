package tournament

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/internal/jsonfile"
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
	lockFile     = "lock"
	unsyncedFile = "unsynced.json"
	damagedFile  = "damaged.txt"

	formatName    = "planetwars-tournament"
	formatVersion = 1
)

type manifestKind struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type manifest struct {
	manifestKind
	RulesVersion int          `json:"rules_version"`
	Rules        replay.Rules `json:"rules"`
	Seed         uint64       `json:"seed"`
	Bots         []storedBot  `json:"bots"`
	Absent       []Absence    `json:"absent,omitempty"`
}

type storedBot struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Digest    string `json:"digest"`
	Path      string `json:"path,omitempty"` // where it was last found
	Submitted bool   `json:"submitted,omitempty"`

	TurnTime time.Duration `json:"turn_time_ns,omitempty"`
}

// A storedMap is a line of the maps file. A later line with the same id renames it.
type storedMap struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Text string `json:"text"`
}

func decodeMap(line []byte) (*storedMap, error) {
	m := new(storedMap)
	if err := json.Unmarshal(line, m); err != nil {
		return nil, err
	}
	if m.ID != makeID(m.Text) {
		return nil, errors.New("the map does not match its id")
	}
	return m, nil
}

func newManifest(t *Tournament) manifest {
	return manifest{manifestKind: manifestKind{formatName, formatVersion}, RulesVersion: engine.RulesVersion, Rules: t.Rules, Seed: t.Seed}
}

var errNoManifest = errors.New("is not a tournament folder: it has no " + manifestFile)

func readManifest(dir string) (m manifest, err error) {
	path := filepath.Join(dir, manifestFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return m, fmt.Errorf("%s %w", dir, errNoManifest)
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
	return m, nil
}

func (m manifest) write(dir string) error { return jsonfile.Write(filepath.Join(dir, manifestFile), m) }
