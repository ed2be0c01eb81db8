package simulate

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/planetwars/planetwars/engine"
)

var errDamaged = errors.New("the state is damaged")

// A decoder reads positions into memory that it reuses.
type decoder struct {
	format format
	state  engine.State
	boards boardCache
}

// decode reads what [position.encode] wrote, and refuses a position that the format cannot hold.
// The position is valid until the next call.
func (d *decoder) decode(data []byte) (position, error) {
	const maxShips = min(1<<40, math.MaxInt) // That is far more than a game can make.
	r := numberReader{data: data}
	if version := r.next(1, math.MaxInt); !r.failed && version != positionVersion {
		return position{}, fmt.Errorf("the state is of version %d, and needs a newer planetwars", version)
	}
	planets := r.next(1, engine.MaxPlanets)
	if r.failed || len(r.data) < siteSize*planets {
		return position{}, errDamaged
	}
	board, err := d.boards.get(r.data[:siteSize*planets])
	if err != nil {
		return position{}, fmt.Errorf("%w: %w", errDamaged, err)
	}
	r.data = r.data[siteSize*planets:]

	d.state = engine.State{Board: board, Planets: d.state.Planets[:0], Fleets: d.state.Fleets[:0]}
	p := position{State: &d.state}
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
	return p, d.format.checkPlanets("the state", planets)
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
