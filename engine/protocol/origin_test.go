package protocol

import (
	"strings"
	"testing"

	"github.com/planetwars/planetwars/engine"
)

const duel = "P 0 0 1 5 1\nP 9 0 2 5 1\n"

func TestOriginComment(t *testing.T) {
	for comment, want := range map[string]string{
		"# turn 30 of 40":          "# turn 30 of 40\n",
		" #Turn:\t30  OF 40.\r":    "# turn 30 of 40\n",
		"# turn 40 of 40":          "# turn 40 of 40\n",
		"# turn 30":                "",
		"# turn 30 of the final":   "",
		"# lost on turn 30 of 40":  "",
		"# turn 30 of 40 was lost": "",
	} {
		s, err := Parse([]byte(duel + comment))
		if err != nil {
			t.Fatalf("%q: %v", comment, err)
		}
		if got := string(Format(s)); got != want+duel {
			t.Errorf("%q is written as %q, want %q", comment, got, want+duel)
		}
		if sent := string(new(Encoder).AppendTurn(nil, s, engine.Player1)); sent != duel+"go\n" {
			t.Errorf("with %q, a bot is sent %q", comment, sent)
		}
	}
}

func TestBadOriginComment(t *testing.T) {
	for comment, want := range map[string]string{
		"# turn 41 of 40":                   "line 3: a game of 40 turns has no turn 41",
		"# turn 99999999999999999999 of 40": "has no turn",
		"# turn 0 of 40":                    "counted from 1",
		"# turn 1 of 100001":                "limit of 1 to 100000",
		"# turn 3 of 9\n# turn 4 of 9":      "line 4: an earlier line says that this is turn 3 of 9",
	} {
		if _, err := Parse([]byte(duel + comment)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives error %v, want %q", comment, err, want)
		}
	}
}
