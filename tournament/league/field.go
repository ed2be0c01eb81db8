package league

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/internal/audit"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/rundir"
)

const (
	watchInterval = 500 * time.Millisecond // A run learns so soon that a bot has been added or retired.
	retryInterval = 10 * time.Minute       // It tries again so soon a version that it left out.
)

// auditInterval is how soon a run learns that a version plays differently. Tests shorten it.
var auditInterval = 10 * time.Minute

// A field is the versions that a run has taken up.
type field struct {
	wanted map[int32]*player // They go by the ledger's index, whether ready or not.
	builds chan struct{}     // It is a semaphore.

	mu    sync.Mutex
	ready map[int32]*player // Games read it.
}

// A player is a version from when the run wants it until it leaves.
type player struct {
	index    int32
	stored   rundir.Bot
	bot      tournament.Bot  // It is set once it is ready.
	wanted   context.Context // It ends when the player leaves.
	dismiss  context.CancelFunc
	failures atomic.Int32 // It counts unplayable games since its last result.

	problem error // It says why it is left out, if it is.
	leftOut time.Time
}

// gather readies all the current versions, and lets them join in a fixed order.
func (r *runner) gather(ctx context.Context) error {
	players, problems, err := r.prepareAll(ctx)
	for i, p := range players {
		if problems[i] != nil {
			r.leaveOut(p, problems[i])
		} else {
			r.join(p)
		}
	}
	return err
}

// prepareAll returns the current versions, and why each is not ready. With an error it returns none.
func (r *runner) prepareAll(ctx context.Context) (players []*player, problems []error, err error) {
	r.field = field{wanted: map[int32]*player{}, ready: map[int32]*player{}, builds: make(chan struct{}, runtime.GOMAXPROCS(0))}
	players = r.newcomers(ctx)
	problems = make([]error, len(players))
	var group errgroup.Group
	group.SetLimit(cap(r.field.builds))
	for i, p := range players {
		if r.OnStep != nil {
			r.OnStep("building bots", i)
		}
		group.Go(func() error {
			if problems[i] = r.prepare(p); errors.Is(problems[i], program.ErrNoSandbox) {
				return fmt.Errorf("%s: %w", p.stored.Name, problems[i])
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}
	return players, problems, nil
}

// newcomers returns the current versions that the run has yet to take up, or should try again.
func (r *runner) newcomers(ctx context.Context) (players []*player) {
	for i, stored := range r.folder.Ledger.Manifest.Bots {
		earlier := r.field.wanted[int32(i)]
		if stored.Status != rundir.Current || earlier != nil && (earlier.problem == nil || time.Since(earlier.leftOut) < retryInterval) {
			continue
		}
		p := &player{index: int32(i), stored: stored}
		p.wanted, p.dismiss = context.WithCancel(ctx)
		r.field.wanted[p.index] = p
		players = append(players, p)
	}
	return players
}

// prepare may be called from any goroutine.
func (r *runner) prepare(p *player) error {
	version := p.stored
	if version.Path != "" {
		source, err := program.KeptIn(r.league.dir, version).Find()
		if err != nil {
			return err
		}
		prepared, err := r.workspace.Prepare(p.wanted, source)
		if err != nil {
			return err
		}
		p.bot = tournament.FromProgram(version.Name, prepared)
		if err = r.audit(p); err != nil {
			prepared.Close()
		}
		return err
	}
	found := false
	if r.Find != nil {
		p.bot.Player, found = r.Find(version.Digest)
	}
	if !found {
		return fmt.Errorf("this program has no bot with the digest %q", version.Digest)
	}
	p.bot.Name, p.bot.Digest = version.Name, version.Digest
	return nil
}

// audit fails for a version that no longer plays as it did. It may be called from any goroutine.
func (r *runner) audit(p *player) error {
	change, err := audit.Bot{Bot: p.stored, Program: p.bot.Program}.Change(p.wanted, r.league.dir)
	if change != "" {
		return fmt.Errorf("%s; then undo that, or add the bot again as a new version", strings.ReplaceAll(change, "\n  ", "; "))
	}
	return err
}

// auditAgain has the loop leave out the versions that can see more than their own files, and
// have changed since they joined.
func (r *runner) auditAgain(ctx context.Context) {
	r.field.mu.Lock()
	players := slices.Collect(maps.Values(r.field.ready))
	r.field.mu.Unlock()
	for _, p := range players {
		if p.bot.Program == nil || p.bot.Program.Sandboxed() {
			continue
		}
		if err := r.audit(p); err != nil {
			r.inLoop(ctx, func() error {
				if p.wanted.Err() == nil {
					r.leaveOut(p, err)
					r.leave(p)
				}
				return nil
			})
		}
	}
}

// repeat calls do at an interval until ctx is done.
func repeat(ctx context.Context, interval time.Duration, do func(context.Context)) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			do(ctx)
		}
	}
}

