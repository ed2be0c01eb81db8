package server_test

import (
	"archive/zip"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/web/challenge"
	"github.com/planetwars/planetwars/cmd/internal/web/upload"
)

// run has the contest judge uploads and play challenges until the test ends.
func (c *openContest) run() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(c.t, err)
	ctx, stop := context.WithCancel(c.t.Context())
	var running sync.WaitGroup
	running.Go(func() { c.inbox.Run(ctx) })
	running.Go(func() {
		if err := c.server.Serve(ctx, listener); err != nil {
			c.t.Error(err)
		}
	})
	c.t.Cleanup(func() { stop(); running.Wait() })
}

// do takes a route such as "POST choice?version=1", and decodes the answer if it can.
func (c *openContest) do(route, secret, body string, answer any) (status int, reason string) {
	c.t.Helper()
	method, path, _ := strings.Cut(strings.ReplaceAll(route, "Ann Lee", "Ann+Lee"), " ")
	request, err := http.NewRequestWithContext(c.t.Context(), method, "http://"+c.address+"/api/"+path, strings.NewReader(body))
	check(c.t, err)
	if secret != "" {
		request.Header.Set("Authorization", "Bearer "+secret)
	}
	response, err := http.DefaultClient.Do(request)
	check(c.t, err)
	defer response.Body.Close()
	var refusal struct{ Error string }
	if response.StatusCode >= http.StatusBadRequest || answer == nil {
		answer = &refusal
	}
	check(c.t, json.NewDecoder(response.Body).Decode(answer))
	return response.StatusCode, refusal.Error
}

func (c *openContest) want(route, secret string, status int, reason string) {
	c.t.Helper()
	if got, why := c.do(route, secret, "x", nil); got != status || !strings.Contains(why, reason) {
		c.t.Errorf("%s: got %d %q, want %d and %q", route, got, why, status, reason)
	}
}

