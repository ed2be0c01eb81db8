package store

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// decodeUsualGame reads a line that is exactly as the journal writes it, with no fault and no
// escaped character. It gives what encoding/json would in a sixth of the time, which is
// most of the time that it takes to open a folder. For any other line it reports false.
func decodeUsualGame(line []byte) (g *rundir.Game, ok bool) {
	c := cursor{rest: string(line)}
	g = &rundir.Game{}
	g.ID = c.text(`{"id":`)
	g.Map = c.text(`,"map":`)
	g.Bots = pair(&c, `,"bots":[`, c.text)
	g.Winner = engine.Player(c.unsigned(`,"winner":`, 2))
	g.Reason = engine.Reason(c.text(`,"reason":`))
	g.Turns = c.integer(`,"turns":`)
	g.Ships = pair(&c, `,"ships":[`, c.integer)
	c.skip(`,"faults":[]`)
	g.Faults = []replay.Fault{}
	g.Warnings = pair(&c, `,"warnings":[`, c.integer)
	g.Hash = c.text(`,"hash":`)
	g.Seed = c.unsigned(`,"seed":`, 64)
	g.Round = c.integer(`,"round":`)
	g.MapID = c.text(`,"map_id":`)
	g.BotIDs = pair(&c, `,"bot_ids":[`, c.text)
	g.ThinkTotal = pair(&c, `,"think_total_ms":[`, c.decimal)
	g.ThinkMax = pair(&c, `,"think_max_ms":[`, c.decimal)
	if key := `,"think_max_later_ms":[`; c.isAt(key) {
		g.ThinkMaxLater = pair(&c, key, c.decimal)
	}
	if key := `,"forgiven":[`; c.isAt(key) {
		g.Forgiven = pair(&c, key, c.integer)
	}
	c.skip("}\n")
	return g, !c.failed && c.rest == ""
}

// A cursor reads JSON values, each after a given text. Once anything is not as expected, it
// has failed and its values mean nothing.
type cursor struct {
	rest   string
	failed bool
}

func (c *cursor) require(holds bool) { c.failed = c.failed || !holds }

func (c *cursor) isAt(text string) bool { return strings.HasPrefix(c.rest, text) }

func (c *cursor) skip(text string) {
	var found bool
	c.rest, found = strings.CutPrefix(c.rest, text)
	c.require(found)
}

func (c *cursor) text(before string) string {
	c.skip(before)
	c.skip(`"`)
	text, rest, closed := strings.Cut(c.rest, `"`)
	c.rest = rest
	c.require(closed && needsNoEscape(text))
	return text
}

func needsNoEscape(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] == '\\' {
			return false
		}
	}
	return utf8.ValidString(text)
}

// digits reads one or more.
func (c *cursor) digits() string {
	length := 0
	for length < len(c.rest) && '0' <= c.rest[length] && c.rest[length] <= '9' {
		length++
	}
	digits := c.rest[:length]
	c.rest = c.rest[length:]
	c.require(length > 0)
	return digits
}

// wholePart is like digits, but allows no leading zero.
func (c *cursor) wholePart() string {
	digits := c.digits()
	c.require(len(digits) < 2 || digits[0] != '0')
	return digits
}

func (c *cursor) unsigned(before string, bits int) uint64 {
	c.skip(before)
	n, err := strconv.ParseUint(c.wholePart(), 10, bits)
	c.require(err == nil)
	return n
}

func (c *cursor) integer(before string) int { return int(c.unsigned(before, strconv.IntSize-1)) }

func (c *cursor) decimal(before string) float64 {
	c.skip(before)
	start := c.rest
	c.wholePart()
	if c.isAt(".") {
		c.skip(".")
		c.digits()
	}
	n, err := strconv.ParseFloat(start[:len(start)-len(c.rest)], 64)
	c.require(err == nil)
	return n
}

// pair reads the two items of an array, and its end.
func pair[T any](c *cursor, before string, read func(before string) T) [2]T {
	items := [2]T{read(before), read(",")}
	c.skip("]")
	return items
}
