package cmd

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/nats-io/nats-server/v2/server"
)

// commitFiles makes dir a repository, whose one commit has the files.
func commitFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	_, err := exec.LookPath("git")
	need(t, "git", err)
	writeFiles(t, dir, files)
	shell := exec.Command("sh", "-ec", `unset $(git rev-parse --local-env-vars); export HOME=$PWD
		git init -q; git add .; git -c user.name=a -c user.email=a@example.com commit -qm first`)
	shell.Dir = dir
	output(t, shell)
}

func TestAWorkerPlaysARevisionFromAnUnchangedCopy(t *testing.T) {
	t.Parallel()
	s := newSite(t, server.Options{JetStream: true})
	commitFiles(t, s.dir+"/repo", map[string]string{"mybot/bot.sh": napper})
	writeFiles(t, s.dir, map[string]string{"repo/mybot/bot.sh": "exit 1", "copy/bot.sh": napper})
	run := func(folder string) []string {
		return []string{"tournament", "--maps", "1", "--turns", "5", "--turn-time", "0", "--out", folder, "random", "repo/mybot@HEAD 0"}
	}
	output(t, command(t, s.dir, "planetwars", run("local")...))
	s.worker("copy 0")
	s.finish(s.background(run("remote")...))
	if diff := cmp.Diff(s.games("local"), s.games("remote")); diff != "" || len(s.games("remote")) != 2 {
		t.Errorf("the games are %q\n%s", s.games("remote"), diff)
	}
}

func TestSubmitUploadsARevision(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	commitFiles(t, dir, map[string]string{"mybot/bot.py": "committed"})
	writeFiles(t, dir, map[string]string{"mybot/bot.py": "edited", "mybot/new.py": "untracked"})
	uploads := make(chan []byte, 1)
	site := imitationSite(t, map[string]http.HandlerFunc{"POST /api/uploads": func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		uploads <- body
		answerWith(http.StatusOK, `{"id": "1", "state": "waiting"}`)(w, r)
	}})
	if said, status := submit(t, dir, someToken, site, "mybot@HEAD"); status != 0 || !strings.Contains(said, "Uploaded mybot.tar.gz") {
		t.Fatalf("status %d:\n%s", status, said)
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(<-uploads))
	if err != nil {
		t.Fatal(err)
	}
	got, archive := map[string]string{}, tar.NewReader(unzipped)
	for header, err := archive.Next(); err == nil; header, err = archive.Next() {
		content, _ := io.ReadAll(archive)
		got[header.Name] = string(content)
	}
	if diff := cmp.Diff(map[string]string{"./": "", "bot.py": "committed"}, got); diff != "" {
		t.Error(diff)
	}
}
