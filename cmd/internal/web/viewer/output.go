package viewer

import (
	"strings"

	"github.com/planetwars/planetwars/tournament/replay"
)

// How a replay bounds each of a bot's streams; see docs/formats.md.
const (
	cutMark       = "…"       // in place of the start of a turn's text
	shortenedFrom = 128 << 10 // bytes kept in the game
	droppedFrom   = 512 << 10
	leastCutSize  = 128 // a cut leaves at least half of what a turn may keep
)

// An output is what the bots wrote in a turn, and why any of that is missing.
type output struct {
	Frame     int       `json:"frame"`
	Stderr    [2]string `json:"stderr"`
	Stdout    [2]string `json:"stdout"`
	StderrCut [2]string `json:"stderrCut,omitzero"`
	StdoutCut [2]string `json:"stdoutCut,omitzero"`
}

// outputs returns the output of each turn that has any.
func outputs(turns []replay.Turn) []output {
	all := []output{}
	var stderr, stdout [2]stream
	for frame, t := range turns {
		o := output{Frame: frame, Stderr: t.Stderr, Stdout: t.Stdout}
		for seat := range 2 {
			o.StderrCut[seat] = stderr[seat].explainCut(t.Stderr[seat])
			o.StdoutCut[seat] = stdout[seat].explainCut(t.Stdout[seat])
		}
		if o != (output{Frame: frame}) {
			all = append(all, o)
		}
	}
	return all
}

// A stream follows one of a bot's streams through a replay.
type stream struct {
	kept int // bytes, in the turns so far
}

// explainCut takes the next turn's text, and says what limit it is under, if any.
func (s *stream) explainCut(text string) string {
	before := s.kept
	s.kept += len(text)
	switch {
	case before >= droppedFrom && text == "":
		return "Not kept: a replay keeps no more after 512 KiB in a game."
	case !strings.HasPrefix(text, cutMark) || len(text) < leastCutSize:
		return ""
	case before >= shortenedFrom:
		return "The start is cut: after 128 KiB in a game, a replay keeps the last 256 bytes of a turn."
	}
	return "The start is cut: a replay keeps the last 4 KiB of a turn."
}
