package replay

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/engine/note"
)

// ParseNotes is like [note.ParseAll], and far quicker for the arrows that the starters write.
func ParseNotes(lines string, planets int) (notes []note.Note, problems []error) {
	for line := range bytes.Lines([]byte(lines)) {
		if ends, label, ok := usualArrow(line); ok && max(ends[0], ends[1]) < planets {
			notes = append(notes, note.Arrow(ends[0], ends[1], string(label)))
			continue
		}
		other, problem := note.ParseAll(string(line), planets)
		notes, problems = append(notes, other...), append(problems, problem...)
	}
	return notes, problems
}

// usualArrow reads a line that is an arrow without spaces, whose label is plain ASCII.
func usualArrow(line []byte) (ends [2]int, label []byte, ok bool) {
	p := turnParser{text: line}
	ends = [2]int{p.number(`{"arrow":[`), p.number(",")}
	p.expect(`],"label":"`)
	label, isClosed := bytes.CutSuffix(p.text, []byte("\"}\n"))
	isSpecial := func(c byte) bool { return c < ' ' || c > '~' || c == '"' || c == '\\' }
	return ends, label, !p.failed && isClosed && !slices.ContainsFunc(label, isSpecial)
}

// Numbers returns the named numbers in both players' notes on a turn, counted from 1. The last
// of a name counts. Neither map is nil.
func (r *Replay) Numbers(turn int) [2]map[string]float64 {
	numbers := [2]map[string]float64{{}, {}}
	for seat, lines := range r.Turns[turn-1].Notes {
		for line := range strings.Lines(lines) {
			if strings.Count(line, "{") < 2 { // Most notes are arrows, and need no parsing.
				continue
			}
			if n, err := note.Parse(line, r.Start.Board.Len()); err == nil {
				maps.Copy(numbers[seat], n.Numbers)
			}
		}
	}
	return numbers
}

// appendNotes appends the field of a turn that has any notes.
func appendNotes(buf []byte, notes [2]string) []byte {
	if notes == [2]string{} {
		return buf
	}
	buf = appendNoteList(append(buf, `,"notes":[`...), notes[0])
	return append(appendNoteList(append(buf, ','), notes[1]), ']')
}

// appendNoteList gives a line as the JSON object that it is, or else as a string. So it does one
// that may be nested too deeply for another program's reader.
func appendNoteList(buf []byte, lines string) []byte {
	const mostBrackets = 100
	list := bytes.NewBuffer(append(buf, '['))
	first := list.Len()
	for line := range bytes.Lines([]byte(lines)) {
		if list.Len() > first {
			list.WriteByte(',')
		}
		if _, _, ok := usualArrow(line); ok {
			list.Write(line[:len(line)-1])
			continue
		}
		isShallow := bytes.Count(line, []byte("["))+bytes.Count(line, []byte("{")) <= mostBrackets
		if line[0] != '{' || !isShallow || json.Compact(list, line) != nil {
			text, _ := json.Marshal(strings.TrimSuffix(string(line), "\n")) // A string always encodes.
			list.Write(text)
		}
	}
	return append(list.Bytes(), ']')
}

// noteLines undoes appendNoteList.
func noteLines(values []json.RawMessage) string {
	var lines bytes.Buffer
	for _, value := range values {
		var text string
		if value[0] == '"' && json.Unmarshal(value, &text) == nil {
			lines.WriteString(text)
		} else {
			_ = json.Compact(&lines, value) // The decoder has checked it.
		}
		lines.WriteByte('\n')
	}
	return lines.String()
}
