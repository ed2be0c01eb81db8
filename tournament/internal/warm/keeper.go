package warm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Keeper has the processes that a run keeps alive. It is safe for concurrent use.
type Keeper struct {
	pool   pool
	notify func(string)

	mu   sync.Mutex // It guards bots, and the calls of notify.
	bots map[Key]*bot
}

// errRemembers ends a run that has counted games which it should not have.
var errRemembers = errors.New("a bot remembers earlier games")

// Run calls a function that plays the games that a folder lacks, and that leaves the folder
// closed. If a bot proves to remember, Run withdraws its warm games and calls the function again.
// The folder may be "", and notify, which is told why a bot is not kept alive, may be nil.
func Run[T any](dir string, notify func(string), run func(*Keeper) (T, error)) (T, error) {
	k := &Keeper{notify: notify, bots: map[Key]*bot{}}
	for {
		result, err := run(k)
		k.pool.trim(0)
		var suspects []string
		for _, b := range k.allBots() {
			suspects = append(suspects, b.suspects()...)
			b.forget()
		}
		if suspects == nil {
			return result, err
		}
		k.say("Playing again the games that this may have changed.")
		if dir == "" {
			continue
		}
		if err := store.Withdraw(dir, suspects); err != nil {
			var none T
			return none, fmt.Errorf("%s has games that may be wrong, so start afresh in another folder: %w", dir, err)
		}
	}
}

func (k *Keeper) allBots() []*bot {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.Collect(maps.Values(k.bots))
}

func (k *Keeper) bot(key Key) *bot {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.bots[key] == nil {
		k.bots[key] = new(bot)
	}
	return k.bots[key]
}

func (k *Keeper) say(message string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.notify != nil {
		k.notify(message)
	}
}

// Record is like [referee.Record], for the game with an id between two bots.
func (k *Keeper) Record(ctx context.Context, id string, g referee.Game, keys [2]Key) (*replay.Replay, error) {
	var bots [2]*bot
	for seat, p := range g.Players {
		if p.New != nil || p.Reuse == referee.NoReuse {
			continue
		}
		if b := k.bot(keys[seat]); b.isWarm() {
			bots[seat] = b
		}
	}
	played, games, err := k.play(ctx, g, bots)
	if err != nil {
		return nil, err
	}
	stands := true
	for seat, b := range bots {
		if b == nil {
			continue
		}
		counts, err := k.judge(ctx, id, b, games[seat])
		if err != nil {
			return nil, err
		}
		stands = stands && counts
	}
	if !stands {
		return referee.Record(ctx, g)
	}
	return played, nil
}

// play gives a slot to each seat that has a bot, and takes it back afterwards.
func (k *Keeper) play(ctx context.Context, g referee.Game, bots [2]*bot) (played *replay.Replay, games [2]*game, err error) {
	var slots [2]*slot
	for seat, b := range bots {
		if b == nil {
			continue
		}
		games[seat] = &game{seat: seat, player: g.Players[seat]}
		g.Players[seat].Lease = func() (referee.Lease, error) {
			s, err := k.pool.take(b, games[seat].player)
			if err != nil {
				return referee.Lease{}, err
			}
			slots[seat] = s
			return s.acquire(ctx), nil
		}
	}
	played, err = referee.Record(ctx, g)
	for seat, s := range slots {
		if s != nil {
			games[seat].Replay = played
			err = cmp.Or(k.release(s, games[seat]), err) // That explains any other error.
		}
	}
	return played, games, err
}

// release keeps a slot's process if it has finished a quick game without a fault. It notes in
// the game what the process had played before.
func (k *Keeper) release(s *slot, g *game) error {
	if s.isDeaf {
		k.cool(s.bot, g, finding{why: `does not answer "newgame" with "ready"`})
	}
	if g.Replay == nil {
		return s.close()
	}
	if s.games == 0 {
		s.firstMap = g.Result.Map
	}
	g.age, g.newMap = s.age, s.firstMap != g.Result.Map
	s.games++
	s.age += len(g.Turns)
	if !g.isAtFault() && !g.isQuick() {
		s.bot.cool(finding{})
	}
	if g.isAtFault() || !s.bot.isWarm() {
		return s.close()
	}
	return k.pool.put(s)
}

// judge reports whether a game can count. A warm process's fault never does, since its words
// may differ from those of a fresh one.
func (k *Keeper) judge(ctx context.Context, id string, b *bot, g *game) (counts bool, err error) {
	switch {
	case g.age == 0:
		return true, nil
	case g.player.Reuse == referee.TrustedReuse:
		return !g.isAtFault(), nil
	}
	var wasChecked bool
	checkIfDue := func() {
		if wasChecked = b.claimCheck(g); wasChecked {
			err = k.check(ctx, b, g)
		}
	}
	if b.firstCheck.Do(checkIfDue); !wasChecked {
		checkIfDue()
	}
	return err == nil && !g.isAtFault() && b.count(id, g, wasChecked), err
}

// check returns an error if games that have counted must be withdrawn.
func (k *Keeper) check(ctx context.Context, b *bot, g *game) error {
	f, err := g.check(ctx)
	if err != nil || f == (finding{}) {
		return err
	}
	if k.cool(b, g, f); b.suspects() != nil {
		return errRemembers
	}
	return nil
}

func (k *Keeper) cool(b *bot, g *game, f finding) {
	if b.cool(f) {
		k.say(fmt.Sprintf("%s %s. Each of its games now gets a fresh process, which is slower; to have that without this note, take keep_alive out of its planetwars.toml.", g.player.Name, f.why))
	}
}

// Rest is for a run that has no game in play. It stops the idle processes, and makes the checks
// that are owed even if ctx is done, as the games are kept. An error must end the run.
func (k *Keeper) Rest(ctx context.Context) error {
	const patience = 30 * time.Second
	k.pool.trim(0)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, b := range k.allBots() {
		if g := b.takeOldest(); g != nil {
			group.Go(func() error {
				ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
				defer cancel()
				_ = k.check(ctx, b, g) // A version that has left a league cannot be started.
				return nil
			})
		}
	}
	_ = group.Wait() // None fails.
	if slices.ContainsFunc(k.allBots(), func(b *bot) bool { return b.suspects() != nil }) {
		return errRemembers
	}
	return nil
}
