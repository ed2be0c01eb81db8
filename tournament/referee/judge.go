package referee

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/replay"
)

// judge rules on the seat's turn. Unless it returns a fault, it leaves legal,
// normalized orders in s.orders.
func (s *seat) judge(state *engine.State) *replay.Fault {
	var fault *replay.Fault
	err := s.err
	if s.local == nil {
		fault, err = s.readReply(), s.call.Err
	}
	if err != nil {
		// A bot that crashed is not also blamed for its traceback.
		fault = s.failure(state, err)
	}
	if fault == nil {
		fault = s.checkOrders(state)
	}
	if fault != nil {
		fault.Player, fault.Turn = s.player, state.Turn+1
		fault.Stderr, fault.Stdout = s.stderr.tail(), s.stray.tail()
		return fault
	}
	s.orders = engine.Normalize(s.orders)
	return nil
}

// readReply sorts a subprocess's lines into orders and stray text.
func (s *seat) readReply() (fault *replay.Fault) {
	s.orders, s.elapsed = s.orders[:0], s.call.Elapsed
	said := s.call.Stderr
	if s.reword != nil && len(said) > 0 {
		said = []byte(s.reword.Replace(string(said)))
	}
	s.stderr.write(said)
	for raw := range bytes.Lines(s.call.Output) {
		line := bytes.TrimSpace(raw)
		if len(line) == 0 || protocol.IsGo(line) {
			continue
		}
		order, err := protocol.ParseOrder(line)
		if err == nil {
			s.orders = append(s.orders, order)
			continue
		}
		stray := errors.Is(err, protocol.ErrNotOrder)
		if stray {
			s.stray.write(raw)
		}
		if stray && !s.rules.Strict {
			s.warnings++
		} else if fault == nil {
			fault = &replay.Fault{Kind: replay.BadOutput, Detail: fmt.Sprintf("line %.200q: %v", line, err)}
		}
	}
	return fault
}

func (s *seat) checkOrders(state *engine.State) *replay.Fault {
	illegal := func(o engine.Order, rule string) *replay.Fault {
		return &replay.Fault{Kind: replay.IllegalOrder, Detail: fmt.Sprintf("order %q: %s", o, rule)}
	}
	if err := state.CheckOrders(s.player, s.orders); err != nil {
		broken, _ := errors.AsType[*engine.OrderError](err)
		return illegal(broken.Order, broken.Rule)
	}
	for _, o := range s.orders {
		if s.rules.Strict && o.Source == o.Destination {
			return illegal(o, "the source and destination are the same planet")
		}
		if o.Idle() {
			s.warnings++
		}
	}
	return nil
}

// failure explains why no reply came.
func (s *seat) failure(state *engine.State, err error) *replay.Fault {
	kind, detail := replay.Crash, err.Error()
	switch {
	case errors.Is(err, process.ErrTimeout):
		kind, detail = replay.Timeout, fmt.Sprintf("no reply within %v%s", s.timeLimit(state), s.progress(err))
	case errors.Is(err, process.ErrTooLong):
		kind = replay.BadOutput
	case errors.Is(err, process.ErrTooLarge):
		kind, detail = replay.MemoryLimit, fmt.Sprintf("it used more than the limit of %g MiB", float64(s.rules.Memory)/(1<<20))
	}
	if panicked, ok := errors.AsType[*panicError](err); ok {
		s.stderr.write(panicked.stack)
	}
	return &replay.Fault{Kind: kind, Detail: detail}
}

// progress says how far a late subprocess got.
func (s *seat) progress(err error) string {
	output := s.call.Output
	switch {
	case s.local != nil:
		return ""
	case errors.Is(err, process.ErrUnread):
		return ": it does not read its input"
	case len(output) == 0:
		return ": it wrote nothing on stdout"
	case protocol.IsGo(output[bytes.LastIndexByte(output, '\n')+1:]):
		return `: its "go" has no newline`
	}
	return `: it wrote on stdout, but no "go" line`
}
