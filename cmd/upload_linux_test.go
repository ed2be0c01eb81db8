package cmd

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/planetwars/planetwars/cmd/internal/web/upload"
)

var uploads = flag.Bool("uploads", false, "run the slow tests of uploads")

// needUploads must come first in a test whose name starts with TestUploads.
func needUploads(t *testing.T) {
	t.Helper()
	if !*uploads {
		t.Skip("it runs with -uploads")
	}
	t.Parallel()
}

const idleScript = "#!/bin/sh\nwhile read l; do [ \"$l\" = go ] && echo go; done\n"

// newSeason returns a folder that holds the league "season", which can take uploads.
func newSeason(t *testing.T) (dir string) {
	needSandbox(t)
	dir = t.TempDir()
	output(t, command(t, dir, "planetwars", "league", "init", "season", "--sandbox", "--anchor", "rage", "--turns", "2", "--turn-time", "0"))
	return dir
}

// askSite returns the status of an answer, or 0 if there is no whole one.
func askSite(t *testing.T, method, address, token, body string, answer any) int {
	request, err := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(body))
	if err != nil {
		panic(err)
	}
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	if json.NewDecoder(response.Body).Decode(answer) != nil {
		return 0
	}
	return response.StatusCode
}

func uploadsOn(t *testing.T, site *website, token string) []upload.Upload {
	t.Helper()
	var list struct{ Uploads []upload.Upload }
	if status := askSite(t, http.MethodGet, site.url+"api/uploads", token, "", &list); status != http.StatusOK {
		t.Fatalf("status %d\n%s", status, site.stderr)
	}
	return list.Uploads
}

func awaitVerdicts(t *testing.T, site *website, token string) (all []upload.Upload) {
	t.Helper()
	eventually(t, "all uploads are judged", func() bool {
		time.Sleep(20 * time.Millisecond)
		all = uploadsOn(t, site, token)
		return !slices.ContainsFunc(all, func(u upload.Upload) bool { return !u.State.IsFinal() })
	})
	return all
}

func TestASubmittedFolderPlays(t *testing.T) {
	t.Parallel()
	dir := newSeason(t)
	token := newToken(t, dir, "season", "ann")
	writeFiles(t, dir, map[string]string{
		"mine/planetwars.toml": "build = 'echo careful; [ ! -e .git ]'\nrun = './go.sh'", "mine/go.sh": idleScript, "mine/.git/config": "", "notes": "x",
	})
	site := startSite(t, dir, "season", "--uploads", "--play", "--jobs", "1", "--deadline", "2999-01-15T23:59:00-05:00")
	if said, status := submit(t, dir, token, site.url, "mine"); status != 0 || !strings.Contains(said, "careful") || !strings.Contains(said, "version 1") {
		t.Fatalf("status %d:\n%s", status, said)
	}
	if said, status := submit(t, dir, token, site.url, "notes"); status != 2 || !strings.Contains(said, "version 1 plays on") {
		t.Errorf("status %d:\n%s", status, said)
	}
	eventually(t, "its games are on the site", func() bool { return gamesOnSite(t, site, "bot=ann") > 0 })
	log := site.stderr.String()
	if !strings.Contains(log, "15 January 2999, 23:59:00 (UTC-05:00)") || !strings.Contains(log, "ann uploaded mine.tar.gz") || strings.Contains(log, token) {
		t.Errorf("the server says:\n%s", log)
	}
	if info, err := os.Stat(filepath.Join(dir, "season/uploads")); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the inbox is %v, %v", info, err)
	}
}

