package cmd

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// Each code block of the manual says what it is after its opening fence:
//
//	sh              commands, which must succeed
//	console         commands after "$ ", each with what it prints; "…" stands for any lines
//	python          a program, which goes on from the page's earlier ones
//	diff            an edit of the file that its first line names
//	KIND file=PATH  the content of a file
//	text            none of these
//
// A command that ends in "# needs WHAT" is not run, but the packages that it names must exist.
// One that ends in "# in a checkout" runs there, and one that ends in "&" runs for the rest
// of the page.
var (
	fencedBlock    = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```\n")
	strayBlock     = regexp.MustCompile("(?m)^(\n(    |\t)|\\s*(```|~~~)).*")
	shellCommand   = regexp.MustCompile(`(?m)^((?:.*\\\n)*.+)\n`)
	shownCommand   = regexp.MustCompile(`(?m)^\$ (.+)\n((?:(?:[^$\n].*)?\n)*)`)
	hiddenCommand  = regexp.MustCompile(`(?m)^\s*(\$|go|planetwars|playgame) `)
	packagePath    = regexp.MustCompile(` \./(bots|cmd|engine|tournament)[\w/]*`)
	needsSomething = regexp.MustCompile(` # needs \S.*$`)
)

// The addresses that the pages use. A reader has free ports in their place.
const siteAddress, natsAddress = "127.0.0.1:8080", "127.0.0.1:4222"

// forEachPage runs a test on the text of each page, less its code blocks, and on those blocks.
func forEachPage(t *testing.T, test func(t *testing.T, path, prose string, blocks [][]string)) {
	paths, err := filepath.Glob("../docs/*.md")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no pages: %v", err)
	}
	for _, path := range append(paths, "../README.md") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			page := readText(t, path)
			test(t, path, fencedBlock.ReplaceAllString(page, ""), fencedBlock.FindAllStringSubmatch(page, -1))
		})
	}
}