// watch has the loop follow the manifest.
func (r *runner) watch(ctx context.Context) {
	m, err := rundir.ReadManifest(r.league.dir)
	r.inLoop(ctx, func() error {
		if err != nil {
			return err
		}
		return r.follow(ctx, m)
	})
}

// follow dismisses the versions that no longer play, and readies new ones in the background.
func (r *runner) follow(ctx context.Context, m rundir.Manifest) error {
	ledger := r.folder.Ledger
	if !continues(m.Bots, ledger.Manifest.Bots) {
		return fmt.Errorf("%s was replaced during the run", r.league.dir)
	}
	ledger.SetManifest(m)
	for i, stored := range ledger.Manifest.Bots {
		p := r.field.wanted[int32(i)]
		if p == nil || stored.Status == rundir.Current && stored.Name == p.stored.Name {
			continue
		}
		delete(r.field.wanted, p.index)
		r.say("%s has been %s.", p.stored.Name, cmp.Or(stored.Status, "renamed"))
		r.leave(p)
	}
	for _, p := range r.newcomers(ctx) {
		r.schedule.expected++
		r.background.Go(func() {
			r.field.builds <- struct{}{}
			err := r.prepare(p)
			<-r.field.builds
			r.inLoop(ctx, func() error {
				r.admit(p, err)
				return nil
			})
		})
	}
	return nil
}

// continues reports whether a list of bots has only been added to.
func continues(now, before []rundir.Bot) bool {
	sameID := func(a, b rundir.Bot) bool { return a.ID == b.ID }
	return len(now) >= len(before) && slices.EqualFunc(now[:len(before)], before, sameID)
}

// admit takes a newcomer whose preparation has ended.
func (r *runner) admit(p *player, problem error) {
	r.schedule.expected--
	switch {
	case p.wanted.Err() != nil:
		p.close()
	case problem != nil:
		r.leaveOut(p, problem)
	default:
		r.join(p)
		r.say("%s joins.", p.stored.Name)
		r.report()
	}
}

func (r *runner) leaveOut(p *player, cause error) {
	p.dismiss()
	p.problem = fmt.Errorf("%s is left out: %w", p.stored.Name, cause)
	p.leftOut = time.Now()
	r.say("%v", p.problem)
}

// problems returns why the versions that are left out cannot play.
func (f *field) problems() (errs []error) {
	for _, index := range slices.Sorted(maps.Keys(f.wanted)) {
		errs = append(errs, f.wanted[index].problem)
	}
	return errs
}

func (r *runner) join(p *player) {
	r.field.set(p.index, p)
	r.schedule.join(p.index)
}

// leave also ends the player's games. One that is still being readied is closed by admit.
func (r *runner) leave(p *player) {
	p.dismiss()
	if r.field.get(p.index) != p {
		return
	}
	r.field.set(p.index, nil)
	r.schedule.leave(p.index)
	r.report()
	p.close()
}

func (p *player) close() {
	if p.bot.Program != nil {
		p.bot.Program.Close()
	}
}

// get returns nil for a version that is not ready.
func (f *field) get(index int32) *player {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.ready[index]
}

// playerOf returns the zero player for a version that is not ready.
func (f *field) playerOf(index int32) referee.Player {
	if p := f.get(index); p != nil {
		return p.bot.Player
	}
	return referee.Player{}
}

// set removes a version if p is nil.
func (f *field) set(index int32, p *player) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.ready[index] = p
	if p == nil {
		delete(f.ready, index)
	}
}
