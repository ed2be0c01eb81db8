package text_test

import (
	"testing"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

func TestWithoutPaths(t *testing.T) {
	for given, want := range map[string]string{
		`File "/home/al/My Course/Ann Lee_11_assignsubmission_file/bot.py", line 3`: `File "…/bot.py", line 3`,
		"/srv/cs101/bots/a/bot.sh: line 1: /usr/bin/x: not found":                   "…/bot.sh: line 1: …/x: not found",
		"at f (file:///tmp/a/main.js:3:1)":                                          "at f (file://…/main.js:3:1)",
		`open C:\Users\al\bot.go: denied`:                                           "open …/bot.go: denied",
		"cp /srv/a /srv/b":                                                          "cp …/a …/b",
		"src/bot/Main.java: 3/4/5 of https://example.org/a/b, x /2/ y":              "src/bot/Main.java: 3/4/5 of https://example.org/a/b, x /2/ y",
	} {
		if got := text.WithoutPaths(given); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
