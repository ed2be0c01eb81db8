package text

import (
	"fmt"
	"strings"
	"testing"
)

func TestSuggestOffersOnlyWhatIsClose(t *testing.T) {
	var (
		flags    = strings.Fields("--nats --turns --turn-time --first-turn-time --seed --jobs --json --out --elo0 --max-games --sandbox --memory")
		commands = strings.Fields("tournament compare league report serve mend worker show new check submit replay bots bot maps")
		bots     = strings.Fields("basicbot max2 maxminmax2 leaderattack rage bully")
		files    = strings.Fields("class/ann.py class/robert.py class/map12.txt")
		students = []string{"Ann Lee", "Zoë", "李雷"}
	)
	for _, c := range []struct {
		word       string
		candidates []string
		want       string
	}{
		// Letters in the wrong order.
		{"--jsno", flags, "--json"},
		{"--otu", flags, "--out"},
		{"comapre", commands, "compare"},
		{"mxa2", bots, "max2"},
		{"class/nan.py", files, "class/ann.py"},

		// A letter that is wrong, missing or extra, and more in a longer word.
		{"--sead", flags, "--seed"},
		{"--turn", flags, "--turns"},
		{"--turntime", flags, "--turn-time"},
		{"botss", commands, "bots"},
		{"turnement", commands, "tournament"},
		{"leederatack", bots, "leaderattack"},
		{"class/ann.pi", files, "class/ann.py"},
		{"Zoe", students, "Zoë"},

		// Letter case, and the number of dashes.
		{"RAGE", bots, "rage"},
		{"-sed", flags, "--seed"},

		// The start of a word, or the last parts of one with dashes.
		{"tour", commands, "tournament"},
		{"--mem", flags, "--memory"},
		{"--first", flags, "--first-turn-time"},
		{"--games", flags, "--max-games"},
		{"class/rob", files, "class/robert.py"},
		{"class/rob.py", files, "class/robert.py"},
		{"Ann", students, "Ann Lee"},

		// Other words altogether.
		{"--maps", flags, ""},
		{"--runs", flags, ""},
		{"--log", flags, ""},
		{"--s", flags, ""},
		{"--", flags, ""},
		{"", commands, ""},
		{"x", []string{"y"}, ""},
		{"help", commands, ""},
		{"remove", commands, ""},
		{"mine", bots, ""},
		{"class/bob.py", files, ""},
		{"class/big.txt", files, ""},
		{"Dan Poe", students, ""},
		{"王芳", students, ""},
		{"rage", bots, ""},
	} {
		want := ""
		if c.want != "" {
			want = fmt.Sprintf("; did you mean %q?", c.want)
		}
		if got := Suggest(c.word, c.candidates); got != want {
			t.Errorf("Suggest(%q) = %q, want %q", c.word, got, want)
		}
	}
}
