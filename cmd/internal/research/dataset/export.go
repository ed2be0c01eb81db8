package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"

	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// An Export takes the games of its inputs that pass a filter, in order.
type Export struct {
	Inputs []Input
	Filter Filter

	// ReadFile reads an input that is no folder. Its error names the file.
	ReadFile func(path string) (*replay.Replay, error)

	// OnLeftOut, if not nil, is told of each game that cannot be read, and the export goes
	// on. Otherwise such a game is a [GapError].
	OnLeftOut func(error)

	OnStep     func(task string, done int)
	OnProgress func(tournament.Progress)

	Games, Rows, LeftOut int // These count what has been done so far.

	progress tournament.Progress
	ids      idBook
}

// A GapError reports games that are wanted and cannot be read.
type GapError struct{ error }

func (e GapError) Unwrap() error { return e.error }

// Survey finds what it can find wrong without reading a replay, so that nothing need be
// written first. It must come before [Export.Run].
func (e *Export) Survey(ctx context.Context) error {
	hasFiles := false
	for _, in := range e.Inputs {
		if in.folder == nil {
			hasFiles = true
			e.progress.Total++
		} else if err := e.surveyFolder(ctx, in); err != nil {
			return err
		}
	}
	if hasFiles { // They may be pipes, and so are read only once.
		return nil
	}
	return e.Filter.checkNames()
}

func (e *Export) surveyFolder(ctx context.Context, in Input) error {
	for _, b := range in.bots {
		e.Filter.meet(in.namesOf(b.Name, b.Entrant)...)
	}
	games, missing := 0, 0
	for g, err := range e.wantedIn(ctx, in) {
		if err != nil && !e.mayLeaveOut(err) {
			return err
		}
		games++
		e.OnStep("listing games", e.progress.Total+games)
		if e.OnLeftOut != nil {
			continue
		}
		if _, err := os.Stat(rundir.ReplayPath(in.Path, g.ID)); errors.Is(err, fs.ErrNotExist) {
			missing++
		}
	}
	e.progress.Total += games
	if missing > 0 {
		return GapError{fmt.Errorf("%s has no replay for %s of the %s to export; a run with --replays none keeps none",
			in.Path, text.Number(missing), text.Count(games, "game"))}
	}
	return nil
}

func (e *Export) mayLeaveOut(err error) bool {
	_, isGap := errors.AsType[GapError](err)
	return isGap && e.OnLeftOut != nil
}

// A listedGame is a folder's game, with the names that its bots have in the dataset.
type listedGame struct {
	*rundir.Game
	bots             [2]string
	wanted, withheld [2]bool
}

// wantedIn yields the games of a folder that pass the filter, and goes on after an error.
func (e *Export) wantedIn(ctx context.Context, in Input) iter.Seq2[listedGame, error] {
	return func(yield func(listedGame, error) bool) {
		for g, err := range in.folder.Rows() {
			listed, wanted := listedGame{Game: g}, false
			if err == nil {
				listed, wanted, err = e.name(in, g)
			}
			if errors.Is(err, tournament.ErrDamaged) {
				err = GapError{fmt.Errorf("%w; to keep all that is sound, run: %s", err, text.Command("planetwars", "mend", in.Path))}
			}
			if ctx.Err() != nil {
				err = ctx.Err()
			}
			if (wanted || err != nil) && !yield(listed, err) {
				return
			}
		}
	}
}

// name gives a game's bots their present public names, but that of a tuned one has its values.
func (e *Export) name(in Input, g *rundir.Game) (listed listedGame, wanted bool, err error) {
	listed.Game = g
	seats, err := in.folder.Seats(g)
	if err != nil {
		return listed, false, err
	}
	var names [2][]string
	for i, seat := range seats {
		b := in.bots[seat.Bot]
		listed.bots[i], names[i] = in.aliases.Name(b.Name), in.namesOf(b.Name, b.Entrant)
		listed.withheld[i] = in.aliases.Hides(b.Name)
		if seat.Params != nil {
			listed.bots[i] = g.Bots[i]
		}
	}
	listed.wanted = e.Filter.seats(g.Winner, names)
	return listed, listed.wanted != [2]bool{}, nil
}

// Run gives w the games, and closes it if all went well. It reads the next few while w writes.
func (e *Export) Run(ctx context.Context, w Writer) error {
	const readAhead = 4
	games := make(chan *Game, readAhead)
	group, reading := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(games)
		for g, err := range e.All(reading) {
			if err != nil {
				return err
			}
			select {
			case games <- g:
			case <-reading.Done():
				return reading.Err()
			}
		}
		return nil
	})
	group.Go(func() error {
		for g := range games {
			if err := w.Write(g); err != nil {
				return err
			}
		}
		return nil
	})
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return err
	}
	return w.Close()
}

// All yields the games, and ends after any error.
func (e *Export) All(ctx context.Context) iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		e.ids = idBook{}
		for _, in := range e.Inputs {
			for g, err := range e.read(ctx, in) {
				switch {
				case e.mayLeaveOut(err):
					e.LeftOut++
					e.OnLeftOut(err)
				case err != nil:
					yield(nil, err)
					return
				case g != nil && !yield(e.take(g), nil):
					return
				}
				e.progress.Done++
				e.OnProgress(e.progress)
			}
		}
		if err := e.Filter.checkNames(); err != nil {
			yield(nil, err)
		}
	}
}

// take counts a game, and gives it an id of its own.
func (e *Export) take(g *Game) *Game {
	g.ID, g.Source = e.ids.claim(text.Spell(g.ID)), text.Spell(g.Source)
	e.Games++
	e.Rows += len(g.Turns)
	return g
}

// read yields an input's games. A replay that the filter does not want is nil.
func (e *Export) read(ctx context.Context, in Input) iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		if in.folder == nil {
			yield(e.readFile(ctx, in))
			return
		}
		for g, err := range e.wantedIn(ctx, in) {
			var game *Game
			if err == nil {
				game, err = readListed(in, g)
			}
			if !yield(game, err) {
				return
			}
		}
	}
}

func readListed(in Input, g listedGame) (*Game, error) {
	r, err := in.folder.Replay(g.Game)
	if err != nil {
		return nil, GapError{err}
	}
	return &Game{Replay: r, ID: g.ID, Source: in.Path, Bots: g.bots, Wanted: g.wanted, Withheld: g.withheld}, nil
}

func (e *Export) readFile(ctx context.Context, in Input) (*Game, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r, err := e.ReadFile(in.Path)
	if err != nil {
		return nil, GapError{err}
	}
	bots := r.Result.Bots
	e.Filter.meet(in.namesOf(bots[:]...)...)
	wanted := e.Filter.seats(r.Result.Winner, [2][]string{in.namesOf(bots[0]), in.namesOf(bots[1])})
	if wanted == [2]bool{} {
		return nil, nil
	}
	withheld := [2]bool{in.aliases.Hides(bots[0]), in.aliases.Hides(bots[1])}
	return &Game{Replay: r, ID: idOfFile(in.Path), Source: in.Path, Bots: in.aliases.Names(bots), Wanted: wanted, Withheld: withheld}, nil
}
