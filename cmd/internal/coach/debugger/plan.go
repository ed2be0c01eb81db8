package debugger

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/coach/starter"
)

// A plan says how to debug a bot. Its commands run in the bot's folder.
type plan struct {
	build, run []string
	env        []string
	script     string // It has the debugger's first commands.
	stop       string // It says where the bot stops on the chosen turn.
}

// scriptName is the script's name in the scratch folder. Only jdb minds it.
const scriptName = ".jdbrc"

const (
	inStrategy     = "in its strategy"
	beforeStrategy = `just before its strategy, which "step" leads into`
)

// A planner makes the plan for one session.
type planner struct {
	dir     string   // It is the bot's folder, or its file.
	usual   []string // They start the bot for a game.
	scratch string   // It takes the script, and what is built.
	stops   bool     // A turn has been chosen.
}

// plan returns a debugger's for the folder of a starter. Any other bot runs as usual.
func (p planner) plan() (plan, error) {
	switch starter.LanguageOf(p.dir) {
	case "cpp":
		return p.cpp()
	case "go":
		return p.delve()
	case "java":
		return p.jdb(), nil
	case "javascript":
		run := slices.Insert(p.usual, 1, "inspect")
		return plan{run: run, env: []string{"NODE_INSPECT_RESUME_ON_START=1"}, stop: beforeStrategy}, nil
	case "python":
		return plan{run: p.usual, stop: beforeStrategy}, nil
	case "rust":
		return p.rust()
	}
	return plan{run: p.usual, stop: "if it acts on " + turnVariable}, nil
}

func (p planner) script() string     { return filepath.Join(p.scratch, scriptName) }
func (p planner) executable() string { return filepath.Join(p.scratch, "bot.exe") }

// ifStops returns one script if a turn has been chosen, or else another.
func (p planner) ifStops(script, otherwise string) string {
	if p.stops {
		return script
	}
	return otherwise
}

func (p planner) delve() (plan, error) {
	if !isInstalled("dlv") {
		return plan{}, errors.New("debugging Go needs dlv on your PATH. To install it:\n  go install github.com/go-delve/delve/cmd/dlv@latest")
	}
	return plan{
		run:    []string{"dlv", "debug", "--allow-non-terminal-interactive", "--output", p.executable(), "--init", p.script()},
		script: p.ifStops("break main.stopForDebugger\ncontinue\nbreak main.chooseOrders\ncontinue\n", "continue\n"),
		stop:   inStrategy,
	}, nil
}

func (p planner) jdb() plan {
	return plan{
		build:  []string{"javac", "-g", "-encoding", "UTF-8", "-d", p.scratch, "-sourcepath", "src", "src/bot/Main.java"},
		run:    []string{"jdb", "-J-Duser.home=" + p.scratch, "-sourcepath", "src", "-classpath", p.scratch, "bot.Main"},
		script: p.ifStops("stop in bot.Protocol.stopForDebugger\nrun\n", "run\n"),
		stop:   beforeStrategy,
	}
}

func (p planner) cpp() (plan, error) {
	native, err := p.native("stop_for_debugger", "choose_orders")
	sources, _ := fs.Glob(os.DirFS(p.dir), "*.cpp") // The pattern is sound.
	native.build = append([]string{"c++", "-std=gnu++2b", "-g", "-pthread", "-o", p.executable()}, sources...)
	native.run = append(native.run, p.executable())
	return native, err
}

// rust has Cargo start the debugger, as only Cargo knows where the executable is.
func (p planner) rust() (plan, error) {
	native, err := p.native("bot::protocol::stop_for_debugger", "bot::choose_orders")
	if err != nil {
		return plan{}, err
	}
	if withPrinters := "rust-" + native.run[0]; isInstalled(withPrinters) {
		native.run[0] = withPrinters
	}
	for i, word := range native.run {
		native.run[i] = strconv.Quote(word)
	}
	native.run = []string{"cargo", "run", "--quiet", "--config", fmt.Sprintf("target.'cfg(all())'.runner=[%s]", strings.Join(native.run, ","))}
	return native, nil
}

// native returns a plan that stops in two functions, and whose command lacks the executable.
func (p planner) native(marker, strategy string) (plan, error) {
	script := p.ifStops(fmt.Sprintf("b %s\nrun\nb %s\ncontinue\n", marker, strategy), "run\n")
	switch {
	case isInstalled("gdb"):
		return plan{run: []string{"gdb", "--quiet", "--command", p.script()}, script: script, stop: inStrategy}, nil
	case isInstalled("lldb"):
		return plan{run: []string{"lldb", "--source", p.script()}, script: script, stop: inStrategy}, nil
	}
	return plan{}, errors.New("debugging it needs gdb or lldb on your PATH")
}

func isInstalled(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}
