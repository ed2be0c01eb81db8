package play

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestTheArchiveReplacesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	won, lost := record(t, untimed(LadderMap, 200), "max2", "bully"), record(t, untimed(LadderMap, 200), "bully", "max2")
	won.Result.Bots, lost.Result.Bots = [2]string{Human, "../a bot"}, [2]string{Human, "max2"}
	wonSecond := *lost
	wonSecond.Result.Bots = [2]string{"bully", Human}
	const taken = "human-vs-a-bot-arena.json"
	if err := os.WriteFile(taken, []byte("notes"), 0o666); err != nil {
		t.Fatal(err)
	}
	zipped := Archive{Path: "game.json.gz"}
	got := []string{must(Archive{}.save(won)), must(Archive{}.save(won)), must(Archive{}.save(lost)), must(Archive{}.save(&wonSecond)), must(zipped.save(won)), must(zipped.save(won))}
	want := []string{"human-vs-a-bot-arena-2.json", "human-vs-a-bot-arena-3.json", "human-vs-max2-arena.json", "bully-vs-human-arena.json", "game.json.gz", "game-2.json.gz"}
	if !slices.Equal(got, want) || string(must(os.ReadFile(taken))) != "notes" || len(must(os.ReadDir("."))) != len(want)+1 {
		t.Errorf("it saved %q, want %q; the folder has %v", got, want, must(filepath.Glob("*")))
	}
	if got := slices.Compact(Archive{}.beaten()); !slices.Equal(got, []string{"bully", "../a bot"}) {
		t.Errorf("the beaten are %q", got)
	}
}
