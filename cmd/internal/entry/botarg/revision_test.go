//go:build unix

package botarg

import (
	"os/exec"
	"strings"
	"testing"
)

func TestOnlyTheWordThatNamesTheCodeTakesARevision(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	writeFiles(t, map[string]string{
		"mybot/bot.sh": "", "my bot/bot.sh": "", "me@work/bot.sh": "", "bot.sh": "", "gone.sh": "", "mybot@named/bot.sh": "",
	})
	const script = `unset $(git rev-parse --local-env-vars); export HOME=$PWD
		git init -q; git add .; git -c user.name=a -c user.email=a@example.com commit -qm first
		for branch in v1 named try/x depth=3 a@b; do git branch $branch; done; rm gone.sh
		git rev-parse --short=12 HEAD`
	hash, err := exec.Command("sh", "-ec", script).Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ arg, name, pinned string }{ // # stands for the hash
		{"mybot@HEAD", "mybot@HEAD", "mybot@#"},
		{"mybot/@@", "mybot@@", "mybot/@#"},
		{"mybot@HEAD@{0}", "mybot@HEAD@{0}", "mybot@#"},
		{"mybot@{0}", "mybot@{0}", "mybot@#"},
		{"mybot@HEAD^{/f i|first}", "mybot@HEAD^{/f i|first}", "mybot@#"},
		{"mybot@try/x", "mybot@try/x", "mybot@#"},
		{"mybot@depth=3", "mybot@depth=3", "mybot@#"},
		{"mybot@a@b", "mybot@a@b", "mybot@#"},
		{"my bot@v1", "my bot@v1", "my bot@#"},
		{"'my bot'@v1 -x", "my bot@v1", "'my bot@#' -x"},
		{"me@work@v1", "me@work@v1", "me@work@#"},
		{"me@work/bot.sh@v1", "bot@v1", "me@work/bot.sh@#"},
		{"gone.sh@v1", "gone@v1", "gone.sh@#"},
		{"old=mybot@depth=3", "old", "old=mybot@#"},
		{"mybot@v1=mybot@HEAD", "mybot@v1", "mybot@v1=mybot@#"},
		{"mybot@v1 --depth=3 --to a@b", "mybot@v1", "mybot@# --depth=3 --to a@b"},
		{"env TO=a@b mybot@v1", "mybot@v1", "env TO=a@b mybot@#"},
		{"sh -e bot.sh@v1 {n}", "bot@v1", "sh -e bot.sh@# {n}"},
		{"sh gone.sh@v1", "gone@v1", "sh gone.sh@#"},
		{"sh ./mybot@v1", "mybot@v1", "sh ./mybot@#"},

		{"mybot@named", "mybot@named", ""},
		{"ann@example.com=mybot", "ann@example.com", ""},
		{"mybot --rival bot.sh@v1", "mybot", ""},
		{"sh bot.sh ./mybot@v1", "bot", ""},
		{"sh bot.sh gone.sh@v1", "bot", ""},
		{"true mybot@v1", "true", ""},
		{"true john.c@example.com", "true", ""},
		{"true example.com/bot@v1", "true", ""},
		{"true @options", "true", ""},
	} {
		b, err := Resolve(c.arg)
		if err != nil {
			t.Error(err)
			continue
		}
		want := c.arg
		if c.pinned != "" {
			want = strings.Replace(c.pinned, "#", strings.TrimSpace(string(hash)), 1)
		}
		if b.Name != c.name || b.Arg != want || (b.Commit != nil) != (c.pinned != "") {
			t.Errorf("%q is named %q, as %q, from %v; want %q, as %q", c.arg, b.Name, b.Arg, b.Commit, c.name, want)
		}
	}
}
