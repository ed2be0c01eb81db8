package playback

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/engine"
)

// maxPartSize limits the text of the planets, and of each frame.
const maxPartSize = 16 << 20

var errPartSize = fmt.Errorf("the playback is over the limit of %d MiB for one turn", maxPartSize>>20)

// Read yields the starting position and the state after each turn, and ends at the
// first error. It reuses one State, so clone any that must last. The text need
// not follow the rules, since engines differ in what a forfeit does.
func Read(r io.Reader) iter.Seq2[*engine.State, error] {
	return func(yield func(*engine.State, error) bool) {
		text := bufio.NewReader(r)
		s, err := readHeader(text)
		for err == nil {
			if !yield(s, nil) {
				return
			}
			err = readFrame(text, s)
		}
		if !errors.Is(err, io.EOF) {
			yield(nil, err)
		}
	}
}

func readHeader(text *bufio.Reader) (*engine.State, error) {
	header, err := readPart(text, '|')
	if errors.Is(err, io.EOF) {
		return nil, errors.New(`neither a replay nor PlayGame.jar's playback text, which has a "|" after the planets`)
	}
	if err != nil {
		return nil, err
	}
	start, err := parseHeader(strings.TrimSpace(header))
	if err != nil {
		return nil, fmt.Errorf("the playback's planets: %w", err)
	}
	return start, nil
}

// readFrame moves s on by a turn. It returns [io.EOF] after the last.
func readFrame(text *bufio.Reader, s *engine.State) error {
	frame, err := readPart(text, ':')
	switch {
	case errors.Is(err, io.EOF) && strings.TrimSpace(frame) != "":
		return fmt.Errorf("the playback is cut short in turn %d", s.Turn+1)
	case err != nil:
		return err
	case s.Turn == engine.MaxTurns:
		return fmt.Errorf("the playback is over the limit of %d turns", engine.MaxTurns)
	}
	s.Turn++
	if err := parseFrame(s, frame); err != nil {
		return fmt.Errorf("the playback's turn %d: %w", s.Turn, err)
	}
	return nil
}

// readPart returns the text before a delimiter, or else what is left and [io.EOF].
func readPart(text *bufio.Reader, delimiter byte) (string, error) {
	var part strings.Builder
	for part.Len() <= maxPartSize {
		piece, err := text.ReadSlice(delimiter)
		part.Write(piece)
		if !errors.Is(err, bufio.ErrBufferFull) {
			return strings.TrimSuffix(part.String(), string(delimiter)), err
		}
	}
	return "", errPartSize
}

func parseHeader(header string) (*engine.State, error) {
	if planets := strings.Count(header, ":") + 1; planets > engine.MaxPlanets {
		return nil, fmt.Errorf("%d planets, over the limit of %d", planets, engine.MaxPlanets)
	}
	var sites []engine.Site
	var planets []engine.Planet
	for item := range strings.SplitSeq(header, ":") {
		fields := append(strings.SplitN(item, ",", 3), "", "")
		x, xErr := strconv.ParseFloat(fields[0], 64)
		y, yErr := strconv.ParseFloat(fields[1], 64)
		var n [3]int
		if xErr != nil || yErr != nil || !parseNumbers(n[:], fields[2], ',') {
			return nil, fmt.Errorf("%.60q is not x,y,owner,ships,growth", item)
		}
		sites = append(sites, engine.Site{X: x, Y: y, Growth: n[2]})
		planets = append(planets, engine.Planet{Owner: engine.Player(n[0]), Ships: n[1]})
	}
	board, err := engine.NewBoard(sites)
	return &engine.State{Board: board, Planets: planets}, err
}

// parseFrame replaces the planets and fleets of s.
func parseFrame(s *engine.State, frame string) error {
	s.Planets, s.Fleets = s.Planets[:0], s.Fleets[:0]
	planets := s.Board.Len()
	var n [6]int
	for item := range strings.SplitSeq(frame, ",") {
		if len(s.Planets) < planets {
			if !parseNumbers(n[:2], item, '.') {
				return fmt.Errorf("%.60q is not a planet's owner.ships", item)
			}
			s.Planets = append(s.Planets, engine.Planet{Owner: engine.Player(n[0]), Ships: n[1]})
			continue
		}
		if !parseNumbers(n[:], item, '.') || n[2] >= planets || n[3] >= planets || n[5] > n[4] {
			return fmt.Errorf("%.60q is not a fleet's owner.ships.source.destination.trip.remaining", item)
		}
		if n[0] > 0 && n[1] > 0 && n[5] > 0 { // Others are the remains of idle orders and dropped players.
			s.Fleets = append(s.Fleets, engine.Fleet{Owner: engine.Player(n[0]), Ships: n[1], Source: n[2], Destination: n[3], Trip: n[4], Remaining: n[5]})
		}
	}
	if len(s.Planets) < planets {
		return fmt.Errorf("it has %d planets, not %d", len(s.Planets), planets)
	}
	return nil
}

// parseNumbers fills numbers, none negative, of which the first is an owner.
func parseNumbers(numbers []int, text string, separator byte) (ok bool) {
	for i := range numbers {
		end := 0
		for end < len(text) && text[end] != separator {
			end++
		}
		n, err := strconv.Atoi(text[:end])
		if err != nil {
			n, err = strconv.Atoi(strings.TrimSpace(text[:end]))
		}
		if isLast := i == len(numbers)-1; err != nil || n < 0 || isLast != (end == len(text)) {
			return false
		}
		numbers[i], text = n, text[min(end+1, len(text)):]
	}
	return numbers[0] <= int(engine.Player2)
}
