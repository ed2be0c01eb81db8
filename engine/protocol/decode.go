package protocol

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/engine"
)

// A decoder reads the states that an engine sends a bot. After the first, it
// recognises each planet by the text of its coordinates, so it neither parses
// them again nor allocates.
type decoder struct {
	lines *bufio.Scanner
	line  int
	turn  int

	nextGame []string // They are the variables of the game that ended this one.

	board   *engine.Board
	sites   []engine.Site
	heads   [][]byte // Each site's is "P <x> <y> ".
	changed bool     // The sites differ from the board's.
}

func newDecoder(r io.Reader) *decoder {
	const bufferSize = 64 << 10
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, bufferSize), bufferSize)
	return &decoder{lines: lines}
}

// next reads one state into s. It returns io.EOF if the input or the game ends
// between states.
func (d *decoder) next(s *engine.State) error {
	s.Planets, s.Fleets = s.Planets[:0], s.Fleets[:0]
	for d.lines.Scan() {
		d.line++
		line := d.lines.Bytes()
		var err error
		switch {
		case d.addCanonical(s, line):
		case IsGo(line):
			if err = d.finish(s); err == nil {
				return nil
			}
		case len(s.Planets) == 0 && bytes.HasPrefix(line, []byte(newGame+" ")):
			d.nextGame = strings.Fields(string(line))[1:]
			return io.EOF
		default:
			err = d.add(s, splitLine(line))
		}
		if err != nil {
			return &SyntaxError{Line: d.line, Err: err}
		}
	}
	switch err := d.lines.Err(); {
	case err != nil:
		return fmt.Errorf("line %d: %w", d.line+1, err)
	case len(s.Planets) > 0:
		return fmt.Errorf(`the last state has no "go": %w`, io.ErrUnexpectedEOF)
	}
	return io.EOF
}

// addCanonical reports whether the line is a fleet or a known planet in
// canonical form, and if so adds it.
func (d *decoder) addCanonical(s *engine.State, line []byte) bool {
	var n [6]int
	if rest, ok := bytes.CutPrefix(line, []byte("F ")); ok && scanNumbers(rest, n[:]) {
		s.Fleets = append(s.Fleets, engine.Fleet{
			Owner: engine.Player(n[0]), Ships: n[1], Source: n[2], Destination: n[3], Trip: n[4], Remaining: n[5],
		})
		return true
	}
	i := len(s.Planets)
	if i >= len(d.heads) {
		return false
	}
	rest, ok := bytes.CutPrefix(line, d.heads[i])
	if !ok || !scanNumbers(rest, n[:3]) || n[0] > int(engine.Player2) || n[2] != d.sites[i].Growth {
		return false
	}
	s.Planets = append(s.Planets, engine.Planet{Owner: engine.Player(n[0]), Ships: n[1]})
	return true
}

func (d *decoder) add(s *engine.State, words []string) error {
	switch {
	case len(words) == 0:
		return nil
	case strings.EqualFold(words[0], "F"):
		f, err := parseFleet(words[1:])
		s.Fleets = append(s.Fleets, f)
		return err
	case !strings.EqualFold(words[0], "P"):
		return unknownLine(words[0])
	}
	site, planet, err := parsePlanet(words[1:])
	if err != nil {
		return err
	}
	i := len(s.Planets)
	if i == len(d.sites) || d.sites[i] != site {
		head := []byte(strings.Join(words[:3], " ") + " ")
		d.sites, d.heads, d.changed = append(d.sites[:i], site), append(d.heads[:i], head), true
	}
	s.Planets = append(s.Planets, planet)
	return nil
}

func (d *decoder) finish(s *engine.State) error {
	if n := len(s.Planets); d.board == nil || d.changed || n != d.board.Len() {
		board, err := engine.NewBoard(d.sites[:n])
		if err != nil {
			return err
		}
		d.board, d.sites, d.heads, d.changed = board, d.sites[:n], d.heads[:n], false
	}
	// Other engines turn idle orders into fleets that mean nothing.
	s.Fleets = slices.DeleteFunc(s.Fleets, func(f engine.Fleet) bool { return f.Ships == 0 || f.Trip == 0 })
	for _, f := range s.Fleets {
		if err := checkFleet(f, len(s.Planets)); err != nil {
			return err
		}
	}
	s.Board, s.Turn = d.board, d.turn
	d.turn++
	return nil
}
