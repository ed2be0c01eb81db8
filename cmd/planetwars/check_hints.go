package main

import (
	"context"
	"regexp"
	"strings"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/replay"
)

const (
	printHint  = "Stdout is for orders only. Print anything else on stderr, which the replay keeps."
	stderrHint = `It writes orders or "go" on stderr. They belong on stdout.`
	goHint     = `End every reply, even one without orders, with the line "go".`
	flushHint  = `It does not flush its output, or reads to the end of its input. Answer each "go"
at once, and flush: print("go", flush=True), std::endl, fflush(stdout), System.out.flush().`
)

// faultHints pair patterns in a fault's text with their usual causes.
var faultHints = []struct{ pattern, hint string }{
	{`Missing parentheses in call to|name '(raw_input|xrange|unicode|long)' is not defined|'(iteritems|has_key)'|multiple exception types must be|(?m:^\s*except \w+, \w+:)`,
		"This is Python 2 source. Convert it with 2to3, or run it as \"python2 MyBot.py\"."},
	{`is not written as a whole number`, "Ships are whole numbers. Round down before printing: in Python 3, use // and not /."},
	{`ships left after earlier orders|has only \d+ ships`, "A planet can send only the ships that it has at the start of the turn, over all its orders."},
	{`belongs to the opponent|is neutral`, "Your bot is always player 1, whichever seat it has, and can send only from planets with owner 1."},
	{`there is no planet`, "Planets are numbered from 0, in the order of their lines."},
	{`must be three whole numbers|limit of 1 MiB`, printHint},
	{`exit status 0`, "A bot stays running for the whole game: read and answer turns until the input ends."},
	{`but no "go" line|has no newline`, goHint},
	{`ModuleNotFoundError|Cannot find (module|package)|ClassNotFoundException`, "It needs code that is not there. In the sandbox, a bot sees only its own folder."},
}

// hints returns the likely causes of a fault.
func hints(ctx context.Context, command process.Command, r *replay.Replay, f replay.Fault) (found []string) {
	said := f.Detail + "\n" + f.Stderr + "\n" + f.Stdout
	for _, h := range faultHints {
		if regexp.MustCompile(h.pattern).MatchString(said) {
			found = append(found, h.hint)
		}
	}
	if f.Kind != replay.Timeout {
		return found
	}
	switch {
	case looksLikeReply(f.Stderr):
		return []string{stderrHint}
	case f.Turn > 1:
		return append(found, `It answered earlier turns, so look for a slow loop, or a path that returns without "go".`)
	}
	switch reply := replyAtEndOfInput(ctx, command, r.Start); {
	case reply.answered && reply.elapsed < r.Rules.FirstTurnTime:
		return []string{flushHint}
	case reply.answered:
		return []string{"It is slow to start, or to play its first turn. --first-turn-time allows more."}
	case len(found) == 0:
		return []string{goHint + " Then flush the output."}
	}
	return found
}

func looksLikeReply(output string) bool {
	for line := range strings.Lines(output) {
		if _, err := protocol.ParseOrder([]byte(line)); err == nil || protocol.IsGo([]byte(line)) {
			return true
		}
	}
	return false
}

type probe struct {
	answered bool
	elapsed  time.Duration
}

// replyAtEndOfInput sends one turn and ends the input, which makes a bot that
// merely holds its reply back give it up.
func replyAtEndOfInput(ctx context.Context, command process.Command, s *engine.State) probe {
	const patience = 10 * time.Second
	bot, err := process.Start(command)
	if err != nil {
		return probe{}
	}
	defer bot.Stop()
	call := process.Call{Bot: bot, Input: new(protocol.Encoder).AppendTurn(nil, s, engine.Me), Limit: patience, Last: true}
	err = process.Exchange(ctx, &call)
	return probe{err == nil && call.Err == nil, call.Elapsed}
}
