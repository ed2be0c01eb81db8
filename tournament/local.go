package tournament

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/semaphore"

	"github.com/planetwars/planetwars/tournament/internal/proc"
	"github.com/planetwars/planetwars/tournament/internal/warm"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// Local is the [Executor] that plays on this machine. If a bot forfeits in a way that
// the host may have caused, it waits for this process's other games to end, and plays
// the game once more, alone. It also repeats a game in which a pause may have saved a
// bot from a timeout. The last game is the one that counts.
type Local struct{}

// The shares of the machine that games hold. Subprocesses cost threads, descriptors
// and time to stop, so fewer of their games run at once.
const (
	wholeMachine   = 1_000_000
	inProcessShare = 1
)

var (
	subprocessShare = int64(wholeMachine / min(1000, 32*runtime.NumCPU()))
	machine         = semaphore.NewWeighted(wholeMachine)
)

// Execute implements [Executor].
func (Local) Execute(ctx context.Context, job Job) (*replay.Replay, error) {
	share := int64(inProcessShare)
	if hasSubprocess(job.Bots[:]) {
		share = subprocessShare
	}
	played, err := playWithShare(ctx, job, share)
	if err == nil && slices.ContainsFunc(played.Turns, func(t replay.Turn) bool { return t.Doubtful }) {
		played, err = playWithShare(ctx, job, share)
	}
	if err != nil || !mayBeHostsDoing(job, played.Result.Faults) {
		return played, err
	}
	return playWithShare(ctx, job, wholeMachine)
}

func playWithShare(ctx context.Context, job Job, share int64) (*replay.Replay, error) {
	if err := machine.Acquire(ctx, share); err != nil {
		return nil, err
	}
	defer machine.Release(share)
	first, second := job.Bots[0], job.Bots[1]
	game := referee.Game{Map: job.Map, Players: [2]referee.Player{first.Player, second.Player}, Rules: job.Rules, Seed: job.Seed}
	if job.Keeper == nil || first.Learns() || second.Learns() { // What a game has taught cannot be withdrawn.
		return referee.Record(ctx, game)
	}
	return job.Keeper.Record(ctx, job.ID, game, [2]warm.Key{first.key(), second.key()})
}

func mayBeHostsDoing(job Job, faults []replay.Fault) bool {
	return slices.ContainsFunc(faults, func(f replay.Fault) bool {
		// No system reports a goroutine's wait for a thread.
		waitsAreUnknown := !proc.Available || job.Bots[f.Player-1].New != nil
		return f.Doubtful || f.Kind == replay.Timeout && waitsAreUnknown
	})
}

func hasSubprocess(bots []Bot) bool {
	return slices.ContainsFunc(bots, func(b Bot) bool { return b.New == nil })
}

func (b Bot) key() warm.Key { return warm.Key{Program: b.Program, Digest: b.Digest} }
