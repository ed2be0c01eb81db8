package simulate

import (
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/research/feature"
	"github.com/planetwars/planetwars/engine"
)

// observations is a batch of what players see, as the parts of a reply. With N rows and P
// planets, the first two are:
//
//	mask       int8 [N][P]
//	distances  uint16 [M][P][P], for each of M boards that are new
//
// Sending a board with every turn would take longer than the turn. The other parts are those
// of [rawView] or [featureView].
type observations struct {
	format
	mask, distances []byte
	view            view
}

// A view is one kind of observation.
type view interface {
	// begin makes empty rows for so many players. It keeps its memory.
	begin(rows, workers int)
	// set fills a row for each viewer of a position. Different workers may call it at once.
	set(worker int, p position, viewers []engine.Player, rows []int)
	parts() [][]byte
}

func newObservations(f format) *observations {
	if f.Features {
		return &observations{format: f, view: &featureView{maxPlanets: f.MaxPlanets}}
	}
	return &observations{format: f, view: &rawView{format: f}}
}

func (o *observations) begin(rows, boards, workers int) {
	o.mask, o.distances = zeros(o.mask, rows*o.MaxPlanets), zeros(o.distances, 2*boards*o.MaxPlanets*o.MaxPlanets)
	o.view.begin(rows, workers)
}

// set takes a position that fits the format.
func (o *observations) set(worker int, p position, viewers []engine.Player, rows []int) {
	for _, row := range rows {
		mask := o.mask[row*o.MaxPlanets:][:len(p.Planets)]
		for i := range mask {
			mask[i] = 1
		}
	}
	o.view.set(worker, p, viewers, rows)
}

// setDistances fills in those of the batch's ith board.
func (o *observations) setDistances(i int, board *engine.Board) {
	for from := range board.Len() {
		row := o.distances[2*o.MaxPlanets*(i*o.MaxPlanets+from):]
		for to := range board.Len() {
			distance := uint16(board.Distance(from, to))
			if o.Features {
				distance = feature.Distance(int(distance))
			}
			little.PutUint16(row[2*to:], distance)
		}
	}
}

func (o *observations) parts() [][]byte {
	return append([][]byte{o.mask, o.distances}, o.view.parts()...)
}

// extend adds n zero bytes to a buffer, and returns them.
func extend(buffer *[]byte, n int) []byte {
	size := len(*buffer)
	*buffer = slices.Grow(*buffer, n)[:size+n]
	added := (*buffer)[size:]
	clear(added)
	return added
}

// zeros returns n zero bytes, in the memory of a buffer if that is large enough.
func zeros(buffer []byte, n int) []byte {
	buffer = buffer[:0]
	return extend(&buffer, n)
}
