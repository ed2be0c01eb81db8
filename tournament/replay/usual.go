package replay

import (
	"bytes"
	"encoding/json"
	"time"

	"github.com/planetwars/planetwars/engine"
)

// maxUsualSize is too small for a replay to be over the limits on orders and text.
const maxUsualSize = 1 << 20

// cutTurns takes the turns out of a replay that is laid out as [Replay.Write] does it, which is
// far quicker than decoding them. It leaves any other text whole.
func cutTurns(text []byte) (rest []byte, turns []Turn) {
	const opening, closing = `,"turns":[`, "\n]}\n"
	body, isClosed := bytes.CutSuffix(text, []byte(closing))
	header, lines, _ := bytes.Cut(body, []byte("\n"))
	count := bytes.Count(lines, []byte("\n")) + 1
	if !isClosed || !bytes.HasSuffix(header, []byte(opening)) || len(text) >= maxUsualSize || count > engine.MaxTurns {
		return text, nil
	}
	const bracketsPerTurn = 4 // Each order has one more.
	p := turnParser{orders: make([]engine.Order, 0, max(0, bytes.Count(lines, []byte("["))-bracketsPerTurn*count))}
	turns = make([]Turn, 0, count)
	for line := range bytes.SplitSeq(lines, []byte(",\n")) {
		turn, ok := p.parse(line)
		if !ok {
			return text, nil
		}
		turns = append(turns, turn)
	}
	return append(bytes.Clone(header), closing...), turns
}

// A turnParser reads what appendTurn writes.
type turnParser struct {
	text   []byte // It is what is left of the line.
	failed bool
	orders []engine.Order // The turns share its memory.
	lines  []byte
}

func (p *turnParser) parse(line []byte) (t Turn, ok bool) {
	p.text, p.failed = line, false
	t.Orders[0] = p.list(`{"orders":[[`)
	t.Orders[1] = p.list(`,[`)
	t.Think[0] = time.Duration(p.number(`],"think_us":[`)) * time.Microsecond
	t.Think[1] = time.Duration(p.number(`,`)) * time.Microsecond
	if p.skip(`],"notes":[`) {
		t.Notes = [2]string{p.notes(`[`), p.notes(`,[`)}
	}
	if !p.failed && string(p.text) == "]}" {
		return t, true
	}
	var stored fileTurn // It may have what a bot said.
	err := json.Unmarshal(line, &stored)
	return stored.turn(), err == nil
}

// list reads orders, after the text that opens their list.
func (p *turnParser) list(opening string) []engine.Order {
	p.expect(opening)
	first := len(p.orders)
	for before := "["; !p.failed && !p.skip("]"); before = ",[" {
		p.orders = append(p.orders, engine.Order{Source: p.number(before), Destination: p.number(","), Ships: p.number(",")})
		p.expect("]")
	}
	if len(p.orders) == first {
		return nil
	}
	return p.orders[first:len(p.orders):len(p.orders)]
}

// notes reads objects as lines, after the text that opens their list.
func (p *turnParser) notes(opening string) string {
	p.expect(opening)
	p.lines = p.lines[:0]
	for before := ""; !p.failed && !p.skip("]"); before = "," {
		p.expect(before)
		object := p.text[:objectLength(p.text)]
		p.failed = p.failed || !json.Valid(object)
		p.lines, p.text = append(append(p.lines, object...), '\n'), p.text[len(object):]
	}
	return string(p.lines)
}

// objectLength returns that of the JSON object at the start of text, if it is valid and has
// no needless spaces. It returns 0 if it finds otherwise.
func objectLength(text []byte) int {
	depth, inString := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case inString && c == '\\':
			i++
		case inString:
			inString = c != '"'
		case c == '{':
			depth++
		case depth == 0 || isSpace(c):
			return 0
		case c == '"':
			inString = true
		case c == '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// number reads up to nine digits, after the text that must come before them.
func (p *turnParser) number(before string) (n int) {
	p.expect(before)
	digits := 0
	for ; digits < min(9, len(p.text)) && p.text[digits]-'0' <= 9; digits++ {
		n = 10*n + int(p.text[digits]-'0')
	}
	p.failed = p.failed || digits == 0 || digits > 1 && p.text[0] == '0'
	p.text = p.text[digits:]
	return n
}

func (p *turnParser) expect(prefix string) {
	if !p.skip(prefix) {
		p.failed = true
	}
}

func (p *turnParser) skip(prefix string) bool {
	if len(p.text) < len(prefix) {
		return false
	}
	for i := range len(prefix) {
		if p.text[i] != prefix[i] {
			return false
		}
	}
	p.text = p.text[len(prefix):]
	return true
}
