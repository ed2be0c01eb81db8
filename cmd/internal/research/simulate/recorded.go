package simulate

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/research/action"
	"github.com/planetwars/planetwars/cmd/internal/research/dataset"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// recorded tells the client of one seat of a game that was played before.
type recorded struct {
	ended
	Game   string        `json:"game"`
	Player engine.Player `json:"player"`
}

// A recording is a run's folder or a replay, which the client takes a seat at a time.
type recording struct {
	next func() (reply, error, bool)
	stop func()
}

// browse opens a recording, and finds what it can find wrong without reading a replay.
func (s *server) browse(ctx context.Context, r request) (reply, error) {
	e := &dataset.Export{
		Filter: dataset.Filter{Bots: r.Bots}, ReadFile: readReplay,
		OnStep: func(string, int) {}, OnProgress: func(tournament.Progress) {},
	}
	var err error
	if e.Inputs, err = dataset.Open([]string{r.Filename}); err != nil {
		return reply{}, err
	}
	if err := e.Survey(ctx); err != nil {
		return reply{}, err
	}
	s.recording.close()
	s.recording = new(recording)
	s.recording.next, s.recording.stop = iter.Pull2(func(yield func(reply, error) bool) {
		for g, err := range e.All(ctx) {
			if err != nil {
				yield(reply{}, err)
				return
			}
			for seat, isWanted := range g.Wanted {
				if isWanted && !yield(s.demonstrate(g, engine.Player(seat+1))) {
					return
				}
			}
		}
	})
	return reply{}, nil
}

func readReplay(path string) (*replay.Replay, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r, err := viewer.ReadSaved(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

// take returns the next seat, or an empty reply after the last.
func (r *recording) take() (reply, error) {
	if r == nil {
		return reply{}, errors.New("no recording is open")
	}
	answer, err, _ := r.next()
	return answer, err
}

func (r *recording) close() {
	if r != nil {
		r.stop()
	}
}

// demonstrate returns a player's actions, and the positions in which it gave them.
func (s *server) demonstrate(g *dataset.Game, player engine.Player) (reply, error) {
	if err := s.format.checkPlanets("game "+g.ID, g.Start.Board.Len()); err != nil {
		return reply{}, err
	}
	turns := g.Result.Turns // The turn of a forfeit is not among them.
	actions, seen := make([]action.Action, turns), newPositions(turns)
	for state := range g.States() {
		if state.Turn == turns {
			break
		}
		orders := engine.Normalize(slices.Clone(g.Turns[state.Turn].Orders[player-1]))
		actions[state.Turn] = s.form.Nearest(orders, s.workers[0].turn.Begin(state))
		seen.set(state.Turn, position{state, g.Rules.Turns}, player)
	}
	result := g.Result
	result.Bots, result.Faults = g.Bots, nil // A class's real names and output stay private.
	end := ended{Result: result}
	for _, f := range g.Result.Faults {
		end.Forfeit += fmt.Sprintf("%s forfeits on turn %d, %s\n", g.Bots[f.Player-1], f.Turn, f.Kind)
	}
	return reply{Recorded: &recorded{end, g.ID, player}, parts: append(actionParts(actions), seen...)}, nil
}
