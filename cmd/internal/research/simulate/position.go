package simulate

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/planetwars/planetwars/engine"
)

// positionVersion starts every encoded position. Users keep those in pickles, so a new
// version must go on reading the old.
const positionVersion = 1

// siteSize is the bytes of an encoded site: two float64 and a uint16.
const siteSize = 18

// A position is a state with the turn limit that completes it.
type position struct {
	*engine.State
	limit int
}

func (p position) turnsLeft() int { return p.limit - p.Turn }

// encode returns the position with the viewer as player 1. It holds the version, the number
// of planets, their sites, and then uvarints: the turn, the limit, each planet's owner and
// ships, and the fields of each fleet. Turns are those of any original game.
func (p position) encode(viewer engine.Player) []byte {
	side := func(owner engine.Player) int {
		if viewer == engine.Player2 {
			owner = owner.Opponent()
		}
		return int(owner)
	}
	data := make([]byte, 0, 16+(siteSize+3)*len(p.Planets)+7*len(p.Fleets))
	data = appendNumbers(data, positionVersion, len(p.Planets))
	for i := range p.Planets {
		site := p.Board.Site(i)
		data = little.AppendUint64(data, math.Float64bits(coordinate(site.X)))
		data = little.AppendUint64(data, math.Float64bits(coordinate(site.Y)))
		data = little.AppendUint16(data, uint16(site.Growth))
	}
	earlier := max(0, p.Origin.Turn-1)
	data = appendNumbers(data, earlier+p.Turn, earlier+p.limit)
	for _, planet := range p.Planets {
		data = appendNumbers(data, side(planet.Owner), planet.Ships)
	}
	for _, f := range p.Fleets {
		data = appendNumbers(data, side(f.Owner), f.Ships, f.Source, f.Destination, f.Trip, f.Remaining)
	}
	return data
}

func appendNumbers(data []byte, numbers ...int) []byte {
	for _, n := range numbers {
		data = binary.AppendUvarint(data, uint64(n))
	}
	return data
}

var errDamaged = errors.New("the state is damaged")

// decode reads what [position.encode] wrote, and refuses a position that the format cannot hold.
// The position is valid until the next call.
func (s *server) decode(data []byte) (position, error) {
	const maxShips = min(1<<40, math.MaxInt) // That is far more than a game can make.
	r := numberReader{data: data}
	if version := r.next(1, math.MaxInt); !r.failed && version != positionVersion {
		return position{}, fmt.Errorf("the state is of version %d, and needs a newer planetwars", version)
	}
	planets := r.next(1, engine.MaxPlanets)
	if r.failed || len(r.data) < siteSize*planets {
		return position{}, errDamaged
	}
	board, err := s.boards.get(r.data[:siteSize*planets])
	if err != nil {
		return position{}, fmt.Errorf("%w: %w", errDamaged, err)
	}
	r.data = r.data[siteSize*planets:]

	s.decoded = engine.State{Board: board, Planets: s.decoded.Planets[:0], Fleets: s.decoded.Fleets[:0]}
	p := position{State: &s.decoded}
	p.Turn = r.next(0, math.MaxInt32)
	p.limit = r.next(max(1, p.Turn), math.MaxInt32)
	for range planets {
		p.Planets = append(p.Planets, engine.Planet{Owner: engine.Player(r.next(0, 2)), Ships: r.next(0, maxShips)})
	}
	for len(r.data) > 0 && !r.failed {
		p.Fleets = append(p.Fleets, engine.Fleet{
			Owner: engine.Player(r.next(1, 2)), Ships: r.next(1, maxShips),
			Source: r.next(0, planets-1), Destination: r.next(0, planets-1),
			Trip: r.next(1, engine.MaxTurns), Remaining: r.next(1, engine.MaxTurns),
		})
	}
	if r.failed {
		return position{}, errDamaged
	}
	return p, s.format.checkBoard("the state", board)
}

// A numberReader reads uvarints, and remembers whether any was missing or out of range.
type numberReader struct {
	data   []byte
	failed bool
}

func (r *numberReader) next(least, most int) int {
	n, size := binary.Uvarint(r.data)
	if size <= 0 || n < uint64(least) || n > uint64(most) {
		r.failed = true
		return least
	}
	r.data = r.data[size:]
	return int(n)
}

// A boardCache spares the positions of a search from working out their distances again.
type boardCache struct {
	boards    map[string]*engine.Board // Its keys are encoded sites.
	distances int                      // All the boards together hold so many.
}

func (c *boardCache) get(encoded []byte) (*engine.Board, error) {
	const maxDistances = 1 << 22
	if board, found := c.boards[string(encoded)]; found {
		return board, nil
	}
	sites := make([]engine.Site, len(encoded)/siteSize)
	for i := range sites {
		site := encoded[siteSize*i:]
		sites[i] = engine.Site{
			X:      math.Float64frombits(little.Uint64(site)),
			Y:      math.Float64frombits(little.Uint64(site[8:])),
			Growth: int(little.Uint16(site[16:])),
		}
	}
	board, err := engine.NewBoard(sites)
	if err != nil {
		return nil, err
	}
	if c.boards == nil || c.distances > maxDistances {
		*c = boardCache{boards: map[string]*engine.Board{}}
	}
	c.boards[string(encoded)] = board
	c.distances += len(sites) * len(sites)
	return board, nil
}

// positions is a batch of them, as the parts of a reply.
type positions struct {
	summaries []byte
	encoded   [][]byte
}

func (b *positions) add(p position, viewer engine.Player) {
	outcome, over := p.Outcome(p.limit)
	isOver, winner := uint32(0), outcome.Winner
	if over {
		isOver = 1
	}
	if viewer == engine.Player2 {
		winner = winner.Opponent()
	}
	b.summaries = little.AppendUint32(b.summaries, uint32(p.turnsLeft()))
	b.summaries = little.AppendUint32(b.summaries, isOver)
	b.summaries = little.AppendUint32(b.summaries, uint32(winner))
	b.encoded = append(b.encoded, p.encode(viewer))
}

func (b *positions) parts() [][]byte { return append([][]byte{b.summaries}, b.encoded...) }
