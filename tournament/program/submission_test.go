//go:build unix

package program_test

import (
	"archive/tar"
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/tournament/program"
)

// tarred saves files as an archive. A content "-> PATH" makes a link.
func tarred(t *testing.T, files map[string]string) string {
	var data bytes.Buffer
	w := tar.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if target, isLink := strings.CutPrefix(files[name], "-> "); isLink {
			check(w.WriteHeader(&tar.Header{Typeflag: tar.TypeSymlink, Name: name, Linkname: target}))
			continue
		}
		check(w.WriteHeader(&tar.Header{Name: name, Size: int64(len(files[name])), Mode: 0o755}))
		must(w.Write([]byte(files[name])))
	}
	check(w.Close())
	return filepath.Join(write(t.TempDir(), map[string]string{"bot.tar": data.String()}), "bot.tar")
}

func submit(t *testing.T, w *program.Workspace, file string) (*program.Program, error) {
	s, err := program.FindSubmission(t.Context(), file, 1<<20)
	if err != nil {
		return nil, err
	}
	return w.Prepare(t.Context(), s)
}

// lastWords returns what a bot that forfeits has written on stderr.
func lastWords(t *testing.T, p *program.Program) string {
	t.Helper()
	faults := must(play(p)).Faults
	if len(faults) == 0 {
		t.Fatal("the bot did not forfeit")
	}
	return faults[0].Stderr
}

func keepAndFind(t *testing.T, w *program.Workspace, p *program.Program, store string) *program.Program {
	kept := program.Kept{Store: store, Name: "bot"}
	kept.Digest = must(p.Keep(kept, kept.Name))
	source, err := kept.Find()
	if err != nil {
		t.Fatal(err)
	}
	return must(w.Prepare(t.Context(), source))
}

func TestAPackedFolderIsTheSameVersion(t *testing.T) {
	outside := write(t.TempDir(), map[string]string{"library": "shared"})
	dir := write(t.TempDir(), map[string]string{
		"run.sh": `[ "$(cat link)" = precious ] && ` + idle, "data/old": "precious", ".git/config": "private", "__pycache__/a.pyc": "litter",
	})
	check(os.Symlink("data/old", filepath.Join(dir, "link")))
	w := open(t)
	pack := func() *program.Program {
		var packed bytes.Buffer
		check(program.Pack(t.Context(), dir, &packed))
		return must(submit(t, w, filepath.Join(write(t.TempDir(), map[string]string{"a.tgz": packed.String()}), "a.tgz")))
	}
	if packed, plain := pack().Digest(), prepare(w, dir).Digest(); packed != plain {
		t.Errorf("packed it is %s, and as a folder %s", packed, plain)
	}
	check(os.Symlink(filepath.Join(outside, "library"), filepath.Join(dir, "library")))
	write(dir, map[string]string{"run.sh": `[ "$(cat library)" = shared ] && ` + idle})
	wantPlays(t, pack())
}

func TestASubmissionIsMeasuredBeforeItIsUnpacked(t *testing.T) {
	many := map[string]string{}
	for i := range 300 {
		many[strings.Repeat("a", i%100+1)+strings.Repeat("b", i/100)] = ""
	}
	for name, files := range map[string]map[string]string{
		"large": {"data": strings.Repeat("x", 1<<20)}, "many": many, "deep": {strings.Repeat("a/", 300) + "b": ""},
	} {
		zip := filepath.Join(write(t.TempDir(), map[string]string{"bot.zip": zipped(files)}), "bot.zip")
		for _, file := range []string{tarred(t, files), zip} {
			if _, err := program.FindSubmission(t.Context(), file, 1<<20); err == nil || !strings.Contains(err.Error(), "limit of 1 MiB") {
				t.Errorf("%s, as %s: got error %v", name, filepath.Base(file), err)
			}
		}
	}
}

func TestABuildsOutputOutlastsTheBuild(t *testing.T) {
	t.Parallel()
	files := map[string]string{"planetwars.toml": "build = 'echo careful in $PWD/src'\nrun = 'sh run.sh'", "run.sh": idle}
	for range 2 { // the second is from the cache
		if got := must(submit(t, openSandbox(t), tarred(t, files))).BuildOutput(); got != "careful in ./src\n" {
			t.Errorf("got %q", got)
		}
	}
}

