package protocol

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/engine"
)

// splitLine returns the words of a state's line, without any comment.
func splitLine(line []byte) []string {
	line, _, _ = bytes.Cut(line, []byte("#"))
	return strings.Fields(string(line))
}

// IsGo reports whether a line is the "go" that ends a state or a reply, in any
// letter case and with any space around it.
func IsGo(line []byte) bool {
	line = bytes.TrimSpace(line)
	return len(line) == 2 && line[0]|0x20 == 'g' && line[1]|0x20 == 'o'
}

// parsePlanet reads the words after "P".
func parsePlanet(words []string) (engine.Site, engine.Planet, error) {
	r := newFieldReader("planet", words, "x", "y", "owner", "ships", "growth")
	x, y := r.coordinate(), r.coordinate()
	planet := engine.Planet{Owner: engine.Player(r.integer()), Ships: r.integer()}
	site := engine.Site{X: x, Y: y, Growth: r.integer()}
	if r.err != nil {
		return site, planet, r.err
	}
	return site, planet, firstError(site.Check(), checkPlanet(planet))
}

func checkPlanet(p engine.Planet) error {
	switch {
	case p.Owner < engine.Neutral || p.Owner > engine.Player2:
		return fmt.Errorf("owner %d is not 0 (neutral), 1 or 2", p.Owner)
	case p.Ships < 0:
		return fmt.Errorf("ships %d is negative", p.Ships)
	}
	return nil
}

// parseFleet reads the words after "F".
func parseFleet(words []string) (engine.Fleet, error) {
	r := newFieldReader("fleet", words, "owner", "ships", "source", "destination", "trip length", "turns remaining")
	f := engine.Fleet{
		Owner: engine.Player(r.integer()), Ships: r.integer(),
		Source: r.integer(), Destination: r.integer(),
		Trip: r.integer(), Remaining: r.integer(),
	}
	return f, r.err
}

// checkFleet applies the rules without which a fleet cannot be simulated.
func checkFleet(f engine.Fleet, planets int) error {
	switch {
	case f.Owner != engine.Player1 && f.Owner != engine.Player2:
		return fmt.Errorf("a fleet's owner must be 1 or 2, not %d", f.Owner)
	case f.Ships < 0:
		return fmt.Errorf("ships %d is negative", f.Ships)
	case f.Source < 0 || f.Source >= planets:
		return fmt.Errorf("source %d is not a planet (they are numbered 0 to %d)", f.Source, planets-1)
	case f.Destination < 0 || f.Destination >= planets:
		return fmt.Errorf("destination %d is not a planet (they are numbered 0 to %d)", f.Destination, planets-1)
	case f.Remaining < 1:
		return fmt.Errorf("turns remaining must be at least 1, not %d", f.Remaining)
	}
	return nil
}

func unknownLine(word string) error {
	return fmt.Errorf("a line must start with P (planet), F (fleet) or # (comment), not %.40q", word)
}

func firstError(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

// A fieldReader converts a line's words in turn, and keeps the first error.
type fieldReader struct {
	words, names []string
	err          error
}

func newFieldReader(kind string, words []string, names ...string) *fieldReader {
	r := &fieldReader{words: words, names: names}
	if len(words) != len(names) {
		r.err = fmt.Errorf("a %s needs %d fields (%s), not %d", kind, len(names), strings.Join(names, ", "), len(words))
	}
	return r
}

func (r *fieldReader) next() (word, name string) {
	word, name = r.words[0], r.names[0]
	r.words, r.names = r.words[1:], r.names[1:]
	return word, name
}

func (r *fieldReader) integer() int {
	if r.err != nil {
		return 0
	}
	word, name := r.next()
	n, err := strconv.Atoi(word)
	if errors.Is(err, strconv.ErrRange) {
		r.err = fmt.Errorf("%s %.40s is far past the limit", name, word)
	} else if err != nil {
		r.err = fmt.Errorf("%s must be a whole number in plain digits, not %.40q", name, word)
	}
	return n
}

// coordinate also takes a decimal comma, which PlayGame.jar writes in some
// locales.
func (r *fieldReader) coordinate() float64 {
	if r.err != nil {
		return 0
	}
	word, name := r.next()
	c, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
	if err != nil || strings.ContainsAny(word, "xX_") {
		r.err = fmt.Errorf("%s must be a finite decimal number, not %.40q", name, word)
	}
	return c
}

// scanNumbers fills numbers from a line of exactly that many unsigned
// integers, each followed by one space or the end. It is the fast path for
// canonical text, and reports false for anything else.
func scanNumbers(line []byte, numbers []int) bool {
	const maxDigits = 9 // So many cannot overflow any int.
	at := 0
	for i := range numbers {
		n, start := 0, at
		for ; at < len(line) && line[at]-'0' <= 9; at++ {
			n = n*10 + int(line[at]-'0')
		}
		if at == start || at-start > maxDigits || at < len(line) && line[at] != ' ' {
			return false
		}
		numbers[i] = n
		at++
	}
	return at >= len(line)
}
