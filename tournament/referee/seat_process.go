package referee

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/internal/reply"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A processSeat holds a bot that is a subprocess.
type processSeat struct {
	player  engine.Player
	rules   replay.Rules
	lease   Lease
	call    process.Call
	encoder protocol.Encoder
	reply   reply.Reply

	explained int // It is the turn whose notes are all wanted, or 0.
}

func newProcessSeat(lease Lease, player engine.Player, setup engine.Setup, rules replay.Rules) (*processSeat, error) {
	command := lease.Command
	// The command's own variables come last, and so win.
	command.Env = slices.Concat(protocol.Environ(setup), utf8Streams(), command.Env)
	start := lease.Start
	if start == nil {
		start = process.Start
	}
	bot, err := start(fitRuntimes(command, rules.Memory))
	if err != nil {
		return nil, err
	}
	bot.MemoryLimit, bot.Watch = rules.Memory, lease.Watch
	return &processSeat{player: player, rules: rules, lease: lease, call: process.Call{Bot: bot}}, nil
}

func (s *processSeat) stop() {
	if s.lease.Start == nil {
		s.call.Bot.Stop()
	}
}

// ask only prepares the call, which the exchange makes.
func (s *processSeat) ask(state *engine.State, limit time.Duration) {
	s.call.Input = s.encoder.AppendTurn(s.call.Input[:0], state, s.player)
	s.call.Limit = limit
	s.call.Bot.NoteLimit, s.call.Bot.AlwaysLinger = turnNotes, s.explained > 0
	if state.Turn+1 == s.explained {
		s.call.Bot.NoteLimit = explainedNotes
	}
	s.call.Delay = 0
	if state.Turn == 0 {
		s.call.Delay = s.rules.StartUp()
	}
}

func (s *processSeat) answer() answer {
	s.reply.Parse(s.call.Output, s.rules.Strict)
	a := answer{
		orders: s.reply.Orders, billed: s.call.Elapsed,
		stderr: s.reword(s.stderr()), stray: s.reword(s.reply.Stray), ignoredLines: s.reply.Ignored,
		notes: s.reword(s.call.Notes), droppedNotes: s.call.DroppedNotes,
		maybeLate: s.call.Err == nil && s.call.Doubtful,
	}
	switch {
	case s.call.Err != nil: // A bot that crashed is not also blamed for its traceback.
		a.fault = s.failure(s.call.Err)
	case s.reply.Err != nil:
		a.fault = &replay.Fault{Kind: replay.BadOutput, Detail: string(s.reword([]byte(s.reply.Err.Error())))}
	case s.lease.OnReply != nil:
		s.lease.OnReply(s.call.Bot.PID())
	}
	return a
}

func (s *processSeat) stderr() []byte {
	if s.rules.Memory > 0 {
		return withoutJavaNotice(s.call.Stderr)
	}
	return s.call.Stderr
}

func (s *processSeat) reword(said []byte) []byte {
	if s.lease.Reword == nil || len(said) == 0 {
		return said
	}
	return []byte(s.lease.Reword.Replace(string(said)))
}

// failure explains why no reply came.
func (s *processSeat) failure(err error) *replay.Fault {
	f := &replay.Fault{Kind: replay.Crash, Detail: err.Error(), Doubtful: s.call.Doubtful, Times: s.call.Times}
	switch {
	case errors.Is(err, process.ErrTimeout):
		f.Kind, f.Detail = replay.Timeout, s.progress(err)
	case errors.Is(err, process.ErrTooLong):
		f.Kind = replay.BadOutput
	case errors.Is(err, process.ErrTooLarge):
		f.Kind, f.Detail = replay.MemoryLimit, fmt.Sprintf("it used more than the limit of %g MiB", float64(s.rules.Memory)/(1<<20))
	}
	return f
}

// progress says how far a late subprocess got.
func (s *processSeat) progress(err error) string {
	output := s.call.Output
	switch {
	case errors.Is(err, process.ErrUnread):
		return "it does not read its input"
	case len(output) == 0:
		return "it wrote nothing on stdout"
	case protocol.IsGo(output[bytes.LastIndexByte(output, '\n')+1:]):
		return `its "go" has no newline`
	}
	return `it wrote on stdout, but no "go" line`
}
