package diagnose

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"sync"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/referee"
)

const (
	// promptPattern matches the prompts of debuggers.
	promptPattern = `\((?:Pdb\+*|gdb|lldb|dlv|byebug|rdbg)\)|ipdb>|debug>|DB<\d+>|main\[1\]`
	// debuggerPattern matches what a bot that wanted a debugger or a terminal leaves in a fault.
	debuggerPattern = `\((?:Pdb\+*|gdb|lldb|dlv)\) |see "planetwars debug"|BdbQuit|/dev/tty\b|(?i:is not a terminal)|` +
		`SIGTRAP|(?i:trace/b\w+ trap)|exit status 0x80000003|Initializing jdb|Debugger listening on`

	// longSilence is how long an idle bot without a clock is awaited before the user is told.
	longSilence = 2 * time.Second
)

// lastPrompt is compiled on first use, which an ordinary game never reaches.
var lastPrompt = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(` + promptPattern + `) $`) })

// Attend has a field's bots forfeit as soon as they wait for a person, who cannot answer them.
// Of one that has no clock and is merely silent it writes a notice, and waits on, since a
// debugger may be about to attach. Prompts are a guess, so no run's bots are attended.
func Attend(f *field.Field, notices io.Writer) {
	for i, bot := range f.Entrants {
		if bot.Program == nil {
			continue
		}
		notice := new(sync.Once)
		f.Entrants[i].Lease = func() (referee.Lease, error) {
			lease, err := bot.Acquire()
			lease.Watch = (&attendant{bot: bot, notices: notices, notice: notice}).watch
			return lease, err
		}
	}
}

// An attendant watches a bot through one game.
type attendant struct {
	bot     field.Entrant
	notices io.Writer
	notice  *sync.Once // The bot's games share it.

	wasAtPrompt bool // One look is not enough, as a reply may have been on its way.
}

// promptOf returns the prompt at which a bot is idle, or "".
func promptOf(w process.Wait) string {
	for _, said := range [...][]byte{w.Stdout, w.Stderr} {
		lastLine := said[bytes.LastIndexByte(said, '\n')+1:]
		if len(lastLine) == 0 {
			continue
		}
		if prompt := lastPrompt().FindSubmatch(lastLine); prompt != nil && !w.IsWorking() {
			return string(prompt[1])
		}
	}
	return ""
}

func (a *attendant) watch(w process.Wait) error {
	if w.WantsTerminal {
		return errors.New(`it stopped to use the terminal; see "planetwars debug"`)
	}
	prompt := promptOf(w)
	if prompt != "" && a.wasAtPrompt {
		return fmt.Errorf(`it waits at a debugger's prompt, %s; see "planetwars debug"`, prompt)
	}
	a.wasAtPrompt = prompt != ""
	if w.Limit == 0 && (w.IsStopped || w.Elapsed >= longSilence && !w.IsWorking()) {
		a.notice.Do(func() {
			fmt.Fprintf(a.notices, "note: %s has not answered, and has no clock. A debugger can attach to process %d.\n"+
				"      If it is waiting for you, press Ctrl-C, and run it on a replay or a map:\n        %s\n",
				text.Line(a.bot.Name), w.PID, debugCommand(a.bot, "game.json"))
		})
	}
	return nil
}

func debugCommand(bot field.Entrant, args ...string) string {
	return text.Line(text.Command(append([]string{"planetwars", "debug", bot.Arg}, args...)...))
}

// debuggerHint is for a bot that wanted a debugger or the terminal.
func (c Case) debuggerHint(said string) string {
	const cause = "In a game, a bot has no terminal and its stdin is taken. "
	switch {
	case !regexp.MustCompile(debuggerPattern).MatchString(said):
		return ""
	case c.Remote:
		return cause + "Take out any breakpoint."
	case c.File == "":
		return cause + "To debug it, record a game with\nplaygame's --replay game.json, and then:\n  " + debugCommand(c.Bot, "game.json")
	}
	return cause + "To debug it:\n  " + debugCommand(c.Bot, c.File, "--player", strconv.Itoa(int(c.Fault.Player)))
}