// openTerminal returns both ends of a pseudo-terminal.
func openTerminal(t *testing.T) (keyboard, terminal *os.File) {
	t.Helper()
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	need(t, "a terminal", err)
	t.Cleanup(func() { keyboard.Close() })
	need(t, "a terminal", unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	need(t, "a terminal", err)
	terminal, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	need(t, "a terminal", err)
	t.Cleanup(func() { terminal.Close() })
	return keyboard, terminal
}

func TestSubmitAsksForTheTokenWithoutEcho(t *testing.T) {
	t.Parallel()
	keyboard, terminal := openTerminal(t)
	echoes := func() bool {
		settings, err := unix.IoctlGetTermios(int(terminal.Fd()), unix.TCGETS)
		return err != nil || settings.Lflag&unix.ECHO != 0
	}

	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"a.py": "x"})
	site := imitationSite(t, map[string]http.HandlerFunc{"GET /api/account": func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") == "Bearer "+someToken {
			_, _ = io.WriteString(w, `{"entrant": "ann"}`)
		}
	}})
	for want, reply := range map[int]func(*exec.Cmd){
		0:   func(*exec.Cmd) { fmt.Fprintln(keyboard, someToken) },
		130: func(cmd *exec.Cmd) { _ = cmd.Process.Signal(syscall.SIGINT) },
	} {
		cmd := command(t, dir, "planetwars", "submit", site, "a.py")
		cmd.Stdin, cmd.Env = terminal, append(cmd.Env, "PLANETWARS_TOKEN=")
		start(t, cmd)
		eventually(t, "the echo is off", func() bool { return !echoes() })
		reply(cmd)
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != want || !echoes() {
			t.Errorf("it ends with %v, want status %d; the echo is on: %v", err, want, echoes())
		}
	}
}

// A sender uploads ever new versions for one entrant, and notes those that are accepted.
type sender struct {
	name, token string
	sent        int
	accepted    []string
}

// sendUntilKilled returns when the site no longer answers.
func (s *sender) sendUntilKilled(t *testing.T, site *website) {
	for {
		s.sent++
		var u upload.Upload
		switch status := askSite(t, http.MethodPost, site.url+"api/uploads?file=bot.sh", s.token, fmt.Sprint(idleScript, "# ", s.name, s.sent), &u); status {
		case http.StatusAccepted:
			s.accepted = append(s.accepted, u.ID)
		case http.StatusTooManyRequests:
			time.Sleep(20 * time.Millisecond)
		case 0:
			return
		default:
			t.Errorf("status %d", status)
			return
		}
	}
}

func TestUploadsOutlastKillsAtAnyMoment(t *testing.T) {
	needUploads(t)
	const rounds, killsInARound = 6, 4 // one more in a row would have an upload refused as the cause
	dir, rng := newSeason(t), rand.New(rand.NewPCG(1, 2))
	organiser := newToken(t, dir, "season", "--organiser")
	var everyone []*sender
	for round := range rounds {
		var senders []*sender // new ones, who are far from the limit on rate
		for i := range 5 {
			name := fmt.Sprintf("e%d-%d", round, i)
			senders = append(senders, &sender{name: name, token: newToken(t, dir, "season", name)})
		}
		everyone = append(everyone, senders...)
		for kill := range killsInARound {
			site := startSite(t, dir, "season", "--uploads")
			var sending sync.WaitGroup
			for _, s := range senders {
				sending.Go(func() { s.sendUntilKilled(t, site) })
			}
			longest := 1500 * time.Millisecond
			if kill == 0 { // the queues are empty, so uploads are arriving
				longest = 30 * time.Millisecond
			}
			time.Sleep(time.Duration(rng.Int64N(int64(longest))))
			site.kill()
			sending.Wait()
		}
		site := startSite(t, dir, "season", "--uploads")
		awaitVerdicts(t, site, organiser)
		site.kill()
	}

	site := startSite(t, dir, "season", "--uploads")
	var manifest struct {
		Bots []struct{ Name, Path string }
	}
	if data, err := os.ReadFile(filepath.Join(dir, "season/manifest.json")); err != nil || json.Unmarshal(data, &manifest) != nil {
		t.Fatal("the manifest cannot be read: ", err)
	}
	origins, total := map[string]string{}, 0
	for _, b := range manifest.Bots {
		origins[b.Name] = b.Path
	}
	for _, s := range everyone {
		all := uploadsOn(t, site, s.token)
		slices.Reverse(all)
		var known []string // an upload may be stored though its answer was lost
		for i, u := range all {
			if u.State != upload.Entered || u.Version != i+1 || !*u.Passed || !strings.Contains(origins[fmt.Sprint(s.name, "@", i+1)], u.ID) {
				t.Errorf("upload %d of %s is %+v", i+1, s.name, u)
			}
			if slices.Contains(s.accepted, u.ID) {
				known = append(known, u.ID)
			}
		}
		if !slices.Equal(known, s.accepted) {
			t.Errorf("%s had %v accepted, and the site has %v", s.name, s.accepted, known)
		}
		total += len(all)
	}
	if stored, _ := os.ReadDir(filepath.Join(dir, "season/uploads")); total == 0 || len(stored) != total+1 || len(manifest.Bots) != total+1 {
		t.Errorf("%d uploads left %d versions with the anchor, and %d files with the lock", total, len(manifest.Bots), len(stored))
	}
	t.Logf("%d uploads, %d kills", total, rounds*killsInARound)
}

