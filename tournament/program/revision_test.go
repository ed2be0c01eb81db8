//go:build unix

package program_test

import (
	"context"
	"path/filepath"
	"slices"
	"testing"

	"github.com/planetwars/planetwars/tournament/program"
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

func TestARevisionIsRefusedIfItsFilesHoldAGap(t *testing.T) {
	t.Parallel()
	top := newTop(t, nil)
	for settings, want := range map[string]string{"": "", `include = ["../weights"]`: "weights is lost"} {
		_, err := open(t).Prepare(t.Context(), botAt(top, map[string]string{"bot/bot.sh": idle, "bot/planetwars.toml": settings, "weights": "gap"}))
		wantError(t, err, want)
	}
	p := must(open(t).PrepareInPlace(t.Context(), botAt(top, map[string]string{"bot/bot.sh": "[ ! -e ../weights ] && " + idle, "weights": "gap"})))
	wantPlays(t, p)
}

func TestARevisionSaysWhatOnlyTodaysFolderHas(t *testing.T) {
	top := newTop(t, map[string]string{"bot/bot.sh": idle, "bot/weights.json": "", "bot/a.log": "", "bot/planetwars.toml": `exclude = ["*.log"]`})
	p := must(open(t).Prepare(t.Context(), botAt(top, map[string]string{"bot/bot.sh": idle})))
	if got, want := p.Notes(), []string{"has no weights.json, which the commit does not hold"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARevisionIncludesWhatTodaysSettingsDo(t *testing.T) {
	t.Parallel()
	files := map[string]string{"bot/bot.sh": ". ../lib.sh", "lib.sh": idle}
	top, w := newTop(t, files), open(t)
	wantError(t, must(w.Prepare(t.Context(), botAt(top, files))).Rehearse(t.Context(), quick), top+"/bot/planetwars.toml:\n  include = [\"../lib.sh\"]")
	write(top, map[string]string{"bot/planetwars.toml": "include = ['../lib.sh']\nstate = ['memory']"})
	past := must(w.Prepare(t.Context(), botAt(top, files)))
	if today := prepare(w, filepath.Join(top, "bot")); today.Digest() != past.Digest() {
		t.Errorf("the digest is %s today, and was %s", today.Digest(), past.Digest())
	}
	write(top, map[string]string{"lib.sh": "exit 1"})
	wantPlays(t, past)
}

func TestARevisionThatReachesTheWorkingTreeIsRefused(t *testing.T) {
	t.Parallel()
	openSandbox(t) // or skip
	top := newTop(t, map[string]string{"lib.sh": idle})
	p := must(open(t).Prepare(t.Context(), botAt(top, map[string]string{"bot/bot.sh": ". " + top + "/lib.sh"})))
	wantError(t, p.Rehearse(t.Context(), quick), "it reaches "+top+" by an absolute path")
}
