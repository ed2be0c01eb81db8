package cmd

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The parts of a page that a reader acts on: an indented "$ command" with the indented
// lines that it prints, or a diff whose first line names a file.
var tutorialStep = regexp.MustCompile("(?m)^    \\$ (.*)\n((?:\n*    [^$].*\n)*)|^```diff\n--- (.*)\n((?:[-+].*\n)+)```$")

func TestTheTutorialIsTrue(t *testing.T) {
	if !*toolchains || testing.Short() {
		t.Skip("it runs with -toolchains, and without -short")
	}
	t.Parallel()
	for _, program := range []string{"git", "sh"} {
		_, err := exec.LookPath(program)
		need(t, program, err)
	}
	build(t)
	page, err := os.ReadFile("../docs/writing-bots.md")
	if err != nil {
		t.Fatal(err)
	}
	steps := tutorialStep.FindAllStringSubmatch(string(page), -1)
	if want := strings.Count(string(page), "    $ ") + strings.Count(string(page), "```diff"); len(steps) != want || want == 0 {
		t.Fatalf("understood %d of the page's %d steps", len(steps), want)
	}
	dir := t.TempDir()
	for _, step := range steps {
		line, printed, file, diff := step[1], step[2], step[3], step[4]
		if file != "" {
			applyDiff(t, filepath.Join(dir, file), diff)
		} else if got := runAsReader(t, dir, line); !patternOf(printed).MatchString(got) {
			t.Fatalf("%s printed\n%s\nbut the page has\n%s", line, got, printed)
		}
	}
}

// runAsReader returns what a shell command prints on stdout. An answer of "no" is no failure.
func runAsReader(t *testing.T, dir, line string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "sh", "-c", line)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(os.Environ(),
		"PATH="+binDir+string(os.PathListSeparator)+os.Getenv("PATH"),
		"XDG_CACHE_HOME="+filepath.Join(binDir, "cache"), "GOCACHE="+goEnv(t, "GOCACHE"),
		"GIT_CONFIG_GLOBAL="+os.DevNull,
		"GIT_AUTHOR_NAME=reader", "GIT_AUTHOR_EMAIL=reader@example.org",
		"GIT_COMMITTER_NAME=reader", "GIT_COMMITTER_EMAIL=reader@example.org")
	stdout, err := cmd.Output()
	exit, hasExited := errors.AsType[*exec.ExitError](err)
	answeredNo := hasExited && exit.ExitCode() == 1 && len(stdout) > 0
	if err != nil && !answeredNo {
		t.Fatalf("%s: %v\n%s", line, err, stderr.String())
	}
	return string(stdout)
}

// patternOf matches exactly the indented lines, where "…" stands for any lines.
func patternOf(printed string) *regexp.Regexp {
	unindented := regexp.MustCompile(`(?m)^    `).ReplaceAllString(printed, "")
	return regexp.MustCompile(`^` + strings.ReplaceAll(regexp.QuoteMeta(unindented), "…\n", `(?:.*\n)+`) + `$`)
}

// applyDiff replaces the "-" lines, which must occur once in the file, with the "+" lines.
func applyDiff(t *testing.T, path, diff string) {
	t.Helper()
	sides := map[byte]string{}
	for line := range strings.Lines(diff) {
		sides[line[0]] += line[1:]
	}
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if count := strings.Count(string(content), sides['-']); count != 1 {
		t.Fatalf("%s has these lines %d times:\n%s", path, count, sides['-'])
	}
	if err := os.WriteFile(path, []byte(strings.Replace(string(content), sides['-'], sides['+'], 1)), 0o666); err != nil {
		t.Fatal(err)
	}
}
