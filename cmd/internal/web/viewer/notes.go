package viewer

import (
	"fmt"
	"strings"

	"github.com/planetwars/planetwars/tournament/replay"
)

// A notebook is one bot's notes, as the Notebook of pages/game/notes.js.
type notebook struct {
	Marks    []mark                  `json:"marks"`
	Numbers  map[string][][2]float64 `json:"numbers"`
	Problems map[int]string          `json:"problems"`
}

// A mark is a frame, a planet, an arrow's destination or else -1, and a label.
type mark [4]any

// notebooks returns nil for a game without notes.
func notebooks(turns []replay.Turn, planets int) (books []notebook) {
	for frame := range turns {
		for seat, lines := range turns[frame].Notes {
			if lines == "" {
				continue
			}
			for len(books) < 2 {
				books = append(books, notebook{Marks: []mark{}, Numbers: map[string][][2]float64{}, Problems: map[int]string{}})
			}
			books[seat].add(frame, lines, planets)
		}
	}
	return books
}

func (b *notebook) add(frame int, lines string, planets int) {
	notes, problems := replay.ParseNotes(lines, planets)
	for _, n := range notes {
		if n.Arrow != nil {
			b.Marks = append(b.Marks, mark{frame, n.Arrow[0], n.Arrow[1], n.Label})
		}
		if n.Planet != nil {
			b.Marks = append(b.Marks, mark{frame, *n.Planet, -1, n.Label})
		}
		for name, value := range n.Numbers {
			b.addNumber(frame, name, value)
		}
	}
	if len(problems) > 0 {
		b.Problems[frame] = listProblems(problems)
	}
}

// addNumber replaces any earlier value on the same frame.
func (b *notebook) addNumber(frame int, name string, value float64) {
	points := b.Numbers[name]
	if last := len(points) - 1; last >= 0 && points[last][0] == float64(frame) {
		points = points[:last]
	}
	b.Numbers[name] = append(points, [2]float64{float64(frame), value})
}

func listProblems(problems []error) string {
	const mostListed = 3
	var lines []string
	for _, problem := range problems[:min(len(problems), mostListed)] {
		lines = append(lines, fmt.Sprintf("%.200s", problem))
	}
	if more := len(problems) - mostListed; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(lines, "\n")
}
