package referee

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/planetwars/planetwars/tournament/process"
)

// An exchange lets a match's subprocesses think at the same time, and logs their
// traffic.
type exchange struct {
	log   io.Writer // It may be nil.
	seats []*processSeat
	calls []*process.Call
	entry []byte
}

func (e *exchange) add(s *processSeat) {
	e.seats = append(e.seats, s)
	e.calls = append(e.calls, &s.call)
}

// run makes the calls that the seats have prepared.
func (e *exchange) run(ctx context.Context) error {
	if len(e.calls) == 0 {
		return ctx.Err()
	}
	if err := e.logEach(appendInput); err != nil {
		return err
	}
	if err := process.Exchange(ctx, e.calls...); err != nil {
		return err
	}
	return e.logEach(appendOutput)
}

func (e *exchange) logEach(appendEntry func([]byte, *processSeat) []byte) error {
	if e.log == nil {
		return nil
	}
	for _, s := range e.seats {
		e.entry = appendEntry(e.entry[:0], s)
		if _, err := e.log.Write(e.entry); err != nil {
			return fmt.Errorf("writing the log: %w", err)
		}
	}
	return nil
}

func appendInput(entry []byte, s *processSeat) []byte {
	entry = append(entry, "engine > player"...)
	entry = append(entry, byte('0'+s.player), ':', ' ')
	entry = append(entry, s.call.Input...)
	return append(entry, '\n')
}

func appendOutput(entry []byte, s *processSeat) []byte {
	for line := range bytes.Lines(s.call.Output) {
		entry = append(entry, "player"...)
		entry = append(entry, byte('0'+s.player))
		entry = append(entry, " > engine: "...)
		entry = append(entry, bytes.TrimRight(line, "\r\n")...)
		entry = append(entry, '\n')
	}
	return entry
}
