// Package playback reads and writes the text that PlayGame.jar pipes to its
// viewers: the planets, "|", then a frame for each turn.
package playback

import (
	"math"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/engine"
)

// AppendHeader appends the planets of the starting position.
func AppendHeader(buf []byte, s *engine.State) []byte {
	for i, p := range s.Planets {
		site := s.Board.Site(i)
		buf = append(buf, javaDouble(site.X)+","+javaDouble(site.Y)+","...)
		buf = appendNumbers(buf, ',', int(p.Owner), p.Ships, site.Growth)
		buf[len(buf)-1] = ':'
	}
	buf[len(buf)-1] = '|'
	return buf
}

// AppendFrame appends the state after a turn.
func AppendFrame(buf []byte, s *engine.State) []byte {
	for _, p := range s.Planets {
		buf = appendNumbers(buf, '.', int(p.Owner), p.Ships)
	}
	for _, f := range s.Fleets {
		buf = appendNumbers(buf, '.', int(f.Owner), f.Ships, f.Source, f.Destination, f.Trip, f.Remaining)
	}
	buf[len(buf)-1] = ':'
	return buf
}

// appendNumbers joins the numbers with a separator and ends with a comma.
func appendNumbers(buf []byte, separator byte, numbers ...int) []byte {
	for _, n := range numbers {
		buf = append(strconv.AppendInt(buf, int64(n), 10), separator)
	}
	buf[len(buf)-1] = ','
	return buf
}

// javaDouble formats a coordinate as Java does: always with a fraction, and
// with an exponent below 0.001.
func javaDouble(c float64) string {
	digits, exponent := strconv.FormatFloat(c, 'f', -1, 64), ""
	if c != 0 && math.Abs(c) < 1e-3 {
		digits, exponent, _ = strings.Cut(strconv.FormatFloat(c, 'E', -1, 64), "E-")
		exponent = "E-" + strings.TrimPrefix(exponent, "0")
	}
	if !strings.Contains(digits, ".") {
		digits += ".0"
	}
	return digits + exponent
}
