package viewer

import (
	"strings"
	"testing"
)

func TestAPlaybackNamesAWinnerOnlyIfItProvesOne(t *testing.T) {
	const doubt = " if that was the turn limit. The playback does not say whether it was, or whether a bot forfeited."
	for frames, want := range map[string]string{
		"1.6,2.6:1.7,1.1:":             "Player 1 wins after 2 turns: player 2 has nothing left.",
		"0.5,2.6:":                     "Player 2 wins after 1 turn: player 1 has nothing left.",
		"0.5,0.5:":                     "Draw after 1 turn: neither player has anything left.",
		"1.6,2.1000:":                  "Player 2 leads by 1,000 ships to 6 after 1 turn, and wins" + doubt,
		"1.6,1.1,2.3.1.0.9.8:":         "Player 1 leads by 7 ships to 3 after 1 turn, and wins" + doubt,
		"":                             "The players have 5 ships each after 0 turns: a draw" + doubt,
		"1.6,1.1,2.0.1.0.9.8:0.6,0.1:": "The players have 0 ships each after 2 turns: a draw" + doubt,
	} {
		g, err := ReadPlayback(strings.NewReader("0,0,1,5,1:9,0,2,5,1|" + frames))
		if err != nil || g.Headline != want {
			t.Errorf("%q: got %q, %v; want %q", frames, g.Headline, err, want)
		}
	}
}
