package cmd

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A console is a command that has a terminal of its own.
type console struct {
	*testing.T
	keyboard *os.File
	unread   string
}

func startInTerminal(t *testing.T, cmd *exec.Cmd) *console {
	t.Helper()
	keyboard, terminal := openTerminal(t)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = terminal, terminal, terminal
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	cmd.Env = append(cmd.Env, "TERM=dumb", "GOCACHE="+goCache(t), "TMPDIR="+t.TempDir())
	start(t, cmd)
	terminal.Close()
	giveUp := time.AfterFunc(3*time.Minute, func() { _ = cmd.Process.Kill() }) // That hangs up the terminal.
	t.Cleanup(func() { giveUp.Stop() })
	return &console{T: t, keyboard: keyboard}
}

// await reads on until just after some text.
func (c *console) await(text string) {
	c.Helper()
	for chunk := make([]byte, 4096); !strings.Contains(c.unread, text); {
		n, err := c.keyboard.Read(chunk)
		if err != nil {
			c.Fatalf("%v while waiting for %q, after:\n%s", err, text, c.unread)
		}
		c.unread += string(chunk[:n])
	}
	_, c.unread, _ = strings.Cut(c.unread, text)
}

// debuggers has, by language, a debugger and a talk with it: what it says, and what is typed then.
// Each asks for the enemy's ships at home on turn 5, inside the strategy.
var debuggers = map[string]struct {
	program string
	talk    []string
}{
	"python":     {"python3", []string{"(Pdb)", "tbreak choose_orders", "(Pdb)", "continue", "choose_orders()", "p state.planets[1].ships", "SHIPS", "continue"}},
	"javascript": {"node", []string{"break in protocol.js", "step", "break in protocol.js", "step", "break in main.js", "exec state.planets[1].ships", "SHIPS", ".exit"}},
	"java":       {"jdb", []string{"main[1]", "step", "main[1]", "step", "Main.chooseOrders()", "print state.planets.get(1).ships", "SHIPS", "exit"}},
	"go":         {"dlv", []string{"(dlv)", "print state.Planets[1].Ships", "SHIPS", "quit"}},
	"cpp":        {"gdb", []string{"(gdb)", "print state.planets[1].ships", "SHIPS", "\x03", "Quit", "quit", "(y or n)", "y"}},
	"rust":       {"gdb", []string{"(gdb)", "print state.planets", "SHIPS", "quit", "(y or n)", "y"}},
}

func TestStartersStopOnATurnInTheirDebuggers(t *testing.T) {
	needToolchains(t)
	forEachStarter(t, func(t *testing.T, language starterLanguage, dir string) {
		debugger := debuggers[language.name]
		_, err := exec.LookPath(debugger.program)
		if err != nil && debugger.program == "dlv" { // Debian's is too old for this Go.
			t.Skip(err)
		}
		need(t, debugger.program, err)
		writeFiles(t, dir, map[string]string{"map.txt": "P 0 0 2 5 0\nP 30 0 1 7000 100\n"})
		output(t, command(t, dir, "playgame", "map.txt", "bully", "rage", "--turns", "6", "--replay", "game.json"))
		sent := output(t, command(t, dir, "planetwars", "replay", "input", "game.json", "--player", "2", "--turn", "5"))
		ships := strings.Fields(strings.Split(sent, "\n")[1])[4]

		debug := command(t, dir, "planetwars", "debug", dir, "game.json", "--player", "2", "--turn", "5")
		c := startInTerminal(t, debug)
		for i := 0; i < len(debugger.talk); i += 2 {
			c.await(strings.ReplaceAll(debugger.talk[i], "SHIPS", ships))
			fmt.Fprintln(c.keyboard, debugger.talk[i+1])
		}
		if err := debug.Wait(); err != nil {
			t.Error(err)
		}
	})
}

func TestABotThatUsesTheTerminalIsToldHowToDebug(t *testing.T) {
	t.Parallel()
	for _, use := range []string{"read x </dev/tty", "stty -echo </dev/tty"} {
		game := command(t, t.TempDir(), "playgame", "map1", "sh -c '"+use+"'", "bully", "--turn-time", "0", "--first-turn-time", "0")
		c := startInTerminal(t, game)
		c.await("it stopped to use the terminal")
		c.await("planetwars debug ")
		if err := game.Wait(); err != nil {
			t.Error(err)
		}
	}
}

func TestABotWithNoClockMayWaitForADebuggerToAttach(t *testing.T) {
	t.Parallel()
	bot := "sh -c 'echo $$ >pid; kill -STOP $$; while read l; do [ \"$l\" = go ] && echo go; done'"
	dir := t.TempDir()
	game := command(t, dir, "playgame", "map1", bot, "bully", "--turns", "2", "--turn-time", "0", "--first-turn-time", "0")
	c := startInTerminal(t, game)
	c.await("A debugger can attach to process ")
	pid := strings.TrimSpace(readText(t, dir+"/pid"))
	c.await(pid + ".")
	c.await("planetwars debug ")
	output(t, exec.CommandContext(t.Context(), "sh", "-c", "kill -CONT "+pid))
	c.await("after 2 turns")
	if err := game.Wait(); err != nil {
		t.Error(err)
	}
}
