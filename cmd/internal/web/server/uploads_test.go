package server_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/web/server"
	"github.com/planetwars/planetwars/cmd/internal/web/upload"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/replay"
)

// An openContest takes uploads, and judges none until its inbox is run.
type openContest struct {
	*contest
	inbox   *upload.Inbox
	address string

	ann, bo, organiser string // tokens
}

func newOpenContest(t *testing.T, deadline time.Time) *openContest {
	if w, err := program.Open(t.Context(), program.Options{Sandbox: true}); err == nil {
		check(t, w.Close())
	} else if os.Getenv("CI") == "" {
		t.Skip(err)
	}
	c := &openContest{contest: &contest{t: t, dir: filepath.Join(t.TempDir(), "season")}}
	var err error
	c.league, err = league.Create(t.Context(), c.dir, league.Settings{Rules: replay.Rules{Turns: 2}, Sandbox: true}, nil, []tournament.Bot{imitation("house", "1")})
	check(t, err)
	c.setRoster(roster)
	c.edit(func(l *course.Ledger) error { l.Deadline = deadline; return nil })
	c.inbox, err = upload.Open(t.Context(), upload.Options{Dir: c.dir, Say: func(string) {}})
	check(t, err)
	t.Cleanup(func() { check(t, c.inbox.Close()) })
	c.server, err = server.Open(t.Context(), server.Options{Dir: c.dir, Inbox: c.inbox, Say: func(line string) { t.Log(line) }})
	check(t, err)
	c.site = c.server.Handler()
	web := httptest.NewServer(c.site)
	t.Cleanup(web.Close)
	c.address = web.Listener.Addr().String()
	c.ann, c.bo, c.organiser = c.issue(course.Holder{Entrant: "Ann Lee"}), c.issue(course.Holder{Entrant: "bo"}), c.issue(course.Holder{Organiser: true})
	return c
}

// post announces a body of some size, sends the given part of it, and returns the first answer.
func (c *openContest) post(query, secret string, size int, body string, headers ...string) (*http.Response, string) {
	c.t.Helper()
	connection, err := net.Dial("tcp", c.address)
	check(c.t, err)
	defer connection.Close()
	check(c.t, connection.SetDeadline(time.Now().Add(time.Minute)))
	if secret != "" {
		headers = append(headers, "Authorization: Bearer "+secret)
	}
	headers = append(headers, "Host: site", fmt.Sprint("Content-Length: ", size))
	_, err = fmt.Fprintf(connection, "POST /api/uploads?%s HTTP/1.1\r\n%s\r\n\r\n%s", query, strings.Join(headers, "\r\n"), body)
	check(c.t, err)
	answer, err := http.ReadResponse(bufio.NewReader(connection), nil)
	check(c.t, err)
	said, err := io.ReadAll(answer.Body)
	check(c.t, err)
	return answer, string(said)
}

func (c *openContest) send(secret, content string) (u upload.Upload) {
	c.t.Helper()
	answer, said := c.post("file=bot.sh", secret, len(content), content)
	if answer.StatusCode != http.StatusAccepted {
		c.t.Fatalf("%s %s", answer.Status, said)
	}
	check(c.t, json.Unmarshal([]byte(said), &u))
	return u
}

// wantQuickRefusal sends no body, so a server that waits for one fails.
func (c *openContest) wantQuickRefusal(query, secret string, size, status int, reason string) *http.Response {
	c.t.Helper()
	var answer *http.Response
	for _, headers := range [][]string{nil, {"Expect: 100-continue"}} {
		var said string
		if answer, said = c.post(query, secret, size, "", headers...); answer.StatusCode != status || !strings.Contains(said, reason) {
			c.t.Errorf("%s with %v: got %s %s, want %d and %q", query, headers, answer.Status, said, status, reason)
		}
	}
	return answer
}

func TestOnlyAnEntrantsTokenUploadsAndOnlyForThatEntrant(t *testing.T) {
	t.Parallel()
	c := newOpenContest(t, time.Time{})
	revoked := c.issue(course.Holder{Entrant: "cy"})
	c.issue(course.Holder{Entrant: "cy"})
	c.wantQuickRefusal("file=a.py", "", 9, http.StatusUnauthorized, "needs a token")
	c.wantQuickRefusal("file=a.py&token="+c.ann, "", 9, http.StatusUnauthorized, "needs a token")
	c.wantQuickRefusal("file=a.py", revoked, 9, http.StatusUnauthorized, "revoked")
	c.wantQuickRefusal("file=a.py", c.organiser, 9, http.StatusForbidden, "organiser")
	c.wantQuickRefusal("file=a.py", c.issue(course.Holder{Entrant: "house"}), 9, http.StatusForbidden, "anchor")
	c.wantQuickRefusal("file=a.py&entrant=bo", c.ann, 9, http.StatusBadRequest, "no parameter")
	if u := c.send(c.ann, "x"); u.Entrant != "Ann Lee" || u.State != upload.Waiting || u.Bytes != 1 {
		t.Errorf("got %+v", u)
	}
}

