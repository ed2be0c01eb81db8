package dataset

import (
	"io"
	"maps"
	"slices"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/zstd"

	"github.com/planetwars/planetwars/engine"
)

// A row is the Parquet file's schema. A new column comes last.
type row struct {
	Game      string          `parquet:"game,dict"`
	Turn      int32           `parquet:"turn"`
	Map       string          `parquet:"map,dict"`
	Bots      []string        `parquet:"bots,list" parquet-element:",dict"`
	Planets   []planet        `parquet:"planets,list"`
	Fleets    []fleet         `parquet:"fleets,list"`
	Orders    [][]order       `parquet:"orders,list" parquet-element:",list"`
	Winner    int32           `parquet:"winner"`
	Reason    string          `parquet:"reason,dict"`
	Turns     int32           `parquet:"turns"`
	TurnLimit int32           `parquet:"turn_limit"`
	Source    string          `parquet:"source,dict"`
	Think     []int64         `parquet:"think_us,list"`
	Numbers   [][]namedNumber `parquet:"numbers,list" parquet-element:",list"`
}

type namedNumber struct {
	Name  string  `parquet:"name,dict"`
	Value float64 `parquet:"value"`
}

type planet struct {
	Owner  int32   `parquet:"owner"`
	Ships  int64   `parquet:"ships"`
	Growth int32   `parquet:"growth"`
	X      float64 `parquet:"x"`
	Y      float64 `parquet:"y"`
}

type fleet struct {
	Owner       int32 `parquet:"owner"`
	Ships       int64 `parquet:"ships"`
	Source      int32 `parquet:"source"`
	Destination int32 `parquet:"destination"`
	Trip        int32 `parquet:"trip"`
	Remaining   int32 `parquet:"remaining"`
}

type order struct {
	Source      int32 `parquet:"source"`
	Destination int32 `parquet:"destination"`
	Ships       int64 `parquet:"ships"`
}

// itemsPerGroup bounds the planets and fleets of a row group, which is held in memory until
// it is whole. Rows would be no measure, as one may have a million fleets.
const itemsPerGroup = 4 << 20

type parquetWriter struct {
	file *parquet.GenericWriter[row]
	rows [1]row

	items, mostItems int // They are those in the present row group.
}

// NewParquet returns a writer of a Parquet file, compressed with Zstandard.
func NewParquet(w io.Writer) Writer { return newParquet(w, itemsPerGroup) }

func newParquet(w io.Writer, mostItems int) Writer {
	return &parquetWriter{file: parquet.NewGenericWriter[row](w, parquet.Compression(new(zstd.Codec))), mostItems: mostItems}
}

func (w *parquetWriter) Write(g *Game) error {
	r := &w.rows[0]
	r.Game, r.Map, r.Bots, r.Source = g.ID, g.Result.Map, g.Bots[:], g.Source
	r.Winner, r.Reason = int32(g.Result.Winner), string(g.Result.Reason)
	r.Turns, r.TurnLimit = int32(g.Result.Turns), int32(g.Rules.Turns)
	for s, orders := range g.rows() {
		r.setState(s)
		r.setOrders(orders)
		r.setThinking(g.Turns[s.Turn].Think, g.numbers(s.Turn+1))
		if _, err := w.file.Write(w.rows[:]); err != nil {
			return err
		}
		w.items += len(s.Planets) + len(s.Fleets)
		if w.items < w.mostItems {
			continue
		}
		w.items = 0
		if err := w.file.Flush(); err != nil {
			return err
		}
	}
	return nil
}

func (w *parquetWriter) Close() error { return w.file.Close() }

func (r *row) setState(s *engine.State) {
	r.Turn = int32(s.Turn + 1)
	r.Planets, r.Fleets = r.Planets[:0], r.Fleets[:0]
	for i, p := range s.Planets {
		site := s.Board.Site(i)
		r.Planets = append(r.Planets, planet{int32(p.Owner), int64(p.Ships), int32(site.Growth), site.X, site.Y})
	}
	for _, f := range s.Fleets {
		r.Fleets = append(r.Fleets, fleet{int32(f.Owner), int64(f.Ships), int32(f.Source), int32(f.Destination), int32(f.Trip), int32(f.Remaining)})
	}
}

func (r *row) setThinking(think [2]time.Duration, numbers [2]map[string]float64) {
	r.Think = append(r.Think[:0], think[0].Microseconds(), think[1].Microseconds())
	if r.Numbers == nil {
		r.Numbers = make([][]namedNumber, len(numbers))
	}
	for seat, named := range numbers {
		r.Numbers[seat] = r.Numbers[seat][:0]
		for _, name := range slices.Sorted(maps.Keys(named)) {
			r.Numbers[seat] = append(r.Numbers[seat], namedNumber{name, named[name]})
		}
	}
}

func (r *row) setOrders(orders [2][]engine.Order) {
	if r.Orders == nil {
		r.Orders = make([][]order, len(orders))
	}
	for seat, given := range orders {
		r.Orders[seat] = r.Orders[seat][:0]
		for _, o := range given {
			r.Orders[seat] = append(r.Orders[seat], order{int32(o.Source), int32(o.Destination), int64(o.Ships)})
		}
	}
}
