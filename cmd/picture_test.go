package cmd

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"testing"
)

func TestAGamesPageIsSmallAndPicturesAreWellFormed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output(t, command(t, dir, "playgame", "7", "<&>=max2", "max2", "--turn-time", "0", "--replay", "game.html"))
	if info, err := os.Stat(filepath.Join(dir, "game.html")); err != nil || info.Size() > 1<<20 {
		t.Errorf("the page of a whole game: %v, %v", info, err)
	}
	for title, args := range map[string][]string{
		"map7":                             {"maps", "show", "7"},
		"<&> against max2 on map7, turn 9": {"replay", "svg", "game.html", "--turn", "9"},
	} {
		var picture struct {
			Title   string     `xml:"title"`
			Planets []struct{} `xml:"circle"`
			Fleets  []struct{} `xml:"path"`
		}
		err := xml.Unmarshal([]byte(output(t, command(t, dir, "planetwars", args...))), &picture)
		if err != nil || picture.Title != title || len(picture.Planets) != 30 || (len(picture.Fleets) > 0) != (args[0] == "replay") {
			t.Errorf("%v: got %+v, %v", args, picture, err)
		}
	}
}
