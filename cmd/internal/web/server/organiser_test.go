package server_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/cmd/internal/web/server"
)

// An editableContest has a deadline, and a site on which its organiser can make changes.
type editableContest struct {
	*contest
	organiser string
	commands  []string // Each would have made one of the changes.
}

// newEditableContest keeps the tokens' key from the user's own settings, and so cannot run in parallel.
func newEditableContest(t *testing.T) *editableContest {
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	c := &editableContest{contest: newContest(t)}
	c.organiser = c.issue(course.Holder{Organiser: true})
	c.edit(func(l *course.Ledger) error { l.Deadline = time.Date(2030, 1, 15, 12, 0, 0, 0, time.UTC); return nil })
	edit := func(change server.Change) error {
		_, err := course.Edit(t.Context(), c.dir, func(l *course.Ledger) error {
			args, err := change(l)
			if err == nil {
				c.commands = append(c.commands, strings.ReplaceAll(strings.Join(args, " "), c.dir, "DIR"))
			}
			return err
		})
		return err
	}
	website, err := server.Open(t.Context(), server.Options{Dir: c.dir, Say: func(string) {}, Edit: edit})
	check(t, err)
	c.site = website.Handler()
	return c
}

// An organiserAnswer has the fields of them all.
type organiserAnswer struct {
	Error, Token, CSV string
	Warnings, Remarks []string
	People            []report.Person
	Editable          bool
}

// wantOrganiserRoute makes a request such as "GET people", which must be answered with the status.
func (c *contest) wantOrganiserRoute(route, secret string, status int) (answer organiserAnswer) {
	c.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request := httptest.NewRequestWithContext(c.t.Context(), method, "/api/organiser/"+strings.ReplaceAll(path, " ", "%20"), nil)
	request.Header.Set(server.TokenHeader, secret)
	response := httptest.NewRecorder()
	c.site.ServeHTTP(response, request)
	if err := json.Unmarshal(response.Body.Bytes(), &answer); err != nil || response.Code != status {
		c.t.Fatalf("%s: got %d %.200s, want %d", route, response.Code, response.Body, status)
	}
	return answer
}

func (c *editableContest) do(route string) organiserAnswer {
	c.t.Helper()
	return c.wantOrganiserRoute(route, c.organiser, http.StatusOK)
}

// topFiles returns the contents of the files at the top of the folder.
func (c *contest) topFiles() map[string]string {
	entries, err := os.ReadDir(c.dir)
	check(c.t, err)
	files := map[string]string{}
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(c.dir, entry.Name()))
		files[entry.Name()] = string(data)
	}
	return files
}