func TestTheManualsLinksResolve(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	forEachPage(t, func(t *testing.T, path, prose string, _ [][]string) {
		for _, match := range link.FindAllStringSubmatch(prose, -1) {
			target, anchor := path, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(path), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", match[0], err)
			} else if anchor != "" && !slices.Contains(anchorsOf(readText(t, target)), anchor) {
				t.Errorf("%s: there is no such heading", match[0])
			}
		}
	})
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(page string) (anchors []string) {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(fencedBlock.ReplaceAllString(page, ""), -1) {
		anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return anchors
}

func TestTheManualsExamplesWork(t *testing.T) {
	needToolchains(t)
	for _, program := range []string{"bash", "cc", "curl", "git", "python3"} {
		_, err := exec.LookPath(program)
		need(t, program, err)
	}
	need(t, "bubblewrap", trySandbox())
	build(t)
	forEachPage(t, func(t *testing.T, _, prose string, blocks [][]string) {
		if stray := strayBlock.FindString(prose); stray != "" {
			t.Errorf("this block is indented, and does not say what it is: %s", stray)
		}
		r := newReader(t, blocks)
		for _, block := range blocks {
			r.follow(block[1], block[2])
		}
	})
}

// A reader does what one page says, starting in an empty folder.
type reader struct {
	*testing.T
	dir, checkout string
	env           []string
	addresses     *strings.Replacer
	site          string
	python        string // the page's programs so far
}

func newReader(t *testing.T, blocks [][]string) *reader {
	checkout, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	r := &reader{T: t, dir: t.TempDir(), checkout: checkout}
	path, code := []string{binDir, os.Getenv("PATH")}, fmt.Sprint(blocks)
	r.env = append(os.Environ(), "CHECKOUT="+checkout, "BROWSER=true", "TMPDIR="+t.TempDir(),
		"XDG_CACHE_HOME="+filepath.Join(binDir, "cache"), "XDG_CONFIG_HOME="+t.TempDir(),
		"GOCACHE="+goCache(t), "GOBIN="+t.TempDir(), "GOPROXY=off",
		"GIT_CONFIG_GLOBAL="+os.DevNull,
		"GIT_AUTHOR_NAME=reader", "GIT_AUTHOR_EMAIL=reader@example.org",
		"GIT_COMMITTER_NAME=reader", "GIT_COMMITTER_EMAIL=reader@example.org")
	if strings.Contains(code, "```python") {
		python, err := exec.LookPath(os.Getenv("PLANETWARS_PYTHON"))
		need(t, "a Python with Gymnasium and pyarrow, in PLANETWARS_PYTHON", err)
		path = slices.Insert(path, 1, filepath.Dir(python))
		r.env = append(r.env, "PYTHONPATH="+filepath.Join(checkout, "cmd/python/src"), "PYTHONDONTWRITEBYTECODE=1")
	}
	r.env = append(r.env, "PATH="+strings.Join(path, string(os.PathListSeparator)))
	var nats string
	if strings.Contains(code, natsAddress) {
		nats = startNATS(t)
	}
	r.site = unusedAddress(t)
	r.addresses = strings.NewReplacer(siteAddress, r.site, natsAddress, nats)
	return r
}

func (r *reader) follow(kind, code string) {
	_, file, isFile := strings.Cut(kind, " file=")
	switch {
	case isFile:
		writeFiles(r, r.dir, map[string]string{file: code})
	case kind == "sh":
		for _, command := range r.split(shellCommand, code) {
			r.run(command[1])
		}
	case kind == "console":
		for _, command := range r.split(shownCommand, code) {
			if got := r.run(command[1]); !patternOf(command[2]).MatchString(got) {
				r.Fatalf("%s printed\n%s\nbut the page has\n%s", command[1], got, command[2])
			}
		}
	case kind == "python":
		r.python += code
		writeFiles(r, r.dir, map[string]string{"example.py": r.python})
		output(r, r.shell("python3 example.py"))
	case kind == "diff":
		header, diff, _ := strings.Cut(code, "\n")
		applyDiff(r.T, filepath.Join(r.dir, strings.TrimPrefix(header, "--- ")), diff)
	case kind != "text" || hiddenCommand.MatchString(code):
		r.Errorf("this block of kind %q is not run:\n%s", kind, code)
	}
}

// split returns a block's commands, which must make up all of it.
func (r *reader) split(command *regexp.Regexp, code string) [][]string {
	if rest := command.ReplaceAllString(code, ""); rest != "" {
		r.Fatalf("this is no command: %q", rest)
	}
	return command.FindAllStringSubmatch(code, -1)
}

// run returns what a command prints on stdout. An answer of "no" or "undecided" is no failure.
func (r *reader) run(line string) string {
	if needsSomething.MatchString(line) {
		r.Log("not run:", line)
		for _, pkg := range packagePath.FindAllString(line, -1) {
			if _, err := os.Stat(filepath.Join(r.checkout, pkg[1:])); err != nil {
				r.Errorf("%s: %v", line, err)
			}
		}
		return ""
	}
	defer func(began time.Time) { r.Logf("ran in %.1fs: %s", time.Since(began).Seconds(), line) }(time.Now())
	if line, ok := strings.CutSuffix(line, " &"); ok {
		r.runInBackground(line)
		return ""
	}
	var stderr strings.Builder
	cmd := r.shell(line)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	exit, hasExited := errors.AsType[*exec.ExitError](err)
	asks := strings.HasPrefix(line, "planetwars compare ") || strings.HasPrefix(line, "planetwars test ")
	answeredNo := asks && hasExited && (exit.ExitCode() == 1 || exit.ExitCode() == 3)
	if err != nil && !answeredNo {
		r.Fatalf("%s: %v\n%s%s", line, err, stdout, stderr.String())
	}
	return string(stdout)
}

// runInBackground starts a command that must last until the page ends.
func (r *reader) runInBackground(line string) {
	var stderr strings.Builder
	cmd := r.shell("exec " + line)
	cmd.Stderr = &stderr
	start(r, cmd)
	r.Cleanup(func() {
		if err := cmd.Wait(); cmd.ProcessState.Exited() {
			r.Errorf("%s ended early: %v\n%s", line, err, stderr.String())
		}
	})
	if strings.Contains(line, siteAddress) {
		eventually(r, "the site is up", func() bool {
			conn, err := net.Dial("tcp", r.site)
			return err == nil && conn.Close() == nil
		})
	}
}

func (r *reader) shell(line string) *exec.Cmd {
	cmd := exec.CommandContext(r.Context(), "bash", "-o", "pipefail", "-c", r.addresses.Replace(line))
	cmd.Dir, cmd.Env = r.dir, r.env
	if strings.HasSuffix(line, " # in a checkout") {
		cmd.Dir = r.checkout
	}
	return cmd
}

func startNATS(t *testing.T) (address string) {
	nats, err := server.NewServer(&server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(nats.Shutdown)
	if nats.Start(); !nats.ReadyForConnections(time.Minute) {
		t.Fatal("the NATS server did not start")
	}
	return nats.Addr().String()
}

func unusedAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

func readText(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// patternOf matches exactly these lines, where "…" stands for any lines.
func patternOf(printed string) *regexp.Regexp {
	return regexp.MustCompile(`^` + strings.ReplaceAll(regexp.QuoteMeta(printed), "…\n", `(?:.*\n)+`) + `$`)
}

// applyDiff replaces the "-" lines, which must occur once in the file, with the "+" lines.
func applyDiff(t *testing.T, path, diff string) {
	t.Helper()
	sides := map[byte]string{}
	for line := range strings.Lines(diff) {
		sides[line[0]] += line[1:]
	}
	content := readText(t, path)
	if count := strings.Count(content, sides['-']); count != 1 {
		t.Fatalf("%s has these lines %d times:\n%s", path, count, sides['-'])
	}
	if err := os.WriteFile(path, []byte(strings.Replace(content, sides['-'], sides['+'], 1)), 0o666); err != nil {
		t.Fatal(err)
	}
}
