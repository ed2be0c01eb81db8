package referee

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/planetwars/planetwars/engine/note"
)

// The bounds on a bot's notes, in bytes.
const (
	turnNotes      = 8 << 10
	gameNotes      = 512 << 10
	explainedNotes = 64 << 20 // It is for the turn of a [Question] with Explain.
)

// explainMargin is added to the time margin of a bot that may be writing a tree.
const explainMargin = 30 * time.Second

// A notebook decides which of a bot's notes are recorded. It seldom parses one, since that
// would take longer than a quick bot's turn.
type notebook struct {
	explained int // It is the turn whose notes are all wanted, or 0.
	kept      int // So many bytes have been recorded.
}

// renew gives the next turn its full room, however much earlier ones have used.
func (n *notebook) renew() { n.kept = 0 }

// record returns what to keep of a turn's lines, which lack so many that were over the limit.
func (n *notebook) record(turn int, lines []byte, dropped int) string {
	inFull := turn == n.explained
	if len(lines) == 0 && dropped == 0 || n.kept > gameNotes {
		return ""
	}
	var kept strings.Builder
	kept.Grow(len(lines))
	hasLarge := false
	for line := range bytes.Lines(lines) {
		if !inFull && hasTableOrTree(line) {
			hasLarge = true
			continue
		}
		kept.Write(bytes.TrimSpace(line))
		kept.WriteByte('\n')
	}
	if hasLarge {
		kept.WriteString(note.Omission(`a table or a tree was dropped: only "ask --explain" takes those`))
	}
	if dropped > 0 {
		kept.WriteString(note.Omission(overLimit(dropped, inFull)))
	}
	text := strings.ToValidUTF8(kept.String(), "\ufffd")
	if n.kept += len(text); n.kept > gameNotes && !inFull {
		return note.Omission(fmt.Sprintf("all notes from here on were dropped, over the limit of %d KiB a game", gameNotes>>10))
	}
	return text
}

func overLimit(dropped int, inFull bool) string {
	notes, limit := "1 note was", fmt.Sprint(turnNotes>>10, " KiB")
	if dropped > 1 {
		notes = fmt.Sprint(dropped, " notes were")
	}
	if inFull {
		limit = fmt.Sprint(explainedNotes>>20, " MiB")
	}
	return fmt.Sprintf("%s dropped, over the limit of %s a turn", notes, limit)
}

func hasTableOrTree(line []byte) bool {
	if !bytes.Contains(line, []byte(`table"`)) && !bytes.Contains(line, []byte(`tree"`)) {
		return false
	}
	var fields struct{ Table, Tree *json.RawMessage }
	return json.Unmarshal(line, &fields) == nil && (fields.Table != nil || fields.Tree != nil)
}
