package warm

import (
	"context"
	"errors"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/planetwars/planetwars/tournament/internal/affinity"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/referee"
)

const (
	// mostGames ends a process before a small leak grows large.
	mostGames = 1000
	// readyTime is how long a bot has to answer "newgame".
	readyTime = time.Second
)

// A slot is a bot's lease, and the process that has it from one game to the next.
type slot struct {
	bot   *bot
	cores affinity.Set // A process may have been started on just the core of its game.
	lease referee.Lease

	process        *process.Bot // It is nil until the first game.
	args, fixedEnv []string
	firstMap       string
	games          int  // The process has finished so many.
	age            int  // They had so many turns.
	isDeaf         bool // The last process failed to answer "newgame".
}

// acquire returns the lease for one game, whose release leaves the process running.
func (s *slot) acquire(ctx context.Context) referee.Lease {
	lease := s.lease
	lease.Start = func(c process.Command) (*process.Bot, error) { return s.start(ctx, c) }
	lease.Release = func() error { return nil }
	return lease
}

// start has the slot's process play as if it had been started by a command, or else starts one.
func (s *slot) start(ctx context.Context, c process.Command) (_ *process.Bot, err error) {
	fixed, variables := splitVariables(c.Env)
	if s.process != nil && slices.Equal(c.Args, s.args) && slices.Equal(fixed, s.fixedEnv) {
		err := s.process.NewGame(ctx, variables, readyTime)
		if err == nil {
			return s.process, nil
		}
		if exit, exited := errors.AsType[*process.ExitError](err); ctx.Err() == nil && (!exited || !exit.IsClean()) {
			s.isDeaf = true
		}
	}
	s.stopProcess()
	s.args, s.fixedEnv, s.games, s.age = c.Args, fixed, 0, 0
	s.process, err = process.Start(c)
	return s.process, err
}

var gameVariable = regexp.MustCompile(`^PLANETWARS_\w+=[-.\d]+$`)

// splitVariables takes out those that "newgame" can set, and leaves their names.
func splitVariables(env []string) (fixed, perGame []string) {
	for _, variable := range env {
		if gameVariable.MatchString(variable) {
			perGame = append(perGame, variable)
			variable, _, _ = strings.Cut(variable, "=")
		}
		fixed = append(fixed, variable)
	}
	return fixed, perGame
}

func (s *slot) stopProcess() {
	if s.process != nil {
		s.process.Stop()
		s.process = nil
	}
}

// close returns the error of the lease's release.
func (s *slot) close() error {
	s.stopProcess()
	return s.lease.Release()
}

// A pool holds the slots that are between games. It is safe for concurrent use.
type pool struct {
	mu   sync.Mutex
	idle []*slot // The longest idle comes first.
}

// take returns an idle slot of a bot, or a new one.
func (p *pool) take(b *bot, player referee.Player) (_ *slot, err error) {
	s := &slot{bot: b}
	if player.Command.Plain {
		s.cores = affinity.Current()
	}
	if idle := p.remove(s); idle != nil {
		if player.Lease == nil { // Its command may depend on its parameters.
			idle.lease.Command = player.Command
		}
		return idle, nil
	}
	s.lease, err = player.Acquire()
	return s, err
}

func (p *pool) remove(like *slot) *slot {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, s := range slices.Backward(p.idle) {
		if s.bot == like.bot && s.cores == like.cores {
			p.idle = slices.Delete(p.idle, i, i+1)
			return s
		}
	}
	return nil
}

// put keeps a slot after a game, unless its process is old or has written its files.
func (p *pool) put(s *slot) error {
	s.process.Rest()
	if s.games >= mostGames || s.lease.IsIntact != nil && !s.lease.IsIntact() {
		return s.close()
	}
	p.mu.Lock()
	p.idle = append(p.idle, s)
	p.mu.Unlock()
	p.trim(8 + 4*runtime.GOMAXPROCS(0))
	return nil
}

// trim closes the slots that have been idle longest, until so many are left.
func (p *pool) trim(most int) {
	p.mu.Lock()
	excess := slices.Clone(p.idle[:max(0, len(p.idle)-most)])
	p.idle = slices.Delete(p.idle, 0, len(excess))
	p.mu.Unlock()
	for _, s := range excess {
		_ = s.close() // It was intact when its last game ended.
	}
}
