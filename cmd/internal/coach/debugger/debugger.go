// Package debugger runs a bot on a recorded game, with no clock and with the terminal to itself.
package debugger

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// The variables that the starters read, besides those of any game.
const (
	inputVariable = "PLANETWARS_DEBUG_INPUT" // It names the file that takes the place of stdin.
	turnVariable  = "PLANETWARS_DEBUG_TURN"
)

// A Session is one seat of a recorded game, for a bot to go through.
type Session struct {
	Bot    field.Entrant
	Game   *replay.Replay // With no turns, it is a map, which the bot is sent once.
	Player engine.Player
	Turn   int // The bot stops before this turn, unless it is 0.
}

// WriteInput writes all that a player of a game was sent.
func WriteInput(w io.Writer, game *replay.Replay, player engine.Player) error {
	return writeTurns(w, game, player, len(game.Turns))
}

func writeTurns(w io.Writer, game *replay.Replay, player engine.Player, turns int) error {
	var encoder protocol.Encoder
	buffered := bufio.NewWriter(w)
	for s := range game.States() {
		if s.Turn == turns { // Nobody was sent the final position.
			break
		}
		if _, err := buffered.Write(encoder.AppendTurn(buffered.AvailableBuffer(), s, player)); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

// WriteInput writes what the bot is to read.
func (s Session) WriteInput(w io.Writer) error {
	return writeTurns(w, s.Game, s.Player, max(1, len(s.Game.Turns)))
}

func (s Session) check() error {
	switch name := text.Line(s.Bot.Name); {
	case s.Bot.Program == nil:
		return fmt.Errorf(`%s is bundled; to see it think, use "planetwars ask --explain"`, name)
	case s.Bot.Program.Sandboxed():
		return fmt.Errorf("%s is somebody else's code, and a debugger cannot run in the sandbox; if you trust it, add --no-sandbox", name)
	case !mentions(s.Bot.Path, inputVariable):
		return fmt.Errorf("%s would wait for stdin, as none of its files mentions %s.\n"+
			"When that variable is set, have the bot read the file that it names instead, as new starters do. In Python:\n"+
			"  recording = os.environ.get(%[2]q)\n  lines = open(recording) if recording else sys.stdin", name, inputVariable)
	}
	return nil
}

// Command returns how the bot starts, with all the variables that have it read its input from a file.
func (s Session) Command(input string) (process.Command, error) {
	if err := s.check(); err != nil {
		return process.Command{}, err
	}
	input, err := filepath.Abs(input)
	if err != nil {
		return process.Command{}, err
	}
	lease, err := s.Bot.Acquire()
	if err != nil {
		return process.Command{}, err
	}
	command := s.Bot.Params.Apply(lease.Command)
	command.Env = slices.Concat(
		protocol.Environ(referee.Setup(s.Game.Rules, s.Game.Seed, s.Player)),
		[]string{inputVariable + "=" + input, turnVariable + "=" + strconv.Itoa(s.Turn)},
		command.Env[1:], // The first is PWD.
	)
	return command, lease.Release() // A bot that plays in place holds nothing.
}

// Run starts the bot on this process's terminal, under its debugger if it is a starter's folder,
// and waits for it. If that ends badly, the error is an [*exec.ExitError].
func (s Session) Run(ctx context.Context, messages io.Writer) error {
	scratch, err := os.MkdirTemp("", "planetwars-debug-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	input, err := os.Create(filepath.Join(scratch, "input.txt"))
	if err != nil {
		return err
	}
	if err := errors.Join(s.WriteInput(input), input.Close()); err != nil {
		return err
	}
	bot, err := s.Command(input.Name())
	if err != nil {
		return err
	}
	p, err := planner{dir: s.Bot.Path, usual: bot.Args, scratch: scratch, stops: s.Turn > 0}.plan()
	if err != nil {
		return err
	}
	bot.Env = append(bot.Env, p.env...)
	if p.build != nil {
		if err := inTerminal(ctx, bot, p.build).Run(); err != nil {
			return fmt.Errorf("%s: %v", text.Command(p.build...), err) //nolint:errorlint // Its status is not the bot's.
		}
	}
	if err := os.WriteFile(filepath.Join(scratch, scriptName), []byte(p.script), 0o600); err != nil {
		return err
	}
	fmt.Fprint(messages, s.describe(p))
	return inTerminal(ctx, bot, p.run).Run()
}

func (s Session) describe(p plan) string {
	start := fmt.Sprintf("%s is player %d for %s, with no clock. ", text.Line(s.Bot.Name), s.Player, text.Count(max(1, len(s.Game.Turns)), "turn"))
	if s.Turn == 0 {
		return start + "To stop on one, add --turn.\n"
	}
	return start + fmt.Sprintf("It stops on turn %d,\n%s.\n", s.Turn, p.stop)
}

func inTerminal(ctx context.Context, bot process.Command, args []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir = bot.Dir
	cmd.Env = append(cmd.Environ(), bot.Env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	return cmd
}
