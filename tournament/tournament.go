// Package tournament plays many games of Planet Wars, keeps them in a folder
// that survives any interruption, and ranks the bots.
package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/internal/warm"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Bot is an entrant. Its name must be unique in the tournament.
type Bot struct {
	referee.Player

	// Digest identifies how the bot plays, such as a hash of its files. A
	// folder recognises a bot by it under any name. Empty means the name.
	Digest string

	// Program, if not nil, is the bot on disk that the player plays. A folder
	// goes by its digest, keeps a copy of it, and can say which files have changed.
	Program *program.Program

	// Submitted marks someone's entry, which is known by its name as well as its
	// digest: it never takes over the games of another name, nor loses its own.
	Submitted bool

	// TurnTime, if not 0, is this bot's time for a turn, in place of the rules'.
	TurnTime time.Duration
}

// FromProgram returns the entrant that plays a program under a name.
func FromProgram(name string, p *program.Program) Bot {
	return Bot{Player: p.Player(name), Digest: p.Digest(), Program: p}
}

// version returns the digest by which a folder knows the bot.
func (b Bot) version() string {
	if b.Program != nil {
		return b.Program.Digest()
	}
	return cmp.Or(b.Digest, b.Name)
}

// Learns reports whether the bot keeps files from one game to the next.
func (b Bot) Learns() bool { return b.Program != nil && b.Program.Learns() }

func (b Bot) path() string {
	if b.Program == nil {
		return ""
	}
	return b.Program.Source().Path()
}

// A Tournament is a round robin: each pair of bots plays each map in both seats.
type Tournament struct {
	Bots   []Bot
	Absent []rundir.Absence // They are only listed in the results.

	// Maps is ranged over several times, so that a large set need not be in memory.
	// It must yield the same maps each time. Those with the same content count once.
	Maps iter.Seq[engine.Map]

	// Gauntlet, if not 0, has that many of the first bots each play all the rest. Neither
	// group plays among itself.
	Gauntlet int

	// Anchor, if not empty, names the bot whose Elo is 0. The folder remembers it.
	Anchor string

	Rounds int // Each game is played so often, with new seeds; 0 means once.
	Rules  replay.Rules
	Seed   uint64

	// Dir, if not empty, is the folder that keeps the games. Games that it
	// already holds are not played again, and count in the results.
	Dir       string
	NoReplays bool // Dir then keeps only the results.

	// DropUnplayed gives up the games that earlier runs in Dir asked for, and did not play.
	// Otherwise the results are unfinished until those are played.
	DropUnplayed bool

	Executor Executor // Nil means [Local].

	// Jobs is how many games to play at a time. With 0 it is [DefaultJobs] at first, and
	// up to one game for each core once bots have proved quick.
	Jobs int

	// Vet, if not nil, is called if there are games to play, once the folder has accepted
	// the run and its programs have rehearsed, and before it is changed. An error from it ends the run.
	Vet func(context.Context) error

	// OnProgress, if not nil, is called before the first game and after each,
	// one call at a time.
	OnProgress func(Progress)

	// OnGame, if not nil, is called with each game that this run plays, once it has
	// been recorded. OnStep, if not nil, is called now and then during long work that
	// is not play. No two calls of these or of OnProgress overlap.
	OnGame func(*rundir.Game)
	OnStep func(task string, done int)

	// Notify, if not nil, is told in words why a bot is not kept alive between games.
	Notify func(string)

	// OnReplay, if not nil, is like OnGame, but for heavy work: its calls may overlap
	// each other and the rest. An error from it ends the run.
	OnReplay func(*rundir.Game, *replay.Replay) error
}

// The limits on a run.
const (
	MaxJobs   = 20_000
	maxRounds = 1_000_000
)

// Progress is how far a run has got.
type Progress struct {
	Done, Total int    // They are of the games that the run asks for.
	Leader      string // It is the bot with the best score so far, if any.
}

// DefaultJobs returns how many games this machine can play at once with fair
// clocks, whatever the bots do. Two subprocesses think at the same time, so they may
// need two cores.
func DefaultJobs(bots []Bot) int {
	cores := runtime.GOMAXPROCS(0)
	if hasSubprocess(bots) {
		return max(1, cores/2)
	}
	return cores
}

// Run plays the games that are missing and returns the results of all that are
// known. If it is cancelled or fails after it has begun, it returns the results
// so far as well as the error; a game that is cut short is never recorded.
func (t *Tournament) Run(ctx context.Context) (*Results, error) {
	return warm.Run(t.Dir, t.Notify, func(k *warm.Keeper) (*Results, error) { return t.runWith(ctx, k) })
}

func (t *Tournament) runWith(ctx context.Context, k *warm.Keeper) (*Results, error) {
	var whole plan
	r, err := t.begin(ctx, func(r *run) error {
		maps, err := r.enterMaps()
		if err != nil {
			return err
		}
		whole = plan{maps: maps, seatings: seatings(r.entrants, r.Gauntlet), rounds: max(r.Rounds, 1)}
		r.toSave, r.progress = maps, whole.progress(r.ledger)
		return r.enterRequest(whole)
	})
	if err != nil {
		return nil, err
	}
	schedule := newRoundRobin(whole)
	defer schedule.stop()
	jobs := t.jobs()
	err = r.play(ctx, k, schedule, func() int { return jobs })
	return newResults(r.ledger), errors.Join(err, r.close())
}

func (t *Tournament) jobs() int { return cmp.Or(t.Jobs, runtime.GOMAXPROCS(0)) }

func (t *Tournament) check() error {
	switch {
	case len(t.Bots) < 2:
		return fmt.Errorf("a tournament needs at least two bots, not %d", len(t.Bots))
	case t.Maps == nil:
		return errNoMaps
	case t.Jobs < 0 || t.Rounds < 0 || t.Gauntlet < 0:
		return errors.New("jobs, rounds and the gauntlet cannot be negative")
	case t.Jobs > MaxJobs:
		return fmt.Errorf("%d jobs is over the limit of %d", t.Jobs, MaxJobs)
	case t.Rounds > maxRounds:
		return fmt.Errorf("%d rounds is over the limit of %d", t.Rounds, maxRounds)
	case t.Gauntlet >= len(t.Bots):
		return errors.New("every bot runs the gauntlet, so they have no opponent")
	case t.Rules.Odds != [2]time.Duration{}:
		return errors.New("a tournament gives time odds by Bot.TurnTime, not by seat")
	}
	names := map[string]bool{}
	for _, b := range t.Bots {
		if names[b.Name] {
			return fmt.Errorf("two bots are named %q", b.Name)
		}
		names[b.Name] = true
		if err := t.rulesFor(b, b).Check(); err != nil {
			return err
		}
	}
	if t.Anchor != "" && !names[t.Anchor] {
		return fmt.Errorf("the anchor %q is not one of the bots that can play", t.Anchor)
	}
	return nil
}

// rulesFor returns the rules of a game between two bots.
func (t *Tournament) rulesFor(first, second Bot) replay.Rules {
	rules := t.Rules
	rules.Odds = [2]time.Duration{first.TurnTime, second.TurnTime}
	return rules
}

var errNoMaps = errors.New("a tournament needs at least one map")
