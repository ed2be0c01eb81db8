package referee

import (
	"strings"

	"github.com/planetwars/planetwars/tournament/process"
)

// A Lease is a subprocess's use of its files for one game.
type Lease struct {
	Command process.Command

	// Reword, if not nil, rewrites what the bot says before it is recorded, so that a
	// traceback names its files and not their copies, and holds no secret.
	Reword *strings.Replacer

	// OnReply, if not nil, is given the process's id after each reply.
	OnReply func(pid int)

	// Watch becomes [process.Bot.Watch]. Its error is recorded as a crash.
	Watch func(process.Wait) error

	// Start, if not nil, takes the place of [process.Start]. The bot is then not stopped when
	// the game ends.
	Start func(process.Command) (*process.Bot, error)

	// IsIntact, if not nil, reports whether the files are still as they were leased.
	IsIntact func() bool

	// Release is called once the bot has stopped. An error says that the game cannot be
	// trusted, and replaces its result.
	Release func() error
}

// Acquire returns how to start the player once. The caller must release the lease.
func (p Player) Acquire() (Lease, error) {
	if p.Lease != nil {
		return p.Lease()
	}
	return Lease{Command: p.Command, Release: func() error { return nil }}, nil
}
