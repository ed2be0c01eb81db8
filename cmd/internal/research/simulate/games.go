package simulate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/entry/maparg"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// games are a client's episodes, and what they have in common.
type games struct {
	slots     []slot
	workers   int
	maps      *maps.Selection
	rules     replay.Rules // They are those of a game against a bot.
	turns     *maparg.TurnLimit
	selfPlay  bool
	sandbox   bool
	opponents map[string]*field.Field // They are the bots that are ready, by their arguments.
	notes     strings.Builder         // They are kept for the user until the next reply.
}

// A slot plays one episode after another.
type slot struct {
	current *episode // It is nil before the first reset.
	played  *episode // It is the latest in which a turn was played, or nil.

	// rows are the places in a batch of its first agent and any second. The two are neighbours in
	// self-play, and otherwise all the first come before the second.
	rows [2]int
}

// openGames returns games that the caller must close.
func openGames(f format, asked gameSettings) (g *games, err error) {
	if asked.Slots < 1 {
		return nil, fmt.Errorf("num_envs must be 1 or more, not %d", asked.Slots)
	}
	rows := asked.Slots
	if asked.SelfPlay {
		rows *= 2
	}
	if err := f.checkBatch(rows); err != nil {
		return nil, err
	}
	g = &games{
		slots: make([]slot, asked.Slots), workers: workersFor(asked.Slots),
		selfPlay: asked.SelfPlay, sandbox: asked.Sandbox, opponents: map[string]*field.Field{},
	}
	for i := range g.slots {
		if g.slots[i].rows = [2]int{i, asked.Slots + i}; asked.SelfPlay {
			g.slots[i].rows = [2]int{2 * i, 2*i + 1}
		}
	}
	g.turns = maparg.NewTurnLimit(asked.Turns, &g.notes)
	if g.rules, err = asked.rules(); err != nil {
		return nil, err
	}
	if len(asked.Maps) == 0 {
		return nil, errors.New("maps is empty")
	}
	if g.maps, err = maps.NewSelection(asked.Maps, 0); err != nil {
		return nil, err
	}
	// A map that is too big is refused now, and not in the middle of a long run.
	if err := f.checkPlanets(g.maps.Largest()); err != nil {
		return nil, err
	}
	return g, nil
}

// opponent returns the bot that an argument names, which it readies the first time.
func (g *games) opponent(ctx context.Context, arg string) (referee.Player, error) {
	if g.opponents[arg] == nil {
		f, err := field.InPlace(ctx, field.Options{Options: program.Options{Sandbox: g.sandbox}, InProcess: true}, arg)
		if err != nil {
			return referee.Player{}, err
		}
		g.opponents[arg] = f
		g.notes.WriteString(f.Describe())
	}
	return g.opponents[arg].Entrants[0].Player, nil
}

// rows returns the length of a batch. It has two for each slot if the client plays both seats of any.
func (g *games) rows() int {
	if slices.ContainsFunc(g.slots, func(s slot) bool { return len(s.current.agents) == 2 }) {
		return 2 * len(g.slots)
	}
	return len(g.slots)
}

// slot returns one that has an episode.
func (g *games) slot(i int) (*slot, error) {
	if i < 0 || i >= len(g.slots) {
		return nil, fmt.Errorf("the environments are numbered 0 to %d, not %d", len(g.slots)-1, i)
	}
	return &g.slots[i], g.checkReset(nil)
}

// checkReset refuses games of which one has no episode yet.
func (g *games) checkReset(starting map[int]*episode) error {
	for i, slot := range g.slots {
		if slot.current == nil && starting[i] == nil {
			return fmt.Errorf("environment %d has not been reset", i)
		}
	}
	return nil
}

// replace abandons the episodes of some slots for others.
func (g *games) replace(slots []int, starting map[int]*episode) {
	// A bot from disk takes a while to stop.
	_ = inParallel(workersFor(len(slots)), len(slots), func(_, job int) error {
		s := &g.slots[slots[job]]
		s.current.abandon()
		s.current = starting[slots[job]]
		return nil
	})
}

func (g *games) close() (err error) {
	_ = inParallel(g.workers, len(g.slots), func(_, i int) error {
		g.slots[i].current.abandon()
		return nil
	})
	for _, f := range g.opponents {
		err = errors.Join(err, f.Close())
	}
	return err
}
