package loop

import (
	"errors"
	"fmt"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/internal/affinity"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// start plays a game in the background.
func (r *run) start(match Match) error {
	if match.NewArena && r.Store != nil {
		if err := r.Store.AddMap(match.Arena); err != nil {
			return err
		}
	}
	for seat, index := range match.Bots {
		if bot := r.Ledger.Manifest.Bots[index]; bot.Learns {
			r.learning[index], match.states[seat].played = true, r.Ledger.Tallies[index].Games()
			if r.Store != nil {
				match.states[seat].dir = bot.StateDir(r.Store.Dir)
			}
		}
	}
	game := r.Ledger.Identify(match.Key)
	demand := r.demandOf(match)
	r.spawn(demand.jobs, func() func() error {
		if demand.oneCore {
			defer affinity.Confine()()
		}
		played, err := r.Play(r.ctx, match, game)
		// A signal that stops the run may have reached the bots too.
		if r.ctx.Err() != nil && (err != nil || played.Result.Reason == engine.Forfeit) {
			return r.ctx.Err
		}
		if err != nil {
			return func() error { return r.lose(match, err) }
		}
		store.SetResult(&game, played)
		if r.Store != nil {
			if err := r.Store.AddReplay(game.ID, played); err != nil {
				return func() error { return err }
			}
		}
		return func() error { return r.commit(match, &game, played) }
	})
	return nil
}

// lose returns the error that ends the run, or nil if only this game is lost.
func (r *run) lose(match Match, err error) error {
	bots := r.Ledger.Manifest.Bots
	err = fmt.Errorf("%s against %s on %s: %w", bots[match.Bots[0]].Name, bots[match.Bots[1]].Name, match.Arena.Name, err)
	switch {
	case errors.Is(err, ErrWithdrawn):
	case errors.Is(err, ErrUnplayable):
		r.unplayed = append(r.unplayed, err)
	default:
		return err
	}
	return r.tellSchedule(match)
}

func (r *run) commit(match Match, game *rundir.Game, played *replay.Replay) error {
	if err := r.Ledger.Check(game); err != nil {
		return err
	}
	if r.Store != nil {
		if err := r.Store.AddGame(game); err != nil {
			return err
		}
		if err := r.Store.OfferSample(match.Bots, played); err != nil {
			return err
		}
	}
	r.Ledger.Add(game)
	r.OnGame(game)
	if r.OnReplay != nil {
		r.spawn(1, func() func() error {
			err := r.OnReplay(game, played)
			return func() error { return err }
		})
	}
	return r.tellSchedule(match)
}

func (r *run) tellSchedule(match Match) error {
	delete(r.learning, match.Bots[0])
	delete(r.learning, match.Bots[1])
	if r.Schedule.Hear(match.Key) {
		return errDecided
	}
	return nil
}