func wantSame[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

var (
	readingRoutes  = []string{"GET people", "GET gradebook?format=csv"}
	changingRoutes = []string{
		"POST people?name=newcomer", "POST tokens", "POST token?for=Comet", "DELETE token?for=Comet", "POST extension?for=Comet&until=2030-01-18T12:00:00Z",
	}
)

func TestTheOrganisersRoutesAreForNobodyElse(t *testing.T) {
	c := newEditableContest(t)
	replacedOrganiser, revokedEntrant, entrant := c.organiser, c.issue(course.Holder{Entrant: "s1002"}), c.issue(course.Holder{Entrant: "Ann Lee"})
	c.organiser = c.issue(course.Holder{Organiser: true})
	c.edit(func(l *course.Ledger) error { _, err := l.Revoke("s1002"); return err })
	for _, route := range append(readingRoutes, changingRoutes...) {
		before := c.topFiles()
		for secret, status := range map[string]int{"": 401, replacedOrganiser: 401, revokedEntrant: 401, entrant: 403} {
			c.wantOrganiserRoute(route, secret, status)
		}
		wantSame(t, c.topFiles(), before)
	}
	for _, route := range append(readingRoutes, changingRoutes...) {
		c.do(route)
	}
	wantSame(t, c.commands, []string{
		"league token DIR newcomer", "league token DIR --all", "league token DIR Ann Lee", "league token DIR Ann Lee --revoke",
		"league deadline DIR 2030-01-18T12:00:00Z --for Comet",
	})
	if page := c.get("organiser", ""); page.Code != http.StatusOK || strings.Contains(page.Body.String(), "Ann Lee") {
		t.Errorf("the page itself gives %d, or has a name", page.Code)
	}

	c.open() // It has no editor.
	before := c.topFiles()
	for _, route := range readingRoutes {
		wantSame(t, c.do(route).Editable, false)
	}
	for _, route := range changingRoutes {
		c.wantOrganiserRoute(route, c.organiser, http.StatusForbidden)
	}
	wantSame(t, c.topFiles(), before)
}

func TestTheOrganiserTellsMembersOfATeamApart(t *testing.T) {
	c := newEditableContest(t)
	c.setRoster("name,id,alias,group\nAnn Lee,s1001,Comet,\nBo Tran,s1002,Nova,\nDi Roy,s1004,,Red\nDi Roy,s1005,,Red\n")
	states := func() (all []string) {
		for _, p := range c.do("GET people").People {
			all = append(all, fmt.Sprint(p.Entrant, p.IDs, " ", p.Token, " ", len(p.HandIns), " ", !p.Extension.IsZero()))
		}
		return all
	}
	people := c.do("GET people").People
	team, first, second := c.do("POST token?for=Red").Token, c.do("POST token?for="+people[2].Handle).Token, c.do("POST token?for="+people[3].Handle).Token
	c.do("DELETE token?for=" + people[3].Handle)
	c.do("POST extension?for=Red&until=2030-01-15T08:00:00-05:00")
	wantSame(t, states(), []string{
		"Ann Lee[s1001] none 3 false", "s1002[s1002] none 1 false", "Red[s1004] active 0 true", "Red[s1005] revoked 0 true", "Red[] active 0 true",
	})
	for secret, status := range map[string]int{team: 200, first: 200, second: 401} {
		wantSame(t, c.get("api/account", secret).Code, status)
	}

	sheet := c.do("POST tokens")
	if !strings.Contains(sheet.CSV, ",s1004,"+people[2].PublicName+","+first) || strings.Contains(sheet.CSV, "s1005") || !strings.Contains(fmt.Sprint(sheet.Warnings), "revoked") {
		t.Errorf("the sheet is %+v", sheet)
	}
	c.do("DELETE token?for=Red")
	c.do("POST extension?for=Red&until=none")
	wantSame(t, states(), []string{"Ann Lee[s1001] active 3 false", "s1002[s1002] active 1 false", "Red[s1004] revoked 0 false", "Red[s1005] revoked 0 false"})
}

func TestAnOrganisersSlipChangesNothing(t *testing.T) {
	c := newEditableContest(t)
	c.do("POST token?for=Comet")
	before := c.topFiles()
	for route, reason := range map[string]string{
		"POST token":                  "for is missing", // It would replace the organiser's own.
		"DELETE token?for=":           "for is missing",
		"POST token?for=Ann Lea":      `no entrant named "Ann Lea"`,
		"POST people?name=ann lee":    "Ann Lee has a token already",
		"POST people?name=x@2":        "cannot be an entrant's name",
		"DELETE token?for=Nova":       "has no token",
		"POST extension?for=Nova":     "until is missing",
		"GET gradebook?format=json":   "must be csv",
		"GET gradebook?format=canvas": "needs the points",

		"GET gradebook?format=moodle&points=NaN":             "needs the points",
		"GET gradebook?format=csv&points=10":                 `no parameter "points"`,
		"POST extension?for=Nova&until=soon":                 "is not a time",
		"POST extension?for=Nova&until=2030-01-15T12:00:00Z": "must end after the deadline",
	} {
		if got := c.wantOrganiserRoute(route, c.organiser, http.StatusBadRequest).Error; !strings.Contains(got, reason) {
			t.Errorf("%s: got %q, want %q", route, got, reason)
		}
	}
	wantSame(t, c.topFiles(), before)

	// The site's edition has not yet seen the version that bars the grades.
	c.add(imitation("s1002", "2"))
	if got := c.wantOrganiserRoute("GET gradebook?format=canvas&points=10", c.organiser, http.StatusConflict); got.CSV != "" || !strings.Contains(got.Error, "before you grade it") {
		t.Errorf("got %+v", got)
	}
}
