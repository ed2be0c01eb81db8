package protocol

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/engine"
)

const maxMapShips = 1_000_000

// Parse reads a starting position: a state within the limits of a map, in
// which each player owns something. It accepts comments, any spacing and
// letter case, decimal commas and a final "go". A line such as
// "# turn 30 of 40" gives the state its [engine.Origin]. An error that belongs to
// one line is a [*SyntaxError].
func Parse(text []byte) (*engine.State, error) {
	var p mapParser
	for line := range bytes.Lines(text) {
		p.line++
		if err := firstError(p.addOrigin(line), p.add(splitLine(line))); err != nil {
			return nil, &SyntaxError{Line: p.line, Err: err}
		}
	}
	return p.finish()
}

type mapParser struct {
	line            int
	sites           []engine.Site
	planets         []engine.Planet
	fleets          []engine.Fleet
	fleetLines      []int
	origin          engine.Origin
	sawGo           bool
	sawDecimalPoint bool
	sawDecimalComma bool
}

func (p *mapParser) add(words []string) error {
	switch {
	case len(words) == 0:
		return nil
	case p.sawGo:
		return errors.New(`text after "go": a map holds one state`)
	case len(words) == 1 && IsGo([]byte(words[0])):
		p.sawGo = true
		return nil
	case strings.EqualFold(words[0], "P"):
		return p.addPlanet(words[1:])
	case strings.EqualFold(words[0], "F"):
		return p.addFleet(words[1:])
	}
	return unknownLine(words[0])
}

func (p *mapParser) addOrigin(line []byte) error {
	origin, err := parseOrigin(line)
	switch {
	case err != nil || origin.IsZero():
		return err
	case !p.origin.IsZero():
		return fmt.Errorf("an earlier line says that this is %s", p.origin)
	}
	p.origin = origin
	return nil
}

func (p *mapParser) addPlanet(words []string) error {
	site, planet, err := parsePlanet(words)
	if err != nil {
		return err
	}
	if len(p.sites) == engine.MaxPlanets {
		return fmt.Errorf("more planets than the limit of %d", engine.MaxPlanets)
	}
	if i := slices.IndexFunc(p.sites, func(s engine.Site) bool { return s.Distance(site) == 0 }); i >= 0 {
		return fmt.Errorf("planets %d and %d are on one spot", i, len(p.sites))
	}
	p.sites, p.planets = append(p.sites, site), append(p.planets, planet)
	return firstError(checkMapShips(planet.Ships), p.checkDecimalMarks(words[0]+words[1]))
}

// checkDecimalMarks refuses a mix, in which "1,234" might be a thousand.
func (p *mapParser) checkDecimalMarks(coordinates string) error {
	p.sawDecimalPoint = p.sawDecimalPoint || strings.Contains(coordinates, ".")
	p.sawDecimalComma = p.sawDecimalComma || strings.Contains(coordinates, ",")
	if p.sawDecimalPoint && p.sawDecimalComma {
		return errors.New("coordinates mix points and commas: use one decimal mark and no thousands separator")
	}
	return nil
}

func (p *mapParser) addFleet(words []string) error {
	f, err := parseFleet(words)
	switch {
	case err != nil:
		return err
	case f.Trip > engine.MaxTurns:
		return fmt.Errorf("trip length %d is over the limit of %d", f.Trip, engine.MaxTurns)
	case f.Remaining > f.Trip:
		return fmt.Errorf("turns remaining %d is more than the trip length %d", f.Remaining, f.Trip)
	}
	p.fleets, p.fleetLines = append(p.fleets, f), append(p.fleetLines, p.line)
	return checkMapShips(f.Ships)
}

func checkMapShips(ships int) error {
	if ships > maxMapShips {
		return fmt.Errorf("ships %d is over the limit of %d", ships, maxMapShips)
	}
	return nil
}

func (p *mapParser) finish() (*engine.State, error) {
	board, err := engine.NewBoard(p.sites)
	if err != nil {
		return nil, err
	}
	for i, f := range p.fleets {
		if err := checkFleet(f, board.Len()); err != nil {
			return nil, &SyntaxError{Line: p.fleetLines[i], Err: err}
		}
	}
	fleets := slices.DeleteFunc(p.fleets, func(f engine.Fleet) bool { return f.Ships == 0 })
	slices.SortStableFunc(fleets, func(a, b engine.Fleet) int {
		return cmp.Or((b.Trip-b.Remaining)-(a.Trip-a.Remaining), a.Source-b.Source, a.Destination-b.Destination)
	})
	s := &engine.State{Board: board, Planets: p.planets, Fleets: fleets, Origin: p.origin}
	for _, player := range [...]engine.Player{engine.Player1, engine.Player2} {
		if !s.Alive(player) {
			return nil, fmt.Errorf("player %d owns no planet and no fleet", player)
		}
	}
	return s, nil
}