func (c *openContest) await(what string, holds func() bool) {
	c.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			c.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// judged sends a file to a route, and waits for the verdict.
func (c *openContest) judged(route, secret, content string) (u upload.Upload) {
	c.t.Helper()
	if status, why := c.do(route, secret, content, &u); status != http.StatusAccepted {
		c.t.Fatalf("%s: %d %s", route, status, why)
	}
	c.await("a verdict", func() bool { u = ask[upload.Upload](c.contest, "api/uploads/"+u.ID, secret); return u.State.IsFinal() })
	return u
}

type challenges struct{ Challenges []challenge.Challenge }

// challenge returns the id of the game, once it has been played.
func (c *openContest) challenge(query, secret string) string {
	c.t.Helper()
	c.want("POST challenges?"+query, secret, http.StatusAccepted, "")
	var last challenge.Challenge
	c.await("a challenge", func() bool {
		last = ask[challenges](c.contest, "api/challenges", secret).Challenges[0]
		return last.State == challenge.Played || last.State == challenge.Failed
	})
	if last.State != challenge.Played {
		c.t.Fatalf("%s: %+v", query, last)
	}
	return last.ID
}

// results returns every file of the folder but its uploads.
func (c *openContest) results() map[string]string {
	files, folder := map[string]string{}, os.DirFS(c.dir)
	check(c.t, fs.WalkDir(folder, ".", func(path string, _ fs.DirEntry, err error) error {
		if path == "uploads" {
			return fs.SkipDir
		}
		content, _ := fs.ReadFile(folder, path) // A folder has none.
		files[path] = string(content)
		return err
	}))
	return files
}

// talker returns a bot that writes on stderr and on stdout.
func talker(words string) string {
	return fmt.Sprintf(`while read l; do [ "$l" = go ] && echo %[1]s >&2 && echo %[1]s && echo go; done`, words)
}

// learner returns the archive of a talker that keeps a state.
func learner(t *testing.T, words string) string {
	var content strings.Builder
	archive := zip.NewWriter(&content)
	for name, text := range map[string]string{"bot.sh": "echo game >> learnt; " + talker(words), "planetwars.toml": `state = ["learnt"]`} {
		file, err := archive.Create(name)
		check(t, err)
		fmt.Fprintln(file, text)
	}
	check(t, archive.Close())
	return content.String()
}

func TestAnEntrantsRoutesNeedAnEntrantsToken(t *testing.T) {
	t.Parallel()
	c := newOpenContest(t, time.Time{})
	revoked := c.issue(course.Holder{Entrant: "cy"})
	c.issue(course.Holder{Entrant: "cy"})
	playing := []string{"POST trials?file=a.sh", "GET challenges", "POST challenges?bundled=rage", "POST choice?version=1"}
	for _, route := range append(playing, "GET versions", "GET versions/1/file") {
		c.want(route, "", http.StatusUnauthorized, "needs a token")
		c.want(route, revoked, http.StatusUnauthorized, "revoked")
		c.want(route, c.organiser, http.StatusForbidden, "an entrant's token")
	}

	c.add(imitation("bo", "2"))
	c.edit(func(l *course.Ledger) error { return l.Retire(t.Context(), "bo") })
	for secret, reason := range map[string]string{c.bo: "retired", c.issue(course.Holder{Entrant: "house"}): "anchor"} {
		for _, route := range playing {
			c.want(route, secret, http.StatusForbidden, reason)
		}
		if got := ask[struct{ Uploads struct{ Barred string } }](c.contest, "api/status", secret).Uploads.Barred; !strings.Contains(got, reason) {
			t.Errorf("the status has %q, want %q", got, reason)
		}
	}

	c.open() // without the inbox
	c.wantRefusal("api/challenges", c.ann, http.StatusNotFound, "without --uploads")
}

func TestATrialAndAChallengeChangeNothingAndShowOnlyOnesOwnOutput(t *testing.T) {
	t.Parallel()
	c := newOpenContest(t, time.Time{})
	c.run()
	c.want("POST challenges?bundled=rage", c.ann, http.StatusForbidden, "no bot")
	c.judged("POST uploads?file=a.zip", c.ann, learner(t, "said-by-Ann"))
	c.judged("POST uploads?file=b.sh", c.bo, talker("said-by-bo"))
	before, bo := c.results(), c.publicName("bo")

	trial, broken := c.judged("POST trials?file=t.sh", c.bo, talker("said-by-trial")), c.judged("POST trials?file=t.sh", c.bo, "exit 1")
	if trial.State != upload.Tried || !*trial.Passed || broken.State != upload.Refused {
		t.Fatalf("got %+v and %+v", trial, broken)
	}
	c.want("POST challenges?bundled=rage&trial="+broken.ID, c.bo, http.StatusBadRequest, "no trial")
	c.want("POST challenges?bundled=rage&trial="+trial.ID, c.ann, http.StatusBadRequest, "no trial")
	c.want("POST challenges?opponent=Ann Lee", c.bo, http.StatusBadRequest, "no opponent")
	c.want("POST challenges?bundled=/bin/sh", c.bo, http.StatusBadRequest, "no opponent")

	for query, own := range map[string]string{
		"opponent=Comet": "said-by-bo", "bundled=rage": "said-by-bo", "opponent=" + bo: "said-by-bo",
		"opponent=" + bo + "&trial=" + trial.ID: "said-by-trial",
	} {
		id := c.challenge(query, c.bo)
		for _, path := range []string{"game/" + id, "api/games/" + id + "/replay"} {
			for _, secret := range []string{c.bo, c.organiser, c.ann, ""} {
				answer := c.get(path, secret)
				told := answer.Body.String()
				if answer.Code != http.StatusOK || strings.Contains(told, own) != (secret == c.bo || secret == c.organiser) {
					t.Errorf("%s, %s, for %q: %d %s", query, path, secret, answer.Code, told)
				}
				if rest := strings.ReplaceAll(told, own, ""); strings.Contains(rest, "said-by") || strings.Contains(rest, "Ann") {
					t.Errorf("%s, %s, for %q, tells too much: %s", query, path, secret, told)
				}
			}
		}
	}
	if others := ask[challenges](c.contest, "api/challenges", c.ann).Challenges; len(others) > 0 {
		t.Errorf("Ann is shown %+v", others)
	}
	if diff := cmp.Diff(before, c.results()); diff != "" {
		t.Errorf("the folder has changed:\n%s", diff)
	}
}

func TestAnEntrantGetsBackOnlyTheirOwnVersionsAndChoosesOneOnlyInTime(t *testing.T) {
	t.Parallel()
	c := newOpenContest(t, time.Time{})
	c.run()
	c.judged("POST uploads?file=Zo%C3%AB.sh", c.ann, talker("first"))
	c.judged("POST uploads?file=b.sh", c.ann, talker("second"))
	c.add(imitation("bo", "2"))
	answer := c.get("api/versions/1/file", c.ann)
	if name := answer.Header().Get("Content-Disposition"); answer.Body.String() != talker("first") || name != "attachment; filename*=utf-8''Zo%C3%AB.sh" {
		t.Errorf("got %s as %s", answer.Body, name)
	}
	c.wantRefusal("api/versions/1/file", c.bo, http.StatusNotFound, "not uploaded here")
	c.wantRefusal("api/versions/2/file", c.bo, http.StatusNotFound, "no version")

	type version struct {
		Version int
		Plays   bool
	}
	wantVersions := func(want ...version) {
		t.Helper()
		if diff := cmp.Diff(want, ask[struct{ Versions []version }](c.contest, "api/versions", c.ann).Versions); diff != "" {
			t.Error(diff)
		}
	}
	c.edit(func(l *course.Ledger) error { l.Deadline = time.Now().Add(-time.Hour); return nil })
	c.want("POST choice?version=1", c.ann, http.StatusForbidden, "closed")
	c.want("POST trials?file=a.sh", c.ann, http.StatusForbidden, "closed")
	wantVersions(version{2, true}, version{1, false})
	c.edit(func(l *course.Ledger) error { l.Deadline = time.Time{}; return nil })
	c.want("POST choice?version=1", c.ann, http.StatusOK, "")
	wantVersions(version{2, false}, version{1, true})
}
