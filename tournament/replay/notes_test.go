package replay_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/engine/note"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

func TestTheSampleWithNotesOpensWholeAndIsWrittenAlike(t *testing.T) {
	file, err := os.ReadFile("testdata/v1-notes.json")
	if err != nil {
		t.Fatal(err)
	}
	want := [][2]string{
		{`{"arrow":[0,2],"label":"\"} <5"}` + "\n" + `{"numbers":{"depth":3,"value":-0.5}}` + "\n", ""},
		{"", `{"planet":2,"label":"é"}` + "\n{oops\n…1 note was dropped\n"},
		{},
	}
	for _, text := range []string{string(file), strings.ReplaceAll(string(file), `":`, "\":\n  ")} {
		r, err := replay.Read(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, [][2]string{r.Turns[0].Notes, r.Turns[1].Notes, r.Turns[2].Notes}); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
		if got := fmt.Sprint(r.Numbers(1), r.Numbers(2)); got != "[map[depth:3 value:-0.5] map[]] [map[] map[]]" {
			t.Errorf("its numbers are %s", got)
		}
		var rewritten bytes.Buffer
		if err := r.Write(&rewritten); err != nil || rewritten.String() != string(file) {
			t.Errorf("it is written as %s (%v)", &rewritten, err)
		}
	}
}

func TestNoLineCanBreakOutOfItsPlaceInTheFile(t *testing.T) {
	r, err := replay.Read(strings.NewReader(sample(t)))
	if err != nil {
		t.Fatal(err)
	}
	deep := `{"a":` + strings.Repeat("[", 4000) + strings.Repeat("]", 4000) + "}"
	for _, line := range []string{"", `"text"`, "5", "null", `{}],[]],"think_us":[[`, `{},{}`, `{"a":"\`, "{\"a\":\"\x00\"}", `{"a":NaN}`, deep} {
		r.Turns[0].Notes = [2]string{"{}\n" + line + "\n{}\n", line + "\n"}
		var file bytes.Buffer
		if err := r.Write(&file); err != nil || strings.Contains(file.String(), deep) {
			t.Fatalf("%.40q is written as it is (%v)", line, err)
		}
		if got, err := replay.Read(&file); err != nil || !cmp.Equal(got.Turns, r.Turns) {
			t.Errorf("%.40q does not come back (%v)", line, err)
		}
	}
}

func TestTheQuickParserAgreesWithTheFullOne(t *testing.T) {
	const usual = `{"arrow":[1,20],"label":"needs 5"}` + "\n"
	for at := range len(usual) {
		for _, c := range append(strings.Split("09-.,]}\"\\ \n\té\xff", ""), "") {
			for _, lines := range []string{usual[:at] + c + usual[at:], usual[:at] + c + usual[at+1:]} {
				want, wantProblems := note.ParseAll(lines, 25)
				got, problems := replay.ParseNotes(lines, 25)
				if !cmp.Equal(want, got) || fmt.Sprint(wantProblems) != fmt.Sprint(problems) {
					t.Fatalf("%q gives %v and %v, want %v and %v", lines, got, problems, want, wantProblems)
				}
			}
		}
	}
}

// BenchmarkNotes stores and reads a game in which both bots draw so many arrows on each turn.
func BenchmarkNotes(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	game := referee.Game{Map: maps.Generate(1), Rules: replay.Rules{Turns: 200}}
	for seat := range game.Players {
		game.Players[seat].New = func(engine.Setup) engine.Bot {
			return engine.BotFunc(func(s *engine.State) []engine.Order { return enginetest.RandomOrders(rng, s, engine.Me) })
		}
	}
	r, err := referee.Record(b.Context(), game)
	if err != nil {
		b.Fatal(err)
	}
	for _, arrows := range []int{0, 3} {
		for i := range r.Turns {
			for j := range 2 * arrows {
				r.Turns[i].Notes[j%2] += fmt.Sprintf(`{"arrow":[%d,%d],"label":"needs %d"}`+"\n", rng.IntN(15), rng.IntN(15), rng.IntN(100))
			}
		}
		var file []byte
		b.Run(fmt.Sprint("write/", arrows), func(b *testing.B) {
			for b.Loop() {
				if file, err = r.Compressed(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(len(file)), "bytes")
		})
		b.Run(fmt.Sprint("read/", arrows), func(b *testing.B) {
			for b.Loop() {
				if _, err := replay.Read(bytes.NewReader(file)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
