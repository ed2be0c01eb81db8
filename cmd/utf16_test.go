package cmd

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// asPowerShellWrites returns text as PowerShell 5's ">" stores it.
func asPowerShellWrites(t *testing.T, text string) string {
	t.Helper()
	encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestWhatPowerShellWritesReadsAsPlainText(t *testing.T) {
	t.Parallel()
	plain, wide := t.TempDir(), t.TempDir()
	output(t, command(t, plain, "playgame", "map1", "José=max2", "rage", "--turns", "5", "--replay", "game.json"))
	game, err := os.ReadFile(filepath.Join(plain, "game.json"))
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"game.json":           string(game),
		"playback.txt":        output(t, command(t, plain, "playgame", "map1", "0", "5", "log.txt", "max2", "rage")),
		"bot/planetwars.toml": "run = '\"" + filepath.Join(binDir, "planetwars") + "\" bot max2'\n",
	} {
		writeFiles(t, plain, map[string]string{name: content})
		writeFiles(t, wide, map[string]string{name: asPowerShellWrites(t, content)})
	}
	for _, line := range []string{
		"show game.json -o -", "show playback.txt -o -", "replay verify game.json", "ask max2 game.json --turn 2 --player 1", "ask bot map1",
	} {
		want := output(t, command(t, plain, "planetwars", strings.Fields(line)...))
		got := output(t, command(t, wide, "planetwars", strings.Fields(line)...))
		if withoutTimes(got) != withoutTimes(want) {
			t.Errorf("%s prints\n%.500s\nwant\n%.500s", line, got, want)
		}
	}
}

func withoutTimes(said string) string {
	return regexp.MustCompile(`[\d.]+[µm]?s\b`).ReplaceAllString(said, "")
}
