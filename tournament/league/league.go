// Package league runs a competition that lasts. Bots join, change and retire while it
// runs; it plays the games that teach most; and its anchor keeps the ratings' meaning.
//
// A league's folder is a tournament's, so [tournament.Open] reads its results. Any number
// of processes may add to it, and retire from it, while one runs it.
package league

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/internal/monitor"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// Settings are fixed for the life of a league.
type Settings struct {
	Rules   replay.Rules
	Seed    uint64
	Sandbox bool // Every bot from disk is built and played in the sandbox, as an untrusted one always is.
}

// A League is a folder that [Create] has made.
type League struct {
	dir      string
	settings Settings
	isFinals bool
}

// MaxMaps is the most maps that a league can be given.
const MaxMaps = 10_000

// Create makes a league in a folder that is new or empty. Without maps, every game
// gets a fresh one. The anchors are entered as players that never change, and
// the first is Elo 0.
func Create(ctx context.Context, dir string, s Settings, maps []engine.Map, anchors []tournament.Bot) (*League, error) {
	if err := s.Rules.Check(); err != nil {
		return nil, err
	}
	maps, err := distinctMaps(maps)
	if err != nil {
		return nil, err
	}
	if _, err := rundir.ReadManifest(dir); err == nil {
		return nil, fmt.Errorf("%s already holds a league or a tournament", dir)
	}
	manifest := rundir.NewManifest(s.Rules, s.Seed)
	manifest.League = &rundir.League{FreshMaps: len(maps) == 0, Sandbox: s.Sandbox}
	manifest.MapPerGame = manifest.League.FreshMaps
	l := &League{dir: dir, settings: s}
	if err := checkAnchors(ctx, anchors, s.Rules); err != nil {
		return nil, err
	}
	folder, err := store.Open(dir, manifest, monitor.New(ctx, nil))
	if err != nil {
		return nil, err
	}
	if err := errors.Join(l.fill(ctx, folder, maps, anchors), folder.Close()); err != nil {
		return nil, err
	}
	return l, nil
}

func distinctMaps(all []engine.Map) (distinct []engine.Map, err error) {
	if len(all) > MaxMaps {
		return nil, fmt.Errorf("a league takes at most %d maps; with none, every game gets a fresh one", MaxMaps)
	}
	ids, names := map[string]bool{}, map[string]bool{}
	for _, m := range all {
		if m.Start == nil {
			return nil, fmt.Errorf("the map %q has no starting position", m.Name)
		}
		id := store.MapID(m.Start)
		if ids[id] {
			continue
		}
		if names[m.Name] {
			return nil, fmt.Errorf("two different maps are named %q", m.Name)
		}
		ids[id], names[m.Name] = true, true
		distinct = append(distinct, m)
	}
	return distinct, nil
}

func checkAnchors(ctx context.Context, anchors []tournament.Bot, rules replay.Rules) error {
	for _, b := range anchors {
		if cause := objection(ctx, b.Name, b, rules); cause != "" {
			return fmt.Errorf("the anchor %q: %s", b.Name, cause)
		}
	}
	return nil
}

// fill writes the manifest last, so that a folder which has one is whole.
func (l *League) fill(ctx context.Context, folder *store.Store, maps []engine.Map, anchors []tournament.Bot) error {
	if err := folder.Begin(false); err != nil {
		return err
	}
	for _, m := range maps {
		if err := folder.AddMap(m); err != nil {
			return err
		}
	}
	manifest := &folder.Ledger.Manifest
	if _, err := l.enter(ctx, manifest, anchors, nil); err != nil {
		return err
	}
	for i := range manifest.Bots {
		manifest.Bots[i].Anchor = true
	}
	if len(anchors) > 0 {
		manifest.Anchor = manifest.Bots[0].ID
	}
	return manifest.Write(l.dir)
}

// ErrNoLeague marks the error for a folder that holds no league.
var ErrNoLeague = errors.New("is not a league")

// Open returns the league in a folder.
func Open(dir string) (*League, error) {
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s %w: there is no such folder", dir, ErrNoLeague)
	}
	m, err := rundir.ReadManifest(dir)
	switch {
	case errors.Is(err, rundir.ErrNoManifest):
		return nil, fmt.Errorf("%s %w", dir, ErrNoLeague)
	case err != nil:
		return nil, err
	case !m.IsLeague():
		return nil, fmt.Errorf("%s %w: it holds a tournament", dir, ErrNoLeague)
	case rundir.IsSite(dir):
		return nil, rundir.CheckNotSite(dir)
	}
	return &League{dir, Settings{Rules: m.Rules, Seed: m.Seed, Sandbox: m.League.Sandbox}, m.IsFinals()}, nil
}

// Settings returns what the league was created with.
func (l *League) Settings() Settings { return l.settings }

// Dir returns the league's folder.
func (l *League) Dir() string { return l.dir }

// Maps returns the league's own maps, or none if its games have fresh ones.
func (l *League) Maps(ctx context.Context) ([]engine.Map, error) {
	reader, err := store.NewReader(l.dir)
	if err != nil || reader.Ledger.Manifest.League.FreshMaps {
		return nil, err
	}
	if _, err := reader.Update(monitor.New(ctx, nil), store.Visitor{}); err != nil {
		return nil, err
	}
	return ownMaps(reader)
}

func ownMaps(r *store.Reader) (arenas []engine.Map, err error) {
	if r.Ledger.Manifest.League.FreshMaps {
		return nil, nil
	}
	for arena, err := range r.Maps() {
		if err != nil {
			return nil, err
		}
		arenas = append(arenas, arena)
	}
	if arenas == nil {
		return nil, fmt.Errorf("%s has lost its maps", r.Dir)
	}
	return arenas, nil
}