func TestUploadsAreWaitedForAcrossARestart(t *testing.T) {
	needUploads(t)
	dir := newSeason(t)
	token := newToken(t, dir, "season", "ann")
	writeFiles(t, dir, map[string]string{"mine/planetwars.toml": "build = 'sleep 2'\nrun = './go.sh'", "mine/go.sh": idleScript})
	site, said := startSite(t, dir, "season", "--uploads"), new(sharedText)
	cmd := command(t, dir, "planetwars", "submit", site.url, "mine")
	cmd.Env, cmd.Stdout, cmd.Stderr = append(cmd.Env, "PLANETWARS_TOKEN="+token), said, said
	start(t, cmd)
	eventually(t, "it is accepted", func() bool { return strings.Contains(said.String(), "Uploaded") })
	site.kill()
	eventually(t, "submit has noticed, or has ended", func() bool {
		return slices.ContainsFunc([]string{"does not answer", "Your page", "planetwars:"}, func(s string) bool { return strings.Contains(said.String(), s) })
	})
	// The deadline has passed, but not before the upload was accepted.
	startSite(t, dir, "season", "--uploads", "--listen", strings.Split(site.url, "/")[2], "--deadline", time.Now().Format(time.RFC3339Nano))
	if err := cmd.Wait(); err != nil || !strings.Contains(said.String(), "entered as version 1") {
		t.Errorf("%v:\n%s", err, said)
	}
}

func TestUploadsAreJustFilesWhateverTheirNames(t *testing.T) {
	needUploads(t)
	dir := newSeason(t)
	_, err := exec.LookPath("javac")
	need(t, "javac", err)
	writeFiles(t, dir, map[string]string{"class/leeann_101_9001_bot.sh": idleScript})
	output(t, command(t, dir, "planetwars", "league", "add", "season", "--bots-from", "class"))
	token := newToken(t, dir, "season", "bo")
	site := startSite(t, dir, "season", "--uploads")
	const java = `public class My_1_2_Bot { public static void main(String[] a) {
		for (var in = new java.util.Scanner(System.in); in.hasNextLine();) if (in.nextLine().equals("go")) System.out.println("go"); } }`
	for i, name := range []string{"max2", "x=y", "-rf", "../a", ".hidden.sh", "._b", "leeann_101_9002_bot.sh", "<b>$(id) 'é'.sh", "leeann@1", "My_1_2_Bot.java"} {
		content := idleScript
		if strings.HasSuffix(name, ".java") {
			content = java
		}
		askSite(t, http.MethodPost, site.url+"api/uploads?file="+url.QueryEscape(name), token, content, new(any))
		if u := awaitVerdicts(t, site, token)[0]; u.State != upload.Entered || u.Version != i+1 || u.File != filepath.Base(name) || !*u.Passed {
			t.Errorf("%s: got %+v", name, u)
		}
	}
	who := output(t, command(t, dir, "planetwars", "league", "who", "season"))
	if !regexp.MustCompile(`\A.*\n leeann +\S+ +1 +canvas.*\n bo +\S+ +10 +upload.*\n\z`).MatchString(who) {
		t.Errorf("a file's name has changed the students, or another's bot:\n%s", who)
	}
}

