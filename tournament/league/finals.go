package league

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/internal/finals"
	"github.com/planetwars/planetwars/tournament/internal/monitor"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// Finals say how to end a league: with a round robin between fixed versions, in a folder of its
// own. [Open] and [League.Run] take that folder, but nobody can join or leave it.
type Finals struct {
	rundir.Finals
	Seed uint64

	// Maps, if any, are played once, in place of rounds of new ones.
	Maps []engine.Map

	Versions []rundir.Bot // They are the league's, each current or retired.
	Absent   []rundir.Absence

	// Fill, if not nil, adds files to the folder before that appears under its name.
	Fill func(dir string) error
}

// CreateFinals makes the folder of the league's finals, which must be new or empty. It appears
// whole or not at all.
func (l *League) CreateFinals(ctx context.Context, dir string, f Finals) (*League, error) {
	season, err := rundir.ReadManifest(l.dir)
	if err != nil {
		return nil, err
	}
	if f.Maps, err = distinctMaps(f.Maps); err != nil {
		return nil, err
	}
	m := rundir.NewManifest(season.Rules, f.Seed)
	m.RulesVersion, m.Bots, m.Absent, m.Anchor, m.Finals = season.RulesVersion, f.Versions, f.Absent, season.Anchor, &f.Finals
	m.League = &rundir.League{FreshMaps: len(f.Maps) == 0, Sandbox: season.League.Sandbox}
	if err := setBudget(&m, f.Games); err != nil {
		return nil, err
	}
	err = safefile.WriteFolder(dir, func(draft string) error {
		if err := l.fillFinals(ctx, draft, m, f.Maps); err != nil || f.Fill == nil {
			return err
		}
		return f.Fill(draft)
	})
	if err != nil {
		return nil, err
	}
	return Open(dir)
}

func (l *League) fillFinals(ctx context.Context, dir string, m rundir.Manifest, arenas []engine.Map) (err error) {
	folder, err := store.Open(dir, m, monitor.New(ctx, nil))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	if err := errors.Join(m.Write(dir), folder.Begin(false)); err != nil {
		return err
	}
	for _, arena := range arenas {
		if err := folder.AddMap(arena); err != nil {
			return err
		}
	}
	for _, b := range m.Bots {
		if b.Path != "" && b.Status == rundir.Current {
			err = program.KeptIn(l.dir, b).CopyTo(rundir.BotsDir.In(dir))
		}
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// DefaultFinalsGames is the budget of a finals that is given none, unless two rounds take more.
const DefaultFinalsGames = 10_000

// setBudget takes 0 for the default.
func setBudget(m *rundir.Manifest, games int) error {
	bots := len(finals.Players(*m))
	perMap := finals.GamesPerMap(bots)
	switch {
	case bots < 2:
		return fmt.Errorf("the finals need at least two bots that can play, and would have %d", bots)
	case !m.League.FreshMaps && games != 0:
		return errors.New("a list of maps is played once, so it takes no number of games")
	case !m.League.FreshMaps:
		return nil
	case m.Finals.Round < 1 || m.Finals.Round > MaxMaps:
		return fmt.Errorf("a round has 1 to %d maps", MaxMaps)
	case games == 0:
		games = max(DefaultFinalsGames, 2*m.Finals.Round*perMap)
	case games < perMap:
		return fmt.Errorf("%d games are too few: it takes %d for the %d bots to meet in both seats on one map", games, perMap, bots)
	}
	m.Finals.Games = min(games, maps.MaxRandom*perMap)
	return nil
}

// Amend readies a finals to be resumed, with another budget if one is given, and hidden if that
// is asked for. It fails if they began with another seed, or with other maps than are given.
func (l *League) Amend(ctx context.Context, f Finals) error {
	arenas, err := l.Maps(ctx)
	if err != nil {
		return err
	}
	if f.Maps, err = distinctMaps(f.Maps); err != nil {
		return err
	}
	isSame := func(a, b engine.Map) bool { return store.MapID(a.Start) == store.MapID(b.Start) }
	return l.editFinals(ctx, func(m *rundir.Manifest) error {
		switch {
		case f.Seed != m.Seed:
			return fmt.Errorf("%s began with the seed %d, and not %d", l.dir, m.Seed, f.Seed)
		case (f.Round > 0 || f.Maps != nil) && (f.Round != m.Finals.Round || !slices.EqualFunc(f.Maps, arenas, isSame)):
			return fmt.Errorf("%s began with other maps", l.dir)
		}
		if m.Finals.Hidden = m.Finals.Hidden || f.Hidden; f.Games == 0 {
			return nil
		}
		return setBudget(m, f.Games)
	})
}

// Reveal lets everyone see the results of a finals.
func (l *League) Reveal(ctx context.Context) error {
	return l.editFinals(ctx, func(m *rundir.Manifest) error {
		m.Finals.Hidden = false
		return nil
	})
}

func (l *League) editFinals(ctx context.Context, edit func(*rundir.Manifest) error) error {
	if !l.isFinals {
		return fmt.Errorf("%s is a league, and not its finals", l.dir)
	}
	return rundir.EditManifest(ctx, l.dir, edit)
}

// IsFinals reports whether the folder is one that [League.CreateFinals] has made.
func (l *League) IsFinals() bool { return l.isFinals }

// CheckOpen fails for a finals, whose entrants must not change.
func (l *League) CheckOpen() error {
	if l.isFinals {
		return fmt.Errorf("%s holds finals, whose entrants are fixed: change the league, and play its finals in a new folder", l.dir)
	}
	return nil
}

// editEntrants is for each change to who plays.
func (l *League) editEntrants(ctx context.Context, edit func(*rundir.Manifest) error) error {
	if err := l.CheckOpen(); err != nil {
		return err
	}
	return rundir.EditManifest(ctx, l.dir, edit)
}
