package viewer

import (
	"strings"

	"github.com/planetwars/planetwars/tournament/replay"
)

// These describe how a replay bounds each of a bot's streams; see docs/formats.md.
const (
	// cutMark stands in place of the start of a turn's text.
	cutMark = "…"

	// minCutBytes is the least that a cut leaves, which is half of what a turn may keep.
	minCutBytes = 128

	// Once a game has kept so many bytes, later turns keep less, and then nothing.
	shortenAfterBytes = 128 << 10
	dropAfterBytes    = 512 << 10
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
	keptBytes int
}

// explainCut takes the next turn's text, and says what limit it is under, if any.
func (s *stream) explainCut(text string) string {
	before := s.keptBytes
	s.keptBytes += len(text)
	switch {
	case before >= dropAfterBytes && text == "":
		return "Not kept: a replay keeps no more after 512 KiB in a game."
	case !strings.HasPrefix(text, cutMark) || len(text) < minCutBytes:
		return ""
	case before >= shortenAfterBytes:
		return "The start is cut: after 128 KiB in a game, a replay keeps the last 256 bytes of a turn."
	}
	return "The start is cut: a replay keeps the last 4 KiB of a turn."
}
