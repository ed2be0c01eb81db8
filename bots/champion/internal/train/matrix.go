package main

// A tile of a product is worked out at once. Every matrix is a whole number of tiles.
const (
	tileRows    = 4
	tileColumns = 16
)

// A matrix is stored by rows.
type matrix struct {
	rows, columns int
	values        []float32
}

// reset makes the matrix all zeros, with enough rows added to fill its last tiles.
func (m *matrix) reset(rows, columns int) {
	m.rows, m.columns = (rows+tileRows-1)/tileRows*tileRows, columns
	m.values = append(m.values[:0], make([]float32, m.rows*columns)...)
}

func (m *matrix) row(i int) []float32 { return m.values[i*m.columns:][:m.columns] }

// transpose makes m the transpose of another.
func (m *matrix) transpose(other *matrix) {
	m.reset(other.columns, other.rows)
	for i := range other.rows {
		for j, x := range other.row(i) {
			m.values[j*m.columns+i] = x
		}
	}
}

// addProduct adds a times b.
func (m *matrix) addProduct(a, b *matrix) { m.addStrided(a.values, a.columns, 1, b) }

// addTransposedProduct adds the transpose of a, times b.
func (m *matrix) addTransposedProduct(a, b *matrix) { m.addStrided(a.values, 1, a.columns, b) }

func (m *matrix) addStrided(a []float32, down, across int, b *matrix) {
	for i := 0; i < m.rows; i += tileRows {
		for j := 0; j < m.columns; j += tileColumns {
			addTile(m.values[i*m.columns+j:], a[i*down:], b.values[j:], b.rows, down, across, m.columns)
		}
	}
}

// addTilePortably adds a tile of a product to c. A step down a's rows, or across its
// columns, passes so many values. The rows of b and c have the given width.
func addTilePortably(c, a, b []float32, terms, down, across, width int) {
	for i := range tileRows {
		sums := (*[tileColumns]float32)(c[i*width:])
		for k := range terms {
			x := a[i*down+k*across]
			for j, y := range (*[tileColumns]float32)(b[k*width:]) {
				sums[j] += float32(x * y) // The conversion forbids a fused multiply-add.
			}
		}
	}
}