func TestUploadsStayInTheSandbox(t *testing.T) {
	needUploads(t)
	dir := newSeason(t)
	for _, tool := range []string{"gcc", "make"} {
		_, err := exec.LookPath(tool)
		need(t, tool, err)
	}
	writeFiles(t, dir, map[string]string{"class/marked_101_9001_bot.sh": idleScript + "# source-of-rival", "outside/marker": "#!/bin/sh\n# text-of-marker"})
	output(t, command(t, dir, "planetwars", "league", "add", "season", "--bots-from", "class"))
	token := newToken(t, dir, "season", "ann")
	site := startSite(t, dir, "season", "--uploads", "--play", "--jobs", "1")

	rival, _ := filepath.Glob(dir + "/season/bots/*/files/*/bot.sh")
	if len(rival) != 1 {
		t.Fatalf("the rival is kept in %v", rival)
	}
	private := []string{rival[0], dir + "/season/tokens.json", dir + "/season/students.json", dir + "/outside/marker"}
	pry := "set +e; touch " + dir + "/outside/written; cat " + strings.Join(private, " ") + " >&2; echo tried >&2"
	var includes strings.Builder
	for _, path := range private {
		fmt.Fprintf(&includes, "#if __has_include(%[1]q)\n#include %[1]q\n#endif\n", path)
	}
	for name, files := range map[string]map[string]string{
		"build":    {"planetwars.toml": fmt.Sprintf("build = %q\nrun = './a.sh'", pry), "a.sh": idleScript},
		"makefile": {"Makefile": "all:\n\t" + pry + "; false", "main.c": "int main() { tried }"},
		"include":  {"main.c": includes.String() + "#error tried\nint main() {}"},
		"start":    {"run.sh": pry},
		"probes":   {"run.sh": "read l; " + pry + "; echo 0 0 -1; echo go; cat >/dev/null"},
		"shebang":  {"run.sh": "#!./.cache/sh", ".cache/sh": "#!/bin/sh\n" + pry},
		"path":     {"planetwars.toml": "build = 'true'\nrun = 'env PATH=.cache:/usr/bin:/bin python3'", ".cache/python3": "#!/bin/sh\n" + pry},
		"named":    {"planetwars.toml": fmt.Sprintf("run = 'sh a.sh %s'", strings.Join(private, " ")), "a.sh": pry + "; echo go"},
		"preload":  {"planetwars.toml": "run = 'env BASH_ENV=./early ENV=./early bash a.sh'", "early": pry, "a.sh": ""},
	} {
		writeFiles(t, filepath.Join(dir, name), files)
		var packed strings.Builder
		tar := exec.CommandContext(t.Context(), "tar", "-C", dir, "-cf", "-", name)
		tar.Stdout = &packed
		need(t, "tar", tar.Run())
		var u upload.Upload
		askSite(t, http.MethodPost, site.url+"api/uploads?file=bot.tar", token, packed.String(), &u)
		awaitVerdicts(t, site, token)
		askSite(t, http.MethodGet, site.url+"api/uploads/"+u.ID, token, "", &u)
		shown := u.Summary + u.Build + u.Check
		if !strings.Contains(shown, "tried") {
			t.Errorf("%s did not get to try:\n%s", name, shown)
		}
		for _, secret := range []string{"source-of-rival", "planetwars-tokens", "planetwars-students", "text-of-marker", dir + "/season"} {
			if strings.Contains(shown, secret) {
				t.Errorf("%s is shown %s:\n%s", name, secret, shown)
			}
		}
	}

	if err := os.Symlink(private[1], filepath.Join(dir, "start/link")); err != nil {
		t.Fatal(err)
	}
	need(t, "tar", exec.CommandContext(t.Context(), "tar", "-C", dir, "-cf", dir+"/link.tar", "start").Run())
	if said, status := submit(t, dir, token, site.url, "link.tar"); status != 2 || !strings.Contains(said, "leads out of it") {
		t.Errorf("with a link, status %d:\n%s", status, said)
	}
	if _, err := os.Stat(dir + "/outside/written"); err == nil {
		t.Error("an upload has written outside")
	}
}

// behindPassword returns the address of a proxy for a site, which asks for a password as nginx's
// auth_basic does. The address has the password in it.
func behindPassword(t testing.TB, site *website) string {
	target, err := url.Parse(site.url)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "sesame" {
			askForPassword(w, r)
			return
		}
		httputil.NewSingleHostReverseProxy(target).ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	return strings.Replace(proxy.URL, "//", "//class:sesame@", 1) + "/"
}
