//go:build unix

package program_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/tournament/program/class"
	"github.com/planetwars/planetwars/tournament/program/internal/cache"
)

func zipped(files map[string]string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		must(io.WriteString(must(w.CreateHeader(&zip.FileHeader{Name: name})), files[name]))
	}
	check(w.Close())
	return b.String()
}

func saveClass(t *testing.T, content string) string {
	return filepath.Join(write(t.TempDir(), map[string]string{"class.zip": content}), "class.zip")
}

func openClass(t *testing.T, c class.Class) []class.Submission {
	t.Helper()
	submissions, closeClass, err := c.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { closeClass() })
	return submissions
}

// wantClass compares a line for each submission, in which CLASS stands for the path.
func wantClass(t *testing.T, path string, want ...string) {
	t.Helper()
	var got []string
	for _, s := range openClass(t, class.Class{Dir: path}) {
		got = append(got, strings.ReplaceAll(fmt.Sprintf("%s %v %v", s.Name, s.HandIn, s.Err), path, "CLASS"))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", filepath.Base(path), diff)
	}
}

func TestAClassIsTheSamePackedOrNot(t *testing.T) {
	files := map[string]string{
		"leeann_LATE_101_9001_data.txt": "", "leeann_LATE_101_9002_run-1.sh": idle,
		"leeann_102_9003_final.zip": zipped(map[string]string{"final/run.sh": idle}), "leeann_102_9004_report.pdf": "",
		"wubo_103_link.html":                      "",
		". Raj_11_assignsubmission_file/bot.sh":   idle,
		"Zoe\u0308_12_assignsubmission_file_a.sh": idle,
		"model.sh":                                 idle,
		"__MACOSX/._leeann_102_9003_final.zip":     "",
		"._Zoe_12_assignsubmission_file_bot.sh":    "",
		"Zoe\u0308_12_assignsubmission_comments/a": "",
	}
	wrapped := map[string]string{"__MACOSX/._week": ""}
	for name, content := range files {
		wrapped["week/"+name] = content
	}
	for _, c := range []struct{ path, zoe string }{
		{write(t.TempDir(), files), "Zoe\u0308"}, {write(t.TempDir(), wrapped), "Zoe\u0308"},
		{saveClass(t, zipped(files)), "Zoë"}, {saveClass(t, zipped(wrapped)), "Zoë"},
	} {
		wantClass(t, c.path,
			". Raj_11_assignsubmission_file {moodle 11 . Raj false 0} <nil>",
			c.zoe+"_12_assignsubmission_file_a {moodle 12 Zoë false 0} <nil>",
			"leeann_102_9003_final {canvas 102 leeann false 9004} <nil>",
			"leeann_LATE_101_9002_run-1 {canvas 101 leeann true 9002} <nil>",
			"model {   false 0} <nil>",
			"wubo_103_link.html {canvas 103 wubo false 0} text or a link was handed in, and no file: see wubo_103_link.html",
		)
	}
}

func TestABadEntryIsOnlyItsStudentsProblem(t *testing.T) {
	class := zipped(map[string]string{
		"../outside.sh":                            idle,
		"A_1_assignsubmission_file/a.zip":          "PK",
		"B_2_assignsubmission_file/../x/run.sh":    idle,
		"C_3_assignsubmission_file_run.sh":         "intact",
		"J\x81rgen_4_assignsubmission_file/bot.sh": idle,
		"section.zip":                              zipped(map[string]string{"a_1_2_bot.sh": idle, "b_3_4_util.txt": ""}),
	})
	wantClass(t, saveClass(t, strings.Replace(class, "intact", "broken", 1)),
		"A_1_assignsubmission_file {moodle 1 A false 0} a.zip: it is damaged, or not a zip or tar archive: zip: not a valid zip file",
		`B_2_assignsubmission_file {moodle 2 B false 0} the path "B_2_assignsubmission_file/../x/run.sh" leads out of it`,
		`C_3_assignsubmission_file_run {moodle 3 C false 0} C_3_assignsubmission_file_run.sh: unpacking "C_3_assignsubmission_file_run.sh": zip: checksum error`,
		"Jürgen_4_assignsubmission_file {moodle 4 Jürgen false 0} <nil>",
		`outside {   false 0} the path "../outside.sh" leads out of it`,
		"section {   false 0} it holds the hand-ins of several students: name it as a class of its own",
	)
}

func TestOnlyAWrapperIsLookedInto(t *testing.T) {
	wantClass(t, saveClass(t, zipped(map[string]string{"all/bot-a/run.sh": idle, "all/bot-b/run.sh": idle})),
		"bot-a {   false 0} <nil>", "bot-b {   false 0} <nil>")
	wantClass(t, saveClass(t, zipped(map[string]string{"A_1_assignsubmission_file/run.sh": idle})),
		"A_1_assignsubmission_file {moodle 1 A false 0} <nil>")
	clones := map[string]string{"x/pw-a-b/.git/HEAD": "", "x/pw-a-b/run.sh": idle, "x/pw-c/.git/HEAD": "", "x/pw-c/run.sh": idle}
	for _, path := range []string{write(t.TempDir(), clones), saveClass(t, zipped(clones))} {
		wantClass(t, path, "pw-a-b {github a-b a-b false 0} <nil>", "pw-c {github c c false 0} <nil>")
	}
}

