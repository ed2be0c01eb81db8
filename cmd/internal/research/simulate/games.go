package simulate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/entry/maparg"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// games are a client's episodes, and what they have in common.
type games struct {
	slots    []slot
	workers  int
	maps     *catalogue
	rules    replay.Rules
	turns    *maparg.TurnLimit
	selfPlay bool
	opponent referee.Player
	field    *field.Field    // It is nil unless the opponent is a bot argument.
	notes    strings.Builder // They are kept for the user until the next reply.
}

// A slot plays one episode after another.
type slot struct {
	current *episode // It is nil before the first reset.
	played  *episode // It is the latest in which a turn was played, or nil.
}

// openGames returns games that the caller must close.
func openGames(ctx context.Context, f format, asked gameSettings) (g *games, err error) {
	g = &games{selfPlay: asked.SelfPlay, opponent: referee.Player{Name: "idle"}}
	if asked.Slots < 1 {
		return nil, fmt.Errorf("num_envs must be 1 or more, not %d", asked.Slots)
	}
	if err := f.checkBatch(asked.Slots * g.agentsInSlot()); err != nil {
		return nil, err
	}
	g.slots = make([]slot, asked.Slots)
	g.workers = min(runtime.GOMAXPROCS(0), asked.Slots)
	g.turns = maparg.NewTurnLimit(asked.Turns, &g.notes)
	if g.rules, err = asked.rules(); err != nil {
		return nil, err
	}
	if g.maps, err = newCatalogue(asked.Maps); err != nil {
		return nil, err
	}
	if err := g.maps.checkFits(f); err != nil {
		return nil, err
	}
	if asked.Opponent == nil {
		return g, nil
	}
	g.field, err = field.InPlace(ctx, field.Options{Options: program.Options{Sandbox: asked.Sandbox}, InProcess: true}, *asked.Opponent)
	if err != nil {
		return nil, err
	}
	g.opponent = g.field.Entrants[0].Player
	g.notes.WriteString(g.field.Describe())
	return g, nil
}

func (g *games) agentsInSlot() int {
	if g.selfPlay {
		return 2
	}
	return 1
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

// forEachSlot shares the slots among the workers, and returns the first slot's error.
func (g *games) forEachSlot(do func(worker, i int, s *slot) error) error {
	errs := make([]error, len(g.slots))
	// Neighbouring slots share cache lines, so a worker takes a few at a time.
	share := max(1, len(g.slots)/(16*g.workers))
	var taken atomic.Int64
	work := func(worker int) {
		for {
			first := int(taken.Add(int64(share))) - share
			if first >= len(g.slots) {
				return
			}
			for i := first; i < min(first+share, len(g.slots)); i++ {
				errs[i] = do(worker, i, &g.slots[i])
			}
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < g.workers; worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
	return cmp.Or(errs...)
}

// begin abandons the slot's episode for another, or for none.
func (s *slot) begin(e *episode) {
	if s.current != nil {
		s.current.abandon()
	}
	s.current = e
}

func (g *games) close() error {
	err := g.forEachSlot(func(_, _ int, s *slot) error {
		s.begin(nil)
		return nil
	})
	if g.field != nil {
		err = errors.Join(err, g.field.Close())
	}
	return err
}
