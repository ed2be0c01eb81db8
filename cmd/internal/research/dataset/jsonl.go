package dataset

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"github.com/planetwars/planetwars/engine"
)

type jsonlWriter struct {
	out  *bufio.Writer
	line []byte
}

// NewJSONL returns a writer of one JSON object a line.
func NewJSONL(w io.Writer) Writer { return &jsonlWriter{out: bufio.NewWriterSize(w, 64<<10)} }

// Write encodes once what all of a game's rows share, and appends the rest by hand. Even a fast
// JSON library takes half as long again over so many small numbers.
func (w *jsonlWriter) Write(g *Game) error {
	start := fmt.Appendf(nil, `{"game":%s,"turn":`, quote(g.ID))
	names := fmt.Appendf(nil, `,"map":%s,"bots":[%s,%s]`, quote(g.Result.Map), quote(g.Bots[0]), quote(g.Bots[1]))
	end := fmt.Appendf(nil, `,"winner":%d,"reason":%s,"turns":%d,"turn_limit":%d,"source":%s}`+"\n",
		g.Result.Winner, quote(string(g.Result.Reason)), g.Result.Turns, g.Rules.Turns, quote(g.Source))
	sites := encodeSites(g.Start)

	for s, orders := range g.rows() {
		line := w.line[:0]
		line = append(line, start...)
		line = strconv.AppendInt(line, int64(s.Turn+1), 10)
		line = append(line, names...)
		line = appendPlanets(append(line, `,"planets":`...), s.Planets, sites)
		line = appendFleets(append(line, `,"fleets":`...), s.Fleets)
		line = appendOrders(append(line, `,"orders":[`...), orders[0])
		line = appendOrders(append(line, ','), orders[1])
		think, numbers := g.Turns[s.Turn].Think, g.numbers(s.Turn+1)
		line = strconv.AppendInt(append(line, `],"think_us":[`...), think[0].Microseconds(), 10)
		line = strconv.AppendInt(append(line, ','), think[1].Microseconds(), 10)
		line = appendNamed(append(line, `],"numbers":[`...), numbers[0])
		line = appendNamed(append(line, ','), numbers[1])
		w.line = append(append(line, ']'), end...)
		if _, err := w.out.Write(w.line); err != nil {
			return err
		}
	}
	return nil
}

func (w *jsonlWriter) Close() error { return w.out.Flush() }

func quote(text string) []byte {
	quoted, _ := json.Marshal(text) // A string always encodes.
	return quoted
}

// encodeSites returns the end of each planet's array, which no turn changes, and a comma.
func encodeSites(s *engine.State) []string {
	sites := make([]string, len(s.Planets))
	for i := range sites {
		site := s.Board.Site(i)
		x, y := strconv.FormatFloat(site.X, 'f', -1, 64), strconv.FormatFloat(site.Y, 'f', -1, 64)
		sites[i] = fmt.Sprintf("%d,%s,%s],", site.Growth, x, y)
	}
	return sites
}

func appendPlanets(line []byte, planets []engine.Planet, sites []string) []byte {
	line = append(line, '[')
	for i, p := range planets {
		line = append(line, '[', byte('0'+p.Owner), ',')
		line = appendNumber(line, p.Ships)
		line = append(line, sites[i]...)
	}
	return closeArray(line)
}

func appendFleets(line []byte, fleets []engine.Fleet) []byte {
	line = append(line, '[')
	for i := range fleets {
		f := &fleets[i]
		line = append(line, '[', byte('0'+f.Owner), ',')
		for _, n := range [...]int{f.Ships, f.Source, f.Destination, f.Trip, f.Remaining} {
			line = appendNumber(line, n)
		}
		line = append(closeArray(line), ',')
	}
	return closeArray(line)
}

func appendOrders(line []byte, orders []engine.Order) []byte {
	line = append(line, '[')
	for _, o := range orders {
		line = append(line, '[')
		for _, n := range [...]int{o.Source, o.Destination, o.Ships} {
			line = appendNumber(line, n)
		}
		line = append(closeArray(line), ',')
	}
	return closeArray(line)
}

func appendNamed(line []byte, numbers map[string]float64) []byte {
	if len(numbers) == 0 {
		return append(line, "{}"...)
	}
	object, _ := json.Marshal(numbers) // They came from JSON, and so are finite.
	return append(line, object...)
}

// closeArray takes away the comma after an array's last element.
func closeArray(line []byte) []byte {
	if last := len(line) - 1; line[last] == ',' {
		line = line[:last]
	}
	return append(line, ']')
}

// A numeral is a small number and a comma. It is copied whole and then cut to length, which
// leaves the processor no branch to guess.
type numeral struct {
	text   [4]byte
	length int32
}

var numerals = func() (table [1000]numeral) {
	for n := range table {
		table[n].length = int32(len(append(strconv.AppendInt(table[n].text[:0], int64(n), 10), ',')))
	}
	return table
}()

// appendNumber appends n and a comma.
func appendNumber(line []byte, n int) []byte {
	if uint(n) >= uint(len(numerals)) {
		return append(strconv.AppendInt(line, int64(n), 10), ',')
	}
	small := &numerals[n]
	return append(line, small.text[:]...)[:len(line)+int(small.length)]
}
