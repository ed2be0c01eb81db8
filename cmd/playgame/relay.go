package main

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
)

// longestRelayedLine bounds the memory for a bot that never ends its line.
const longestRelayedLine = 64 << 10

// A relay passes on a bot's stderr in whole lines, each after "Player N: ".
type relay struct {
	to      io.Writer
	player  engine.Player
	unended []byte // It is the start of a line.
}

func (r *relay) Write(chunk []byte) (int, error) {
	r.unended = append(r.unended, chunk...)
	whole := bytes.LastIndexByte(r.unended, '\n') + 1
	if len(r.unended)-whole > longestRelayedLine {
		whole = len(r.unended)
	}
	return len(chunk), r.send(whole)
}

// flush passes on a last line that has no newline.
func (r *relay) flush() error { return r.send(len(r.unended)) }

func (r *relay) send(size int) error {
	if size == 0 {
		return nil
	}
	var lines strings.Builder
	for line := range strings.Lines(string(r.unended[:size])) {
		safe := defuse(text.Block(strings.TrimRight(line, "\r\n")))
		fmt.Fprintf(&lines, "Player %d: %s\n", r.player, safe)
	}
	r.unended = append(r.unended[:0], r.unended[size:]...)
	_, err := io.WriteString(r.to, lines.String())
	return err
}
