// Package position tests a bot on positions: maps whose comments say, in plain words,
// what is expected of player 1. docs/improving.md describes them.
//
// An expectation is refused if plainly no bot could miss it, as with "holds" for a planet that
// nothing threatens, or if none could meet it, as with "sends" for more ships than there are.
package position

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A File is the text of a position.
type File struct {
	Name     string // It is its path, or the name of a teaching position.
	Data     []byte
	teaching bool
	onlyLine int // If not 0, it is the one line whose expectations are wanted.
}

// A Position is a map and what is expected on it.
type Position struct {
	File
	arena        engine.Map
	expectations []expectation
}

// Load reads the positions in the named folders, files and teaching positions, or with no
// names all the teaching positions. A name that ends in ":LINE" picks one line's
// expectations. Each map passes through adjust. The error lists every problem, with its
// file and line.
func Load(names []string, rules replay.Rules, adjust func(engine.Map) engine.Map) ([]Position, error) {
	files, err := gather(names)
	problems := []error{err}
	var positions []Position
	for _, file := range files {
		p, err := file.read(rules, adjust)
		positions = append(positions, p)
		problems = append(problems, err)
	}
	if err := errors.Join(problems...); err != nil {
		return nil, explainWording(err)
	}
	return positions, nil
}

func (f File) read(rules replay.Rules, adjust func(engine.Map) engine.Map) (Position, error) {
	if IsReplay(f.Data) {
		return Position{}, fmt.Errorf(`%s is a replay; "planetwars replay state" makes a position of one of its turns`, f.Name)
	}
	arena, err := maps.Parse(f.Name, f.Data)
	if err != nil {
		return Position{}, err
	}
	p := Position{File: f, arena: adjust(arena)}
	if err := p.readExpectations(rules.From(p.arena.Start).Turns); err != nil {
		return Position{}, err
	}
	if f.onlyLine > 0 {
		p.expectations = slices.DeleteFunc(p.expectations, func(e expectation) bool { return e.line != f.onlyLine })
	}
	if len(p.expectations) == 0 {
		return Position{}, fmt.Errorf("%s:%d: that line has no expectation", f.Name, f.onlyLine)
	}
	return p, nil
}

// IsReplay recognises the start of JSON, of a page and of gzip, none of which can start a map.
func IsReplay(data []byte) bool {
	data = bytes.TrimLeft(data, " \t\r\n")
	return bytes.HasPrefix(data, []byte("{")) || bytes.HasPrefix(data, []byte("<")) || bytes.HasPrefix(data, []byte("\x1f\x8b"))
}

// explainWording adds the examples, once, if they may help.
func explainWording(err error) error {
	if errors.Is(err, errWording) || errors.Is(err, errNoExpectation) {
		return fmt.Errorf("%w\nAn expectation is a comment such as one of these:\n%s", err, Examples)
	}
	return err
}

var errNoExpectation = errors.New("the position has no expectation")

// The limits of a position, beside those of any map.
const (
	mostExpectations   = 1000   // A list of planets gives one for each.
	longestExpectation = 10_000 // It is in bytes.
)

func (p *Position) readExpectations(turnsLeft int) error {
	var problems []error
	for line, comment := range maps.Comments(p.Data) {
		if err := p.readComment(line, comment, turnsLeft); err != nil {
			problems = append(problems, fmt.Errorf("%s:%d: %w", p.Name, line, err))
		}
		if len(p.expectations)+len(problems) > mostExpectations {
			return fmt.Errorf("%s:%d: the position is over the limit of %s; split it into several files", p.Name, line, text.Count(mostExpectations, "expectation"))
		}
	}
	if problems == nil && p.expectations == nil {
		return fmt.Errorf("%s:1: %w", p.Name, errNoExpectation)
	}
	return errors.Join(problems...)
}

func (p *Position) readComment(line int, comment string, turnsLeft int) error {
	words, found := cutKeyword(comment)
	if !found {
		return checkKeyword(comment)
	}
	if len(words) > longestExpectation {
		return fmt.Errorf("the expectation is over the limit of %s", text.Count(longestExpectation, "byte"))
	}
	expectations, err := parse(words, p.arena.Start.Origin)
	if err != nil {
		return fmt.Errorf("%.100q: %w", words, err)
	}
	for _, e := range expectations {
		if err := e.fit(p.arena.Start, turnsLeft); err != nil {
			return fmt.Errorf("%.100q: %w", words, err)
		}
		e.line = line
		p.expectations = append(p.expectations, e)
	}
	return nil
}

var keyword = regexp.MustCompile(`(?i)^#*\pZ*expect(?:s|ed|ations?)?\b[\pZ\s]*[:=-]?`)

// cutKeyword returns what follows "expect:" in a comment that starts so.
func cutKeyword(comment string) (words string, found bool) {
	match := keyword.FindString(comment)
	return strings.TrimSpace(comment[len(match):]), match != ""
}

// checkKeyword refuses an expectation behind a mistyped keyword, since to pass over it
// would be to test less than its author believes.
func checkKeyword(comment string) error {
	const mostTypos = 2
	first, rest, _ := strings.Cut(strings.Replace(comment, ":", " ", 1), " ")
	if len(rest) > longestExpectation || levenshtein.ComputeDistance(strings.ToLower(first), "expect") > mostTypos {
		return nil
	}
	if _, err := parse(rest, engine.Origin{}); errors.Is(err, errWording) {
		return nil // It is prose, such as "except for planet 3".
	}
	return fmt.Errorf(`%q is not a keyword; did you mean "expect:"?`, first)
}
