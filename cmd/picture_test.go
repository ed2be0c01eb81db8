package cmd

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/engine"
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

func TestATurnsPictureHasItsNamesTurnAndOrders(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output(t, command(t, dir, "playgame", "7", "<&>=max2", "rage", "--turns", "20", "--turn-time", "0", "--replay", "game.json"))
	r, _ := readReplay(t, filepath.Join(dir, "game.json"))
	for turn, when := range map[int]string{1: "map7, turn 1 of 20", 15: "map7, turn 15 of 20", 21: "map7, end, after 20 turns"} {
		var picture struct {
			Texts  []string   `xml:"text"`
			Arrows []struct{} `xml:"g"`
		}
		if err := xml.Unmarshal([]byte(output(t, command(t, dir, "planetwars", "replay", "svg", "game.json", "--turn", fmt.Sprint(turn)))), &picture); err != nil {
			t.Fatal(err)
		}
		var orders []engine.Order
		if turn <= len(r.Turns) {
			orders = slices.Concat(r.Turns[turn-1].Orders[:]...)
		}
		wanted := []string{"|<&>|", "|rage|", "|" + when + "|"}
		for _, o := range orders {
			wanted = append(wanted, fmt.Sprintf("%d from #%d to #%d", o.Ships, o.Source, o.Destination))
		}
		all := "|" + strings.Join(picture.Texts, "|")
		if slices.ContainsFunc(wanted, func(text string) bool { return !strings.Contains(all, text) }) || len(picture.Arrows) != len(orders) || turn <= 20 && orders == nil {
			t.Errorf("turn %d has %d arrows and the texts %s; want %q", turn, len(picture.Arrows), all, wanted)
		}
	}
}
