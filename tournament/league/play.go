package league

import (
	"context"
	"errors"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/internal/loop"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// maxFailures is how many games in a row a version may have that cannot be played. It
// would otherwise stay new, and be given every game.
const maxFailures = 8

var errUnplayable = errors.New("none of its latest games could be played")

// play withdraws a game as soon as one of its bots leaves. It is called from many goroutines.
func (r *runner) play(ctx context.Context, match loop.Match, game rundir.Game) (*replay.Replay, error) {
	playing, withdraw := context.WithCancel(ctx)
	defer withdraw()
	var players [2]*player
	for seat, index := range match.Bots {
		p := r.field.get(index)
		if p == nil {
			return nil, loop.ErrWithdrawn
		}
		players[seat] = p
		stopWatching := context.AfterFunc(p.wanted, withdraw)
		defer stopWatching()
	}

	played, err := r.Executor.Execute(playing, r.job(match, game, players))
	if players[0].wanted.Err() != nil || players[1].wanted.Err() != nil {
		return nil, loop.ErrWithdrawn
	}
	if errors.Is(err, tournament.ErrUnplayable) {
		r.inLoop(ctx, func() error {
			r.countFailure(players, err)
			return nil
		})
	} else {
		players[0].failures.Store(0)
		players[1].failures.Store(0)
	}
	return played, err
}

func (r *runner) job(match loop.Match, game rundir.Game, players [2]*player) tournament.Job {
	job := tournament.Job{ID: game.ID, Map: match.Arena, Rules: r.league.settings.Rules, Seed: game.Seed, Keeper: r.keeper}
	for seat, p := range players {
		job.Bots[seat] = p.bot
		job.Bots[seat].Player = match.Player(seat, p.bot.Player, p.bot.Program)
	}
	return job
}

// countFailure blames both players, unless only one has never had a result.
func (r *runner) countFailure(players [2]*player, cause error) {
	r.say("%s against %s: %v", players[0].stored.Name, players[1].stored.Name, cause)
	hasPlayed := func(p *player) bool { return r.folder.Ledger.Tallies[p.index].Games() > 0 }
	for seat, p := range players {
		if hasPlayed(p) && !hasPlayed(players[1-seat]) || p.failures.Add(1) != maxFailures {
			continue
		}
		r.leaveOut(p, errUnplayable)
		r.leave(p)
	}
}
