package tournament

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/internal/monitor"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// Rows is like [Folder.Games], but gives the names of the time of play. It needs no update, keeps
// no results in memory, and goes on after an error that wraps [ErrDamaged].
func (f *Folder) Rows() iter.Seq2[*rundir.Game, error] { return f.reader.Rows() }

// Bots is like the manifest's list, but has a tuned bot once and not for each of its roles.
func (f *Folder) Bots() []rundir.Bot {
	bots := slices.Clone(f.Manifest().Bots[f.firstDistinct():])
	if f.Manifest().Tuning != nil && len(bots) > 0 {
		bots[0].Name = strings.TrimSuffix(bots[0].Name, store.RoleName("", store.StartRole))
	}
	return bots
}

// Kept returns where the folder keeps the files of one of its [Folder.Bots], by index.
func (f *Folder) Kept(bot int) program.Kept {
	return program.KeptIn(f.reader.Dir, f.Manifest().Bots[f.firstDistinct()+bot])
}

// firstDistinct returns the manifest's index of the first of [Folder.Bots].
func (f *Folder) firstDistinct() int {
	if f.Manifest().Tuning == nil {
		return 0
	}
	return min(int(store.StartRole), len(f.Manifest().Bots))
}

// A Seat is who played on one side of a game.
type Seat struct {
	Bot    int            // It is an index into [Folder.Bots].
	Params referee.Params // They are nil unless the bot was being tuned.
}

// Seats returns who played one of the folder's rows.
func (f *Folder) Seats(g *rundir.Game) (seats [2]Seat, err error) {
	m := f.Manifest()
	for i := range seats {
		seats[i].Bot = max(0, f.reader.Ledger.BotIn(g, i)-f.firstDistinct())
		if isTuned := m.Tuning != nil && seats[i].Bot == 0; !isTuned {
			continue
		}
		if seats[i].Params = store.TunedParams(g.Result, i); seats[i].Params == nil || len(m.Bots) == f.firstDistinct() {
			return seats, fmt.Errorf("game %s: the name %q does not end with a tuned bot's values: %w", g.ID, g.Bots[i], ErrDamaged)
		}
	}
	return seats, nil
}

// CheckRules fails if this release cannot play the folder's replays back.
func (f *Folder) CheckRules() error {
	if version := f.Manifest().RulesVersion; version != engine.RulesVersion {
		return fmt.Errorf("%s was played under version %d of the rules, and this release has %d", f.reader.Dir, version, engine.RulesVersion)
	}
	return nil
}

// Replay reads the replay of one of the folder's rows, and checks it against every field of the
// row and against the folder's rules and seed. If the folder lacks it, the error wraps
// [io/fs.ErrNotExist].
func (f *Folder) Replay(g *rundir.Game) (*replay.Replay, error) { return f.reader.Replay(g) }

// A Verification says what [Folder.Verify] found.
type Verification = store.Verification

// Verify checks each row as [Folder.Replay] does, and looks for damaged lines, lost maps and
// replays that have no row. It calls onSound, unless that is nil, with each row that agrees with
// its replay, and reports any error from that as a problem.
func (f *Folder) Verify(ctx context.Context, onSound func(*rundir.Game) error) (*Verification, error) {
	if err := f.CheckRules(); err != nil {
		return nil, err
	}
	return f.reader.Verify(monitor.New(ctx, f.OnStep), onSound)
}
