package referee

import (
	"bytes"
	"strings"
)

// The bounds on what is kept of each of a bot's streams, in bytes.
const (
	tailSize      = 2 << 10   // A fault keeps so much.
	turnSize      = 4 << 10   // A turn keeps so much.
	gameSize      = 128 << 10 // Once a game has kept so much, turns get shortTurnSize.
	shortTurnSize = 256
	hardGameSize  = 512 << 10 // Once it has kept so much, turns get nothing.
)

// A transcript keeps the end of one of a bot's streams.
type transcript struct {
	recent  []byte // It is the end of the stream, at least turnSize+1 bytes if it has them.
	pending int    // So many bytes were written in this turn.
	kept    int    // endTurn has returned so many bytes.
}

func (t *transcript) write(text []byte) {
	t.pending += len(text)
	t.recent = append(t.recent, text[max(0, len(text)-2*turnSize):]...)
	if extra := len(t.recent) - 2*turnSize; extra > 2*turnSize {
		t.recent = append(t.recent[:0], t.recent[extra:]...)
	}
}

// endTurn returns what to record of the turn's text.
func (t *transcript) endTurn() string {
	if t.pending == 0 {
		return ""
	}
	text, limit := t.recent[max(0, len(t.recent)-t.pending):], turnSize
	t.pending = 0
	switch {
	case t.kept >= hardGameSize:
		return ""
	case t.kept >= gameSize:
		limit = shortTurnSize
	}
	kept := lastLines(text, limit)
	t.kept += len(kept)
	return kept
}

// renew gives the next turn its full room, however much earlier ones have used.
func (t *transcript) renew() { t.kept = 0 }

// tail returns the end of the stream, whichever turns wrote it.
func (t *transcript) tail() string { return lastLines(t.recent, tailSize) }

// lastLines returns at most limit bytes from the end of text as valid UTF-8.
// It marks a cut, and cuts between lines where it can.
func lastLines(text []byte, limit int) string {
	mark := ""
	if len(text) > limit {
		mark, text = "…", text[len(text)-limit:]
		if i := bytes.IndexByte(text, '\n'); i >= 0 && i < limit/2 {
			text = text[i:]
		}
	}
	return mark + strings.ToValidUTF8(string(text), "\ufffd")
}