func TestAnUploadPastALimitIsRefusedBeforeItsBody(t *testing.T) {
	t.Parallel()
	c := newOpenContest(t, time.Time{})
	c.wantQuickRefusal("", c.ann, 9, http.StatusBadRequest, "needs a name")
	c.wantQuickRefusal("file=a.py", c.ann, upload.MaxBytes+1, http.StatusRequestEntityTooLarge, "16 MiB")
	if answer, _ := c.post("file=a.py", c.bo, upload.MaxBytes, "", "Expect: 100-continue"); answer.StatusCode != http.StatusContinue {
		t.Errorf("one that fits gets %s", answer.Status)
	}
	for range 3 {
		c.send(c.ann, "x")
	}
	if answer := c.wantQuickRefusal("file=a.py", c.ann, 9, http.StatusTooManyRequests, "limit"); answer.Header.Get("Retry-After") == "" {
		t.Error("there is no Retry-After")
	}
}

func TestASlowBodyIsGivenUp(t *testing.T) {
	usual := *server.UploadTime
	t.Cleanup(func() { *server.UploadTime = usual })
	*server.UploadTime = time.Millisecond
	c := newOpenContest(t, time.Time{})
	if answer, said := c.post("file=a.py", c.ann, 9, "half"); answer.StatusCode != http.StatusRequestTimeout {
		t.Errorf("got %s %s", answer.Status, said)
	}
	if left, _ := os.ReadDir(filepath.Join(c.dir, "uploads")); len(left) != 1 {
		t.Errorf("beside the lock, there is %v", left)
	}
}

func TestTheStatusTellsWhetherUploadsAreOpen(t *testing.T) {
	t.Parallel()
	closed := newOpenContest(t, time.Date(2020, 1, 15, 23, 59, 0, 0, time.UTC))
	closed.wantQuickRefusal("file=a.py", closed.ann, 9, http.StatusForbidden, "closed at 2020-01-15T23:59:00Z")
	endless := newOpenContest(t, time.Time{})
	for c, want := range map[*openContest]string{
		closed:  `{"open":false,"max_bytes":16777216,"deadline":"2020-01-15T23:59:00Z"}`,
		endless: `{"open":true,"max_bytes":16777216}`,
	} {
		if got := ask[struct{ Uploads json.RawMessage }](c.contest, "api/status", "").Uploads; string(got) != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}

	endless.open() // without the inbox
	endless.wantRefusal("api/uploads", endless.ann, http.StatusNotFound, "without --uploads")
	if status := endless.get("api/status", "").Body.String(); strings.Contains(status, "uploads") {
		t.Errorf("without uploads, the status is %s", status)
	}
}

func TestAnUploadIsShownOnlyToItsEntrantAndTheOrganiserAndItsFolderToNobody(t *testing.T) {
	t.Parallel()
	c := newOpenContest(t, time.Time{})
	first, second, third := c.send(c.ann, "source-of-Ann").ID, c.send(c.bo, "x").ID, c.send(c.ann, "x").ID
	for _, test := range []struct {
		query, secret string
		want          []string
	}{
		{"", c.ann, []string{third, first}},
		{"", c.bo, []string{second}},
		{"?entrant=Ann Lee", c.bo, nil},
		{"?entrant=Comet", c.bo, nil},
		{"", c.organiser, []string{third, second, first}},
		{"?entrant=Ann Lee", c.organiser, []string{third, first}},
		{"?entrant=Comet", c.organiser, []string{third, first}},
	} {
		var got []string
		for _, u := range ask[struct{ Uploads []upload.Upload }](c.contest, "api/uploads"+test.query, test.secret).Uploads {
			got = append(got, u.ID)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%q: got %v, want %v", test.query, got, test.want)
		}
	}
	c.wantRefusal("api/uploads", "", http.StatusUnauthorized, "needs a token")
	c.wantRefusal("api/uploads/"+first, "", http.StatusUnauthorized, "needs a token")
	c.wantRefusal("api/uploads/"+first, c.bo, http.StatusNotFound, "no such upload")
	c.wantRefusal("api/uploads/..%2F..", c.organiser, http.StatusNotFound, "no such upload")
	for _, secret := range []string{c.ann, c.organiser} {
		if u := ask[upload.Upload](c.contest, "api/uploads/"+first, secret); u.ID != first {
			t.Errorf("got %+v", u)
		}
		check(t, fs.WalkDir(os.DirFS(c.dir), "uploads", func(path string, _ fs.DirEntry, err error) error {
			for _, address := range []string{path, "api/" + path} {
				if strings.Contains(c.get(address, secret).Body.String(), "source-of-Ann") {
					t.Errorf("%s gives the file", address)
				}
			}
			return err
		}))
	}
}