// The link below stays in the bot's folder, but as mere text it leads to the marker.
func TestALinkToAnInterpreterShowsNothingOutside(t *testing.T) {
	t.Parallel()
	marker := filepath.Join(write(t.TempDir(), map[string]string{"marker": "private"}), "marker")
	const depth = 30
	down, up := strings.Repeat("d/", depth), strings.Repeat("../", depth)
	files := map[string]string{"run.sh": "#!.cache/sh\n"}
	for name, content := range map[string]string{
		"tools/bash":    "#!/bin/sh\necho ran >&2; cat " + marker + " >&2",
		marker[1:]:      "-> " + strings.Repeat("../", strings.Count(marker, "/")-1) + "tools/bash",
		"deep":          "-> " + down,
		down + "top":    "-> " + up,
		down + "top/sh": "-> deep/" + up + marker[1:],
	} {
		files[".cache/"+name] = content
	}
	p := must(submit(t, openSandbox(t), tarred(t, files)))
	if said := lastWords(t, p); !strings.Contains(said, "ran") || strings.Contains(said, "private") {
		t.Errorf("the bot says %q", said)
	}
}

func TestAKeptVersionGainsNoProgramThatItNames(t *testing.T) {
	dir := write(t.TempDir(), map[string]string{"solution": "#!/bin/sh\n# private"})
	check(os.Chmod(filepath.Join(dir, "solution"), 0o755))
	w := openSandbox(t)
	p := must(submit(t, w, tarred(t, map[string]string{
		"planetwars.toml": "run = 'env PATH=" + dir + ":/usr/bin:/bin sh run.sh solution'",
		"run.sh":          "echo ran >&2; cat " + dir + "/solution >&2",
	})))
	if said := lastWords(t, keepAndFind(t, w, p, t.TempDir())); !strings.Contains(said, "ran") || strings.Contains(said, "private") {
		t.Errorf("the bot says %q", said)
	}
}

func TestABotThatNamesWhatItCannotHaveIsKeptWithoutIt(t *testing.T) {
	t.Parallel()
	marker := filepath.Join(write(t.TempDir(), map[string]string{"marker": "private"}), "marker")
	w := openSandbox(t)
	p := must(submit(t, w, tarred(t, map[string]string{
		"planetwars.toml": "run = 'env DATA=" + marker + " sh run.sh " + marker + " ../..'",
		"run.sh":          `echo ran >&2; cat "$1" "$DATA" >&2`,
	})))
	if said := lastWords(t, keepAndFind(t, w, p, t.TempDir())); !strings.Contains(said, "ran") || strings.Contains(said, "private") {
		t.Errorf("the bot says %q", said)
	}
}

func TestARivalsInterpreterDoesNotShowTheRival(t *testing.T) {
	openSandbox(t) // or skip
	results := write(t.TempDir(), map[string]string{
		"manifest.json":       `{"format": "planetwars-tournament"}`,
		"bots/rival/bin/node": "#!/bin/sh\n",
		"bots/rival/lib/plan": "private",
	})
	rival := filepath.Join(results, "bots/rival")
	check(os.Chmod(filepath.Join(rival, "bin/node"), 0o755))
	w := must(program.Open(t.Context(), program.Options{Sandbox: true, Exclude: []string{results}}))
	defer w.Close()
	p := must(submit(t, w, tarred(t, map[string]string{
		"planetwars.toml": "run = 'env PATH=" + rival + "/bin:/usr/bin:/bin sh run.sh node'",
		"run.sh":          "echo ran >&2; cat " + rival + "/lib/plan >&2",
	})))
	if said := lastWords(t, keepAndFind(t, w, p, filepath.Join(results, "bots"))); !strings.Contains(said, "ran") || strings.Contains(said, "private") {
		t.Errorf("the bot says %q", said)
	}
}

// A version manager runs outside the sandbox. This one notes all that it is shown.
func TestAVersionManagerSeesOnlyASubmissionsChoiceOfVersion(t *testing.T) {
	w := openSandbox(t)
	root := write(t.TempDir(), map[string]string{
		"shims/ruby": "#!/bin/sh\n# rbenv\n",
		"bin/rbenv":  "#!/bin/sh\n{ ls -A; cat .ruby-version; env | grep ^.BENV_VERSION | sort; } >$RBENV_ROOT/seen; echo $RBENV_ROOT/bin/ruby",
		"bin/ruby":   "#!/bin/sh\n" + idle,
	})
	for _, name := range []string{"shims/ruby", "bin/rbenv", "bin/ruby"} {
		check(os.Chmod(filepath.Join(root, name), 0o755))
	}
	t.Setenv("PATH", filepath.Join(root, "shims")+":/usr/bin:/bin")
	wantPlays(t, must(submit(t, w, tarred(t, map[string]string{
		"planetwars.toml": `run = "env RBENV_VERSION=3.4 XBENV_VERSION='$(id)' main.rb"`,
		"main.rb":         "", "mise.toml": "", ".ruby-version": "3.3\n", ".tool-versions": "ruby path:./mine",
	}))))
	if seen := string(must(os.ReadFile(filepath.Join(root, "seen")))); seen != ".ruby-version\n3.3\nRBENV_VERSION=3.4\n" {
		t.Errorf("the version manager saw:\n%s", seen)
	}
}
