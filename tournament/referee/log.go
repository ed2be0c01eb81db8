package referee

import (
	"bytes"
	"fmt"
	"io"
)

// logInputs writes what each subprocess is about to be sent.
func logInputs(log io.Writer, seats []*seat) error {
	return logEach(log, seats, func(entry []byte, s *seat) []byte {
		entry = append(entry, "engine > player"...)
		entry = append(entry, byte('0'+s.player), ':', ' ')
		return append(append(entry, s.call.Input...), '\n')
	})
}

// logOutputs writes each line that the subprocesses sent back, player 1's first.
func logOutputs(log io.Writer, seats []*seat) error {
	return logEach(log, seats, func(entry []byte, s *seat) []byte {
		for line := range bytes.Lines(s.call.Output) {
			entry = append(append(entry, "player"...), byte('0'+s.player))
			entry = append(append(entry, " > engine: "...), bytes.TrimRight(line, "\r\n")...)
			entry = append(entry, '\n')
		}
		return entry
	})
}

func logEach(log io.Writer, seats []*seat, appendEntry func([]byte, *seat) []byte) error {
	if log == nil {
		return nil
	}
	for _, s := range seats {
		if s.local != nil {
			continue
		}
		s.logEntry = appendEntry(s.logEntry[:0], s)
		if _, err := log.Write(s.logEntry); err != nil {
			return fmt.Errorf("writing the log: %w", err)
		}
	}
	return nil
}
