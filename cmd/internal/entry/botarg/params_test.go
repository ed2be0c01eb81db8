package botarg

import (
	"os"
	"testing"

	"github.com/planetwars/planetwars/tournament/referee"
)

func TestFill(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("my bot.py", nil, 0o666); err != nil {
		t.Fatal(err)
	}
	for arg, want := range map[string]string{
		"bot --reserve {R}":                "bot --reserve 1.5",
		"v2=bot 'two words' -r={R}":        "v2=bot 'two words' -r=1.5",
		"v2=bot":                           "v2=env PLANETWARS_PARAM_R=1.5 bot",
		"my bot.py":                        "env PLANETWARS_PARAM_R=1.5 'my bot.py'",
		"my bot.py@HEAD":                   "env PLANETWARS_PARAM_R=1.5 'my bot.py@HEAD'",
		"bot@{R} -x":                       "env PLANETWARS_PARAM_R=1.5 'bot@{R}' -x",
		"env X={R} bot":                    "env X=1.5 bot",
		"env X=1 PLANETWARS_PARAM_R=9 bot": "env X=1 PLANETWARS_PARAM_R=1.5 bot",
		"sh -c 'bot ${R}'":                 "env PLANETWARS_PARAM_R=1.5 sh -c 'bot ${R}'",
	} {
		if got := Fill(arg, referee.Params{"R": 1.5}); got != want {
			t.Errorf("Fill(%q) = %q, want %q", arg, got, want)
		}
	}
}