func TestTheSameFilesAreTheSameVersion(t *testing.T) {
	files := map[string]string{"run.sh": ". ./lib.sh", "lib.sh": idle}
	w := open(t)
	for _, run := range [][]string{nil, {"sh", "{}/run.sh"}} {
		digests := map[string]int{}
		for _, s := range openClass(t, class.Class{Run: run, Dir: saveClass(t, zipped(map[string]string{
			"a_1_10_run.sh": files["run.sh"], "a_1_11_lib.sh": idle,
			"b_LATE_2_20_run-2.sh": files["run.sh"], "b_LATE_2_21_lib-1.sh": idle,
			"C_3_assignsubmission_file/mine.zip": zipped(files),
		}))}) {
			check(s.Err)
			p := must(w.Prepare(t.Context(), s.Source))
			wantPlays(t, p)
			digests[p.Digest()]++
		}
		if got := slices.Collect(maps.Values(digests)); !slices.Equal(got, []int{3}) {
			t.Errorf("with %q, got %v", run, digests)
		}
	}
}

func TestMessagesNameTheArchive(t *testing.T) {
	const tell = `echo "$0" >&2`
	dir := saveClass(t, zipped(map[string]string{
		"A_1_assignsubmission_file/a.zip":  zipped(map[string]string{"run.sh": tell}),
		"B_2_assignsubmission_file/run.sh": tell,
		"C_3_assignsubmission_file_run.sh": tell,
	}))
	want := []string{"/A_1_assignsubmission_file/a.zip/run.sh\n", "/B_2_assignsubmission_file/run.sh\n", "/C/run.sh\n"}
	w := open(t)
	for i, s := range openClass(t, class.Class{Dir: dir}) {
		if got := must(play(must(w.Prepare(t.Context(), s.Source)))).Faults[0].Stderr; got != dir+want[i] {
			t.Errorf("got %q, want %q", got, dir+want[i])
		}
	}
	for _, s := range openClass(t, class.Class{Dir: dir, Run: []string{"sh", "{}/other.sh"}}) {
		if got := fmt.Sprint(s.Err); !strings.HasPrefix(got, `there is no file "`+dir) {
			t.Errorf("got %s", got)
		}
	}
}

func TestAClassLeavesNoScratch(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	countRuns := func() int { return len(must(os.ReadDir(filepath.Join(cache.Dir(), "runs")))) }
	_, closeClass, err := class.Class{Dir: saveClass(t, zipped(map[string]string{"a.sh": idle}))}.Open(t.Context())
	check(err)
	during := countRuns()
	closeClass()
	_, _, err = class.Class{Dir: saveClass(t, zipped(nil))}.Open(t.Context())
	if after := countRuns(); during != 1 || after != 0 || !strings.Contains(fmt.Sprint(err), "is empty") {
		t.Errorf("got %d folders, then %d, and error %v", during, after, err)
	}
}

func TestAMarkHasTheFilesAndTheEarliestTimeThatShowsThem(t *testing.T) {
	long, lately := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC), time.Date(2021, 1, 1, 0, 0, 0, 0, time.UTC)
	markOf := func(path string, saved time.Time) class.Mark {
		check(filepath.WalkDir(path, func(path string, _ os.DirEntry, _ error) error { return os.Chtimes(path, saved, saved) }))
		return openClass(t, class.Class{Dir: path})[0].Mark
	}
	var dated bytes.Buffer
	archive := zip.NewWriter(&dated)
	must(io.WriteString(must(archive.CreateHeader(&zip.FileHeader{Name: "red_2_91_a.sh", Modified: long})), "a"))
	check(archive.Close())

	first := markOf(write(t.TempDir(), map[string]string{"red_1_91_a.sh": "a"}), lately)
	got := []class.Mark{
		first, markOf(saveClass(t, zipped(map[string]string{"red_LATE_1_91_a.sh": "a"})), lately), markOf(saveClass(t, dated.String()), lately),
	}
	want := []class.Mark{{Files: first.Files, Time: lately, Archived: false}, {Files: first.Files, Time: lately, Archived: false}, {Files: first.Files, Time: long.Add(2 * time.Second), Archived: true}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	changed := markOf(write(t.TempDir(), map[string]string{"red_1_91_a.sh": "b"}), time.Now().Add(time.Hour))
	if changed.Files == first.Files || changed.Time.After(time.Now()) {
		t.Errorf("other files from the future have the mark %v", changed)
	}
}
