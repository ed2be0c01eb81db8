//go:build unix

package program_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/planetwars/planetwars/tournament/program"
)

// fakeGo installs a compiler whose primer is a script. A build prints what it finds of
// the primer's work, and then spoils that.
func fakeGo(t *testing.T, primer string) {
	bin := write(t.TempDir(), map[string]string{"go": `#!/bin/sh
if [ "$1" = list ]; then ` + primer + `; exit; fi
cat ~/.cache/library 2>/dev/null
echo spoilt >~/.cache/library
printf '#!/bin/sh\n%s' '` + idle + `' >"$4" && chmod +x "$4"
`})
	check(os.Chmod(filepath.Join(bin, "go"), 0o755))
	t.Setenv("PATH", bin+":/usr/bin:/bin")
}

func goBot(t *testing.T, version int) string {
	return tarred(t, map[string]string{"main.go": fmt.Sprintf("package main\nfunc main() {} // %d", version)})
}

func TestAPrimerRunsOnceAndNoBuildCanSpoilItsWork(t *testing.T) {
	openSandbox(t) // or skip
	fakeGo(t, "cat /proc/sys/kernel/random/uuid >~/.cache/library; find /tmp /.originals -name main.go >>~/.cache/library; :")
	first := must(submit(t, openSandbox(t), goBot(t, 1))).BuildOutput()
	if len(strings.Fields(first)) != 1 {
		t.Errorf("the first build found %q; want one id, and no sign that the primer saw the bot", first)
	}
	if second := must(submit(t, openSandbox(t), goBot(t, 2))).BuildOutput(); second != first {
		t.Errorf("the first build found %q, and the second %q", first, second)
	}
}

func TestAFailedPrimerLeavesNothingAndStopsNoBuild(t *testing.T) {
	w := openSandbox(t)
	fakeGo(t, "echo half >~/.cache/library; false")
	p := must(submit(t, w, goBot(t, 1)))
	if found := p.BuildOutput(); strings.Contains(found, "half") {
		t.Errorf("the build found %q", found)
	}
	wantPlays(t, p)
}

// BenchmarkPrimedGo reports how many times quicker a sandboxed Go build is than the first.
func BenchmarkPrimedGo(b *testing.B) {
	b.Setenv("XDG_CACHE_HOME", b.TempDir())
	w, err := program.Open(b.Context(), program.Options{Sandbox: true})
	if err != nil {
		b.Skip(err)
	}
	defer w.Close()
	build := func() {
		dir := b.TempDir()
		prepare(w, write(dir, map[string]string{"main.go": fmt.Sprintf("package main\nimport \"fmt\"\nfunc main() { fmt.Println(%q) }", dir)}))
	}
	began := time.Now()
	build()
	first := time.Since(began)
	for b.Loop() {
		build()
	}
	b.ReportMetric(first.Seconds()*float64(b.N)/b.Elapsed().Seconds(), "x-first")
}
