package playback

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/engine"
)

// Parse returns the starting position and the state after each turn. The text
// need not follow the rules, since engines differ in what a forfeit does.
func Parse(text string) ([]*engine.State, error) {
	header, frames, found := strings.Cut(strings.TrimSpace(strings.TrimPrefix(text, "\ufeff")), "|")
	if !found {
		return nil, errors.New(`neither a replay nor PlayGame.jar's playback text, which has a "|" after the planets`)
	}
	start, err := parseHeader(header)
	if err != nil {
		return nil, fmt.Errorf("the playback's planets: %w", err)
	}
	states := []*engine.State{start}
	for frames != "" {
		var frame string
		if frame, frames, found = strings.Cut(frames, ":"); !found {
			return nil, fmt.Errorf("the playback is cut short in turn %d", len(states))
		}
		s := &engine.State{Board: start.Board, Turn: len(states)}
		if err := parseFrame(s, frame); err != nil {
			return nil, fmt.Errorf("the playback's turn %d: %w", s.Turn, err)
		}
		states = append(states, s)
	}
	return states, nil
}

func parseHeader(header string) (*engine.State, error) {
	var sites []engine.Site
	var planets []engine.Planet
	for item := range strings.SplitSeq(header, ":") {
		fields := append(strings.SplitN(item, ",", 3), "", "")
		x, xErr := strconv.ParseFloat(fields[0], 64)
		y, yErr := strconv.ParseFloat(fields[1], 64)
		n, ok := parseNumbers(fields[2], ",", 3)
		if xErr != nil || yErr != nil || !ok {
			return nil, fmt.Errorf("%.60q is not x,y,owner,ships,growth", item)
		}
		sites = append(sites, engine.Site{X: x, Y: y, Growth: n[2]})
		planets = append(planets, engine.Planet{Owner: engine.Player(n[0]), Ships: n[1]})
	}
	board, err := engine.NewBoard(sites)
	return &engine.State{Board: board, Planets: planets}, err
}

func parseFrame(s *engine.State, frame string) error {
	planets := s.Board.Len()
	for item := range strings.SplitSeq(frame, ",") {
		if len(s.Planets) < planets {
			n, ok := parseNumbers(item, ".", 2)
			if !ok {
				return fmt.Errorf("%.60q is not a planet's owner.ships", item)
			}
			s.Planets = append(s.Planets, engine.Planet{Owner: engine.Player(n[0]), Ships: n[1]})
			continue
		}
		n, ok := parseNumbers(item, ".", 6)
		if !ok || n[2] >= planets || n[3] >= planets || n[5] > n[4] {
			return fmt.Errorf("%.60q is not a fleet's owner.ships.source.destination.trip.remaining", item)
		}
		if n[0] > 0 && n[1] > 0 && n[5] > 0 { // others are the remains of idle orders and dropped players
			s.Fleets = append(s.Fleets, engine.Fleet{Owner: engine.Player(n[0]), Ships: n[1], Source: n[2], Destination: n[3], Trip: n[4], Remaining: n[5]})
		}
	}
	if len(s.Planets) < planets {
		return fmt.Errorf("it has %d planets, not %d", len(s.Planets), planets)
	}
	return nil
}

// parseNumbers reads so many numbers, none negative, of which the first is an owner.
func parseNumbers(text, separator string, count int) (numbers []int, ok bool) {
	for field := range strings.SplitSeq(text, separator) {
		n, err := strconv.Atoi(strings.TrimSpace(field))
		if numbers = append(numbers, n); err != nil || n < 0 {
			return nil, false
		}
	}
	return numbers, len(numbers) == count && numbers[0] <= int(engine.Player2)
}
