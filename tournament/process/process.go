package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/internal/affinity"
	"github.com/planetwars/planetwars/tournament/internal/clock"
	"github.com/planetwars/planetwars/tournament/internal/proc"
	"github.com/planetwars/planetwars/tournament/internal/reply"
)

// A Command says how to start a bot.
type Command struct {
	Args []string // These are the program and its arguments.
	Dir  string   // It is the working folder, or empty for the current one.
	Env  []string // It is added to this process's environment, less its secrets and what only `ask` and `debug` set.

	ClearEnv bool // Env is the whole environment.

	// MaxProcesses, if not 0, is the most processes that the command may run at
	// once. It takes effect only where [CanLimitMemory] is true.
	MaxProcesses int

	// Plain vouches that the program starts no other, sleeps on no timer, and writes on
	// stderr only before it replies. It then costs less to run.
	Plain bool

	// Container says that the program makes a process namespace, as a sandbox does. On
	// Linux it then gets a session with no terminal, in whose process group the namespace
	// must stay, and an idle shell outside the namespace as its first child.
	Container bool
}

// A Bot is a running subprocess. It is not safe for concurrent use.
type Bot struct {
	// MemoryLimit, if not 0, is the most bytes that the bot and its children
	// may keep resident. It takes effect only where [CanLimitMemory] is true.
	MemoryLimit int64

	// Stderr, if not nil, is given all that the bot writes there, as it is read
	// during an exchange. Its errors are ignored.
	Stderr io.Writer

	// Watch, if not nil, is called now and then during a slow turn. An error ends the call,
	// as the bot's fault.
	Watch func(Wait) error

	// NoteLimit is the most bytes of notes that a call keeps.
	NoteLimit int

	// AlwaysLinger has a call wait for stderr after the reply even if the bot has been quiet.
	AlwaysLinger bool

	cmd      *exec.Cmd
	pipes    *pipes
	group    group
	exited   chan struct{} // It is closed once cmd.ProcessState and exitedAt are set.
	exitedAt time.Time

	stdout       replyBuffer
	stdoutClosed bool
	stderr       stderrBuffer
	stderrBytes  int // So many have been read.
	calls        int // So many have begun in this game.
	lastLogged   int // It is the latest finished call with any stderr but notes, or 0.
	clock        clock.Clock
	lingerClock  clock.Clock // It times the wait after a reply.

	plain          bool
	container      bool
	maxProcesses   int
	nextLimitCheck time.Time
	familySought   time.Time
	hasOrphans     bool
	suspended      []int

	encoder protocol.Encoder // Play uses it.
}

// Start starts a bot, which the caller must [Bot.Stop].
func Start(c Command) (*Bot, error) {
	b, err := newBot(c)
	if err != nil {
		return nil, err
	}
	earlierMemoryKills()
	if err := b.start(); err != nil {
		return nil, startError(c, err)
	}
	return b, nil
}

func newBot(c Command) (*Bot, error) {
	if len(c.Args) == 0 {
		return nil, errors.New("cannot start an empty command")
	}
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Dir = c.Dir
	cmd.Env = []string{}
	if !c.ClearEnv {
		cmd.Env = slices.DeleteFunc(os.Environ(), isWithheld)
	}
	cmd.Env = append(cmd.Env, c.Env...)
	b := &Bot{cmd: cmd, exited: make(chan struct{}), plain: c.Plain, container: c.Container, maxProcesses: c.MaxProcesses, familySought: time.Now()}
	b.clock.ReadUsage = b.readUsage
	b.clock.SetBirth(time.Now())
	b.lingerClock.ReadUsage = b.readUsage
	return b, nil
}

// isWithheld matches a cluster's credentials and a website's token, which a bot could print into a
// replay, and the request for a tree, which would slow it in a game. So too a debugger's
// variables, with which it would play another game.
func isWithheld(variable string) bool {
	return slices.ContainsFunc([]string{"NATS_", "PLANETWARS_TOKEN=", "PLANETWARS_DEBUG_", note.Variable + "="}, func(prefix string) bool {
		return len(variable) >= len(prefix) && strings.EqualFold(variable[:len(prefix)], prefix)
	})
}

// start makes the pipes itself, because those of os/exec are closed by Wait
// and make it wait for any grandchild that holds them.
func (b *Bot) start() error {
	pipes, child, err := openPipes()
	if err != nil {
		return err
	}
	defer pipes.release(child)
	b.pipes = pipes
	b.cmd.Stdin, b.cmd.Stdout, b.cmd.Stderr = child[0], child[1], child[2]
	if err := b.launch(); err != nil {
		pipes.close()
		return err
	}
	return nil
}

func (b *Bot) launch() error {
	started := make(chan error)
	callersCores := affinity.Current()
	go func() {
		// Linux signals a child when the thread that started it ends, so this
		// thread must last as long as the child.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		if b.plain {
			defer callersCores.Adopt()()
		}
		defer setTimers(b.plain)()
		err := b.group.start(b.cmd, b.container)
		if err != nil {
			started <- err
			return
		}
		proc.Mark(b.cmd.Process.Pid)
		started <- nil
		awaitExit(b.cmd.Process.Pid)
		_ = b.cmd.Wait() // ProcessState has the verdict.
		b.exitedAt = time.Now()
		close(b.exited)
	}()
	return <-started
}

func startError(c Command, err error) error {
	return fmt.Errorf("cannot start %s: %w", c.Args[0], startCause(err))
}

// startCause strips the wrappers that repeat the program's name.
func startCause(err error) error {
	if lookup, ok := errors.AsType[*exec.Error](err); ok {
		return lookup.Err
	}
	if path, ok := errors.AsType[*fs.PathError](err); ok && path.Op != "chdir" {
		if _, statErr := os.Stat(path.Path); statErr == nil && errors.Is(err, fs.ErrNotExist) {
			return errors.New("its interpreter is missing (check its #! line, and that it has no CRLF line end)")
		}
		return path.Err
	}
	return err
}

func closeFiles(files []*os.File) {
	for _, f := range files {
		if f != nil {
			f.Close()
		}
	}
}

// Stop kills the bot and every process that it started, and waits for it to
// end. Further calls do nothing.
func (b *Bot) Stop() {
	if b.pipes == nil {
		return
	}
	b.kill()
	b.killPipeHolders()
	b.pipes.close()
	b.pipes = nil
}

// PID returns the id of the process that was started.
func (b *Bot) PID() int { return b.cmd.Process.Pid }

func (b *Bot) hasExited() bool {
	select {
	case <-b.exited:
		return true
	default:
		return false
	}
}

// outputInTransit reports whether the bot has ended, and some of what it wrote may not
// be readable yet.
func (b *Bot) outputInTransit() bool {
	return b.hasExited() && !b.stdoutClosed && time.Since(b.exitedAt) < longestTransit
}

// Play implements [engine.Bot], with no clock but ctx. It skips lines that are
// not orders. A referee uses [Exchange] instead.
func (b *Bot) Play(ctx context.Context, s *engine.State) ([]engine.Order, error) {
	call := Call{Bot: b, Input: b.encoder.AppendTurn(nil, s, engine.Me)}
	if err := Exchange(ctx, &call); err != nil {
		return nil, err
	}
	if call.Err != nil {
		return nil, call.Err
	}
	var r reply.Reply
	r.Parse(call.Output, false)
	if r.Err != nil {
		return nil, r.Err
	}
	return r.Orders, nil
}
