package tournament

import (
	"context"
	"fmt"
	"iter"
	"strings"

	"github.com/planetwars/planetwars/tournament/internal/chore"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// An Archive reads the folder of a tournament, a league or a tuning as it stood when opened,
// a game at a time. Unlike a [Folder], it holds no results in memory. It never writes.
type Archive struct {
	Bots    []ArchivedBot
	Sandbox bool // it is a league that plays in the sandbox

	scan *store.Scan
}

// An ArchivedBot is one version of a bot in an [Archive].
type ArchivedBot struct {
	Name      string // the present one; in a league, ENTRANT@N
	Entrant   string // in a league
	Submitted bool
	Kept      program.Kept // its digest, and where its files are if it has any
}

// A Seat is who played on one side of a game.
type Seat struct {
	Bot    int            // an index into [Archive.Bots]
	Params referee.Params // nil unless the bot was being tuned
}

// OpenArchive opens a folder written by this or any earlier release.
func OpenArchive(dir string) (*Archive, error) {
	scan, err := store.NewScan(dir)
	if err != nil {
		return nil, err
	}
	m := scan.Manifest
	a := &Archive{Sandbox: m.League != nil && m.League.Sandbox, scan: scan}
	for _, b := range m.Bots[a.firstDistinct():] {
		a.Bots = append(a.Bots, ArchivedBot{Name: b.Name, Entrant: b.Entrant, Submitted: b.Submitted, Kept: b.Kept(dir)})
	}
	if m.Tuning != nil && len(a.Bots) > 0 {
		a.Bots[0].Name = strings.TrimSuffix(a.Bots[0].Name, " (start)")
	}
	return a, nil
}

// firstDistinct returns the manifest's index of the first of a.Bots. A tuning's first four
// are the parts that one bot plays, and its files are kept under the last of those.
func (a *Archive) firstDistinct() int {
	const startRole = 3
	if a.scan.Manifest.Tuning == nil {
		return 0
	}
	return min(startRole, len(a.scan.Manifest.Bots))
}

// Games reads the games that count in the results, in the order in which they ended, with
// their names at the time of play. It goes on after an error that wraps [ErrDamaged].
func (a *Archive) Games() iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		for g, err := range a.scan.Games() {
			if !yield((*Game)(g), err) {
				return
			}
		}
	}
}

// Seats returns who played one of the archive's games.
func (a *Archive) Seats(g *Game) (seats [2]Seat, err error) {
	for i := range seats {
		seats[i].Bot = max(0, a.scan.BotIn((*store.Game)(g), i)-a.firstDistinct())
		if isTuned := a.scan.Manifest.Tuning != nil && seats[i].Bot == 0; !isTuned {
			continue
		}
		if seats[i].Params = store.ParamsIn(g.Bots[i]); seats[i].Params == nil || len(a.Bots) == 0 {
			return seats, fmt.Errorf("game %s: the name %q does not end with a tuned bot's values: %w", g.ID, g.Bots[i], ErrDamaged)
		}
	}
	return seats, nil
}

// Replay reads the replay of one of the archive's games, and checks it against every field
// of the game and against the folder's rules and seed. If the folder lacks it, the error
// wraps [io/fs.ErrNotExist].
func (a *Archive) Replay(g *Game) (*replay.Replay, error) { return a.scan.Replay((*store.Game)(g)) }

// A Verification says what [Archive.Verify] found.
type Verification struct {
	Games, Sound int      // that the folder has, and those of them that agree with their replays
	Unplayed     int      // the games that the latest run has yet to play
	Missing      []string // the ids of the games that have no replay
	Problems     []error  // all else that is wrong, each naming its file
}

// Verify checks each game as [Archive.Replay] does, and looks for damaged lines,
// lost maps and replays that have no game. It calls onSound with each game that agrees with
// its replay, and reports any error from that as a problem. It calls onChore now and then.
// Either may be nil.
func (a *Archive) Verify(ctx context.Context, onSound func(*Game) error, onChore func(Chore)) (*Verification, error) {
	found, err := a.scan.Verify(chore.NewPacer(ctx, onChore), func(g *store.Game) error {
		if onSound == nil {
			return nil
		}
		return onSound((*Game)(g))
	})
	return (*Verification)(found), err
}
