package referee_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
	"github.com/planetwars/planetwars/tournament/referee"
)

func labelOf(size int) string { return `{"planet":0,"label":"` + strings.Repeat("x", size) + `"}` }

func TestNotesAndOtherStderrDoNotCrowdEachOtherOut(t *testing.T) {
	t.Parallel()
	bot := child("each log early", `each note {"numbers":{"turn":NOW}}`+"\r", "2 log-megabytes 1", "3 note "+labelOf(6000))
	r := record(t, newGame(waiter, bot))
	for i, turn := range r.Turns {
		want := fmt.Sprintf(`{"numbers":{"turn":%d}}`+"\n", i+1)
		if i == 2 {
			want += labelOf(6000) + "\n"
		}
		if turn.Notes != [2]string{"", want} || i != 1 && turn.Stderr[1] != "early\n" {
			t.Errorf("turn %d has notes %.80q and stderr %.80q", i+1, turn.Notes, turn.Stderr)
		}
	}
}

func TestAGameSaysWhichNotesItDropped(t *testing.T) {
	t.Parallel()
	r := record(t, newGame(waiter, child(
		"1 note "+labelOf(9000), "2 note "+labelOf(5000), "2 note "+labelOf(5000), "2 note "+labelOf(5000),
		`3 note {"tree":{}}`, `4 note {"planet":1,"label":"tree"}`, "5 note nonsense", `each note {"arrow":[0,1]}`,
	)))
	for i, want := range []struct {
		notes    int
		problems string
	}{
		{1, "[1 note was dropped, over the limit of 8 KiB a turn]"},
		{2, "[2 notes were dropped, over the limit of 8 KiB a turn]"},
		{1, `[a table or a tree was dropped: only "ask --explain" takes those]`},
		{2, "[]"},
		{1, "[it is not JSON: invalid character 'o' in literal null (expecting 'u'), in `nonsense`]"},
	} {
		if notes, problems := note.ParseAll(r.Turns[i].Notes[1], 3); len(notes) != want.notes || fmt.Sprint(problems) != want.problems {
			t.Errorf("turn %d has %d notes and the problems %v, want %v", i+1, len(notes), problems, want)
		}
	}
}

func TestAGamesNotesEndAtItsLimit(t *testing.T) {
	t.Parallel()
	g := newGame(child("each note "+labelOf(8000)), waiter)
	g.Rules.Turns = 70
	r := record(t, g)
	var all strings.Builder
	for _, turn := range r.Turns {
		all.WriteString(turn.Notes[0])
	}
	notes, problems := note.ParseAll(all.String(), 3)
	if len(notes) != 65 || fmt.Sprint(problems) != "[all notes from here on were dropped, over the limit of 512 KiB a game]" {
		t.Errorf("it kept %d notes, with the problems %v", len(notes), problems)
	}
	turns, _, err := referee.Ask(t.Context(), referee.Question{Bot: g.Players[0], Player: engine.Player1, Turn: 70, Game: r})
	if err != nil || turns[69].Notes[0] != labelOf(8000)+"\n" {
		t.Errorf("a question about the last turn lacks its note (%v)", err)
	}
}

func TestAnExplainedTurnHasItsTreeAndTimeToWriteIt(t *testing.T) {
	t.Parallel()
	game := record(t, newGame(waiter, waiter))
	game.Rules.TurnTime = time.Millisecond
	bot := child("3 sleep 50", "each note-tree 99999 NOW", "each log-variable PLANETWARS_TURN_MS")
	turns, fault, err := referee.Ask(t.Context(), referee.Question{Bot: bot, Player: engine.Player2, Turn: 3, Game: game, Explain: true})
	if err != nil || fault != nil {
		t.Fatal(err, fault)
	}
	notes, problems := note.ParseAll(turns[2].Notes[1], 3)
	if len(notes) != 1 || len(notes[0].Tree.Children) != 99_999 || problems != nil || turns[2].Stderr[1] != "1\n" {
		t.Errorf("got %d notes, the problems %v and stderr %q", len(notes), problems, turns[2].Stderr[1])
	}
}

func TestTheUsersOwnVariableAsksForNoTreeInAGame(t *testing.T) {
	t.Setenv(note.Variable, "1")
	if got := record(t, newGame(child("1 log-variable "+note.Variable), waiter)).Turns[0].Stderr[0]; got != "\n" {
		t.Errorf("the bot saw %q", got)
	}
}
