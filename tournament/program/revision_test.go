//go:build unix

package program_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// botAt returns the folder "bot" of top as it was when top held the given files. A file
// that holds "gap" is one.
func botAt(top string, files map[string]string) *program.Source {
	r := program.Revision{Top: top, ID: "1", Write: func(_ context.Context, dir string) (map[string]string, error) {
		gaps := map[string]string{}
		for name, content := range files {
			if content == "gap" {
				gaps[filepath.Join(dir, name)] = "is lost"
			}
		}
		write(dir, files)
		return gaps, nil
	}}
	bot := filepath.Join(top, "bot")
	return r.Find([]string{bot}, 0, bot)
}

func newTop(t *testing.T, files map[string]string) string {
	return write(must(filepath.EvalSymlinks(t.TempDir())), files)
}

// lateIn returns a bot that runs a command only after the turns of its rehearsal.
func lateIn(command string) string {
	return `n=0; while read -r line; do [ "$line" = go ] || continue; n=$((n + 1)); [ $n = 3 ] && ` + command + `; echo go; done`
}

func TestARevisionIsRefusedOnceItUsesAGapOrTodaysFiles(t *testing.T) {
	if !snapshot.CanObserve(t.TempDir()) {
		t.Skip("the file system does not show what is read")
	}
	top := newTop(t, map[string]string{"lib.sh": ""})
	for name, c := range map[string]struct{ main, want string }{
		"neither":      {idle, ""},
		"a gap":        {"read -r x <../weights; " + idle, "weights is lost"},
		"a gap, later": {lateIn("read -r x <../weights"), "weights is lost"},
		"today":        {". ./rooted.sh; " + idle, "rooted.sh names " + top + "/lib.sh"},
		"today, later": {lateIn(". ./rooted.sh"), "rooted.sh names " + top + "/lib.sh"},
		"a namesake":   {": " + top + "2/lib.sh; " + idle, ""},
	} {
		w := must(program.Open(t.Context(), program.Options{Live: true}))
		p, err := w.Prepare(t.Context(), botAt(top, map[string]string{"bot/bot.sh": c.main, "bot/rooted.sh": ". " + top + "/lib.sh", "weights": "gap"}))
		if err == nil {
			_, err = play(p)
		}
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
		check(w.Close())
	}
}

func TestARevisionSaysWhatItsCodeNamesAndItLacks(t *testing.T) {
	const code = "#!/bin/sh\n: weights.json ../data/book.txt 'nets' *.npy 'go' bot.sh; echo >>trace.txt\n" + idle
	committed := map[string]string{"bot/bot.sh": code, "bot/nets/1": ""}
	top := newTop(t, committed)
	write(top, map[string]string{"bot/weights.json": "", "bot/nets/2": "", "bot/a.npy": "", "data/book.txt": "", "bot/trace.txt": "", "bot/notes.md": ""})
	write(top, map[string]string{"go/pkg": "", "bin/tool": "", "bot.sh": "", "../nets/1": ""}) // mere namesakes
	p := must(open(t).Prepare(t.Context(), botAt(top, committed)))
	want := []string{"has no ../data, a.npy, weights.json, and 1 more, which its code names but the commit does not hold"}
	if got := p.Notes(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	wantPlays(t, p)
	check(p.Close())
	if trace := must(os.ReadFile(filepath.Join(top, "bot/trace.txt"))); len(trace) > 0 {
		t.Errorf("it wrote %q in the working tree", trace)
	}
}

func TestARevisionHasTheVersionOfItsFiles(t *testing.T) {
	files := map[string]string{"bot/bot.sh": ". ../lib.sh; echo 1 >>learnt\n" + idle, "lib.sh": "", "bot/learnt": "0"}
	top, w := newTop(t, files), open(t)
	first := must(w.Prepare(t.Context(), botAt(top, files)))
	if today := prepare(w, filepath.Join(top, "bot")); today.Digest() != first.Digest() {
		t.Errorf("the digest is %s today, and was %s", today.Digest(), first.Digest())
	}
	kept := program.Kept{Store: t.TempDir(), Name: "bot"}
	kept.Digest = must(first.Keep(kept, kept.Name))
	for learnt, wantSame := range map[string]bool{"0": true, "committed later": false} {
		files["bot/learnt"] = learnt
		again := must(w.Prepare(t.Context(), botAt(top, files)))
		if difference := must(again.Compare(t.Context(), kept, nil)); (difference == nil) != wantSame {
			t.Errorf("having learnt %q, it differs by %v", learnt, difference)
		}
	}
}
