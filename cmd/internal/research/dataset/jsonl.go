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

// encodeSites returns the end of each planet's array, which no turn changes.
func encodeSites(s *engine.State) []string {
	sites := make([]string, len(s.Planets))
	for i := range sites {
		site := s.Board.Site(i)
		x, y := strconv.FormatFloat(site.X, 'f', -1, 64), strconv.FormatFloat(site.Y, 'f', -1, 64)
		sites[i] = fmt.Sprintf(",%d,%s,%s]", site.Growth, x, y)
	}
	return sites
}

func appendPlanets(line []byte, planets []engine.Planet, sites []string) []byte {
	line = append(line, '[')
	for i, p := range planets {
		line = beginArray(line, i, int(p.Owner), p.Ships)
		line = append(line, sites[i]...)
	}
	return append(line, ']')
}

func appendFleets(line []byte, fleets []engine.Fleet) []byte {
	line = append(line, '[')
	for i, f := range fleets {
		line = beginArray(line, i, int(f.Owner), f.Ships, f.Source, f.Destination, f.Trip, f.Remaining)
		line = append(line, ']')
	}
	return append(line, ']')
}

func appendOrders(line []byte, orders []engine.Order) []byte {
	line = append(line, '[')
	for i, o := range orders {
		line = beginArray(line, i, o.Source, o.Destination, o.Ships)
		line = append(line, ']')
	}
	return append(line, ']')
}

// beginArray appends an array of numbers without its closing bracket. A comma comes first,
// unless the array is at index 0 of its list.
func beginArray(line []byte, index int, numbers ...int) []byte {
	if index > 0 {
		line = append(line, ',')
	}
	separator := byte('[')
	for _, n := range numbers {
		line = strconv.AppendInt(append(line, separator), int64(n), 10)
		separator = ','
	}
	return line
}
