// Package diagnose finds the likely causes of a forfeit.
package diagnose

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/replay"
)

// The hints that also go with check's warnings.
const (
	PrintHint   = "Stdout is for orders only. Print anything else on stderr, which the replay keeps."
	StderrHint  = `It writes orders or "go" on stderr. They belong on stdout.`
	ExtraGoHint = `It sends an extra "go". That is taken for its reply to the next turn, so its
orders arrive late. Send exactly one "go" for each state.`
)

const (
	python2Hint = `This is Python 2 source, and needs Python 2. With python2 installed, a first line of
"#!/usr/bin/env python2" selects it. Or convert the source with 2to3.`
	goHint    = `End every reply, even one without orders, with the line "go".`
	flushHint = `It does not flush its output, or reads to the end of its input. Answer each "go"
at once, and flush: print("go", flush=True), std::endl, fflush(stdout), System.out.flush().`
)

// faultHints pair patterns in a fault's text with their usual causes.
var faultHints = []struct{ pattern, hint string }{
	{`Missing parentheses in call to|name '(raw_input|xrange|unicode|long)' is not defined|attribute '(iteritems|has_key)'|multiple exception types must be|(?m:^\s*except \w+, \w+:)|TabError`,
		python2Hint},
	{`is not written as a whole number`, "Ships are whole numbers. Round down before printing: in Python 3, use // and not /."},
	{`ships left after earlier orders|has only \d+ ships`, "A planet can send only the ships that it has at the start of the turn, over all its orders."},
	{`belongs to the opponent|is neutral`, "Your bot is always player 1, whichever seat it has, and can send only from planets with owner 1."},
	{`there is no planet`, "Planets are numbered from 0, in the order of their lines."},
	{`must be three whole numbers|limit of 1 MiB`, PrintHint},
	{`exit status 0`, "A bot stays running for the whole game: read and answer turns until the input ends."},
	{`but no "go" line|has no newline`, goHint},
}

// A Case is a forfeit to explain.
type Case struct {
	Bot    field.Entrant
	Game   *replay.Replay
	Fault  replay.Fault
	File   string // It names the game for "planetwars debug", if anything does.
	Remote bool   // The reader has sent the bot from elsewhere, and can give no flags.

	// Patience is how long the bot may be run again for, to see what it does. If
	// it is 0, the hints rest on the fault's text alone.
	Patience time.Duration
}

// Hints returns the likely causes of the forfeit.
func (c Case) Hints(ctx context.Context) (found []string) {
	f := c.Fault
	if f.Kind == replay.IllegalOrder && SendsExtraGo(ctx, c.Bot, c.Game, f.Player, f.Turn-1, c.Patience) {
		return []string{ExtraGoHint}
	}
	said := f.Detail + "\n" + f.Stderr + "\n" + f.Stdout
	if hint := c.debuggerHint(said); hint != "" && f.Kind == replay.Timeout {
		return []string{hint}
	} else if hint != "" {
		found = append(found, hint)
	}
	for _, h := range faultHints {
		if regexp.MustCompile(h.pattern).MatchString(said) {
			found = append(found, h.hint)
		}
	}
	if c.Bot.Program != nil && strings.Contains(c.Bot.Program.String(), "run by python2") && f.Kind == replay.Crash {
		found = append(found, "This is Python 2 source, so it ran under Python 2. If it is meant for Python 3, a\nfirst line of \"#!/usr/bin/env python3\" says so.")
	}
	if hint := cmp.Or(c.ownFileHint(said), c.missingFileHint(said)); hint != "" {
		found = append(found, hint)
	}
	if f.Kind == replay.Timeout {
		return c.timeoutHints(ctx, found)
	}
	return found
}

func (c Case) timeoutHints(ctx context.Context, found []string) []string {
	switch {
	case LooksLikeReply(c.Fault.Stderr):
		return []string{StderrHint}
	case c.Fault.Turn > 1:
		return append(found, `It answered earlier turns, so look for a slow loop, or a path that returns without "go".`)
	}
	switch reply := replyAtEndOfInput(ctx, c); {
	case reply.answered && reply.elapsed < c.Game.Rules.TimeFor(int(c.Fault.Player)-1, 1):
		return []string{flushHint}
	case reply.answered && c.Remote:
		return []string{"It is slow to start, or to play its first turn."}
	case reply.answered:
		return []string{"It is slow to start, or to play its first turn. --first-turn-time allows more."}
	case len(found) == 0 && c.Remote:
		return []string{goHint + " Then flush the output."}
	case len(found) == 0:
		return []string{goHint + " Then flush the output.\nIf it is only slow to start, --first-turn-time allows more."}
	}
	return found
}

// missingFileHint explains a file or module that the bot did not find.
func (c Case) missingFileHint(said string) string {
	lacksCode := regexp.MustCompile(`ModuleNotFoundError|ImportError|Cannot find (module|package)|ClassNotFoundException|Can't locate|LoadError|module '.*' not found`).MatchString(said)
	lacksFile := regexp.MustCompile(`(?i)no such file|FileNotFound|ENOENT|cannot open|could not find file`).MatchString(said)
	switch {
	case !lacksCode && !lacksFile:
		return ""
	case c.Remote:
		return "It needs a file that is not there. It sees only what was uploaded: send an archive\nthat holds all that it uses."
	case c.wantsFileBesideIt(said):
		return "A bot that is named by its file runs in the current folder, and this one looks for a file\n" +
			"that lies beside it. Name its folder instead, and it runs there: " + text.Command(asTyped(filepath.Dir(c.Bot.Path)))
	}
	if p := c.Bot.Program; p != nil {
		if remedy := p.Remedy(said); remedy != "" {
			return remedy
		}
		if p.Sandboxed() {
			return "It needs a file that is not there. In the sandbox, a bot sees only its folder and what\nits planetwars.toml lists under include. A class can add files with --with."
		}
	}
	if lacksCode {
		return "It needs code that is not there: install the library, or put it in the bot's folder."
	}
	return ""
}

func (c Case) wantsFileBesideIt(said string) bool {
	if !isFile(c.Bot.Path) {
		return false
	}
	return slices.ContainsFunc(regexp.MustCompile(`[\pL\d_./-]+`).FindAllString(said, -1), func(word string) bool {
		beside := filepath.Join(filepath.Dir(c.Bot.Path), word)
		return filepath.IsLocal(word) && beside != c.Bot.Path && isFile(beside) && !isFile(word)
	})
}

// LooksLikeReply reports whether text has a line that is an order, or "go".
func LooksLikeReply(output string) bool {
	for line := range strings.Lines(output) {
		if _, err := protocol.ParseOrder([]byte(line)); err == nil || protocol.IsGo([]byte(line)) {
			return true
		}
	}
	return false
}

// Explain tells the whole forfeit: the fault, what played, its last words and the hints.
func (c Case) Explain(ctx context.Context) string {
	if c.Bot.Program == nil {
		return say.Fault(c.Bot.Name, c.Fault)
	}
	var b strings.Builder
	b.WriteString(say.FaultLine(c.Bot.Name, c.Fault))
	b.WriteString("  the bot is " + text.Line(c.Bot.Program.String()) + "\n")
	b.WriteString(say.LastWords(c.Fault))
	for _, hint := range c.Hints(ctx) {
		b.WriteString("  hint: " + strings.TrimLeft(text.Indent(hint, "        "), " "))
	}
	return b.String()
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// asTyped shortens a path that lies in the current folder.
func asTyped(path string) string {
	here, _ := os.Getwd() // Without it, the path stays whole.
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}
