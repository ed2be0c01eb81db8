package process

import (
	"bytes"

	"github.com/planetwars/planetwars/engine/note"
)

const keptStderr = 8 << 10

// A stderrBuffer splits a turn of a bot's stderr into notes and other text, in bounded memory.
type stderrBuffer struct {
	text    []byte // It has the last keptStderr bytes or more.
	notes   []byte // These lines lack their prefixes.
	dropped int    // So many notes did not fit.

	line      lineKind
	matched   int // An undecided line is so many bytes of the prefix.
	noteStart int // The last note begins here.
}

// A lineKind says where the rest of a line goes.
type lineKind int

const (
	undecidedLine lineKind = iota
	textLine
	noteLine
	droppedLine
)

func (s *stderrBuffer) reset() { *s = stderrBuffer{text: s.text[:0], notes: s.notes[:0]} }

// add takes the next bytes, and drops each note that would take the notes past limit.
func (s *stderrBuffer) add(chunk []byte, limit int) {
	for part := range bytes.Lines(chunk) {
		ends := part[len(part)-1] == '\n'
		if s.line == undecidedLine {
			part = s.decide(part)
		}
		switch {
		case s.line == textLine:
			s.text = append(s.text, part...)
		case s.line == noteLine && len(s.notes)+len(part) > limit:
			s.line, s.notes = droppedLine, s.notes[:s.noteStart]
			s.dropped++
		case s.line == noteLine:
			s.notes = append(s.notes, part...)
		}
		if ends {
			s.line = undecidedLine
		}
	}
	if len(s.text) > 2*keptStderr {
		s.text = append(s.text[:0], s.tail()...)
	}
}

// decide matches the start of a line against the prefix, and returns what is left to keep.
func (s *stderrBuffer) decide(part []byte) []byte {
	wanted := note.Prefix[s.matched:]
	switch length := min(len(part), len(wanted)); {
	case string(part[:length]) != wanted[:length]:
		s.line = textLine
		s.giveUpMatch()
		return part
	case length < len(wanted):
		s.matched += length
		return nil
	}
	s.line, s.matched, s.noteStart = noteLine, 0, len(s.notes)
	return part[len(wanted):]
}

// giveUpMatch keeps as text what might have been the start of a prefix.
func (s *stderrBuffer) giveUpMatch() {
	s.text, s.matched = append(s.text, note.Prefix[:s.matched]...), 0
}

// endTurn ends any unfinished line, so that a note without its newline swallows no later turn.
func (s *stderrBuffer) endTurn() {
	s.giveUpMatch()
	if s.line == noteLine {
		s.notes = append(s.notes, '\n')
	}
	s.line = undecidedLine
}

func (s *stderrBuffer) tail() []byte { return s.text[max(0, len(s.text)-keptStderr):] }

func (b *Bot) addStderr(chunk []byte) {
	if b.Stderr != nil {
		_, _ = b.Stderr.Write(chunk) // A log that fails must not change the game.
	}
	b.stderrBytes += len(chunk)
	b.stderr.add(chunk, b.NoteLimit)
}
