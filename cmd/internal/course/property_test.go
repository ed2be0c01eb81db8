package course_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/csv"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/research/dataset"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/cmd/internal/web/server"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/program/class"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// private is in every real name, login and team's name.
const private = "zq"

type student struct {
	id                 int
	first, last, login string
	alias              string
}

// A team is a student alone, if it has no name.
type team struct {
	name     string
	members  []student
	platform handIn   // what the platform has now
	handIns  []handIn // the truth, oldest first
}

type handIn struct {
	content, source string
	when            time.Time
	file            int
	late            bool
}

// A term is a random course: what truly happened, and the commands that tell a league of it.
type term struct {
	*testing.T
	rng      *rand.Rand
	dir      string
	platform string
	teams    []*team
	files    int
	commands []func(*course.Ledger) error
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Each command reads the folder anew, as a restart does. A download or a roster may come twice,
// and everything comes in any order.
func TestEachStudentHasOneRowWithTheirNewestSoundHandIn(t *testing.T) {
	t.Parallel()
	seeds := uint64(40)
	if testing.Short() {
		seeds = 10
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m := newTerm(t, seed)
			m.rng.Shuffle(len(m.commands), func(i, j int) { m.commands[i], m.commands[j] = m.commands[j], m.commands[i] })
			season := must(league.Create(t.Context(), m.dir, league.Settings{Rules: replay.Rules{Turns: 1}}, nil, []tournament.Bot{imitation("house", ""), imitation("model", "")}))
			for i, command := range m.commands {
				must(course.Edit(t.Context(), m.dir, command))
				if i%8 == 7 || i == len(m.commands)-1 {
					must(0, season.Run(t.Context(), league.Run{Games: 6, Find: idler}))
				}
			}
			m.checkGradebook()
			if i := strings.Index(strings.ToLower(m.publish()), private); i >= 0 {
				t.Errorf("a real name is in public: %s", m.publish()[max(0, i-80):][:100])
			}
		})
	}
}

func imitation(name, content string) tournament.Bot {
	return tournament.Bot{Player: referee.Player{Name: name}, Digest: content}
}

func idler(string) (referee.Player, bool) {
	return referee.Player{New: func(engine.Setup) engine.Bot {
		return engine.BotFunc(func(*engine.State) []engine.Order { return nil })
	}}, true
}

func newTerm(t *testing.T, seed uint64) *term {
	m := &term{T: t, rng: rand.New(rand.NewPCG(seed, 0)), dir: filepath.Join(t.TempDir(), "cs")}
	m.platform = []string{"canvas", "moodle", "older moodle", "github", "folder"}[seed%5]
	for id := 101; len(m.teams) < 4; {
		next := new(team)
		for range 1 + m.rng.IntN(3)/2*(1+m.rng.IntN(2)) {
			letter := string(rune('a' + id - 101))
			s := student{id: id, first: "Fzq" + letter, last: "Lzq" + letter, login: "uzq" + letter}
			if m.rng.IntN(2) == 0 {
				s.alias = fmt.Sprint("Star ", id)
			}
			next.members, id = append(next.members, s), id+1
		}
		if len(next.members) > 1 {
			next.name = fmt.Sprintf("Tzq_%d", 100*len(m.teams)+7)
		}
		m.teams = append(m.teams, next)
	}
	m.addRoster(true)
	m.addRoster(false)
	for day := range 8 {
		when := time.Date(2020, 1, 1+2*day, 12, 0, 0, 0, time.UTC)
		if m.rng.IntN(2) == 0 {
			m.addDownload(when)
		} else {
			m.addUpload(when)
		}
	}
	return m
}

func (m *term) addRoster(withAliases bool) {
	rows := [][]string{{"name", "id", "login", "group", "notes"}}
	if withAliases {
		rows[0][4] = "alias"
	}
	for _, team := range m.teams {
		for _, s := range team.members {
			rows = append(rows, []string{s.last + ", " + s.first, fmt.Sprint(s.id), s.login, team.name, s.alias})
		}
	}
	m.rng.Shuffle(len(rows)-1, func(i, j int) { rows[i+1], rows[j+1] = rows[j+1], rows[i+1] })
	var content bytes.Buffer
	path := filepath.Join(m.TempDir(), "roster.csv")
	must(0, csv.NewWriter(&content).WriteAll(rows))
	must(0, os.WriteFile(path, content.Bytes(), 0o666))
	m.commands = append(m.commands, func(l *course.Ledger) error {
		l.SetRoster(must(course.ReadRoster(path)))
		return nil
	})
}

func (m *term) handIn(team *team, source string, when time.Time) handIn {
	m.files++
	verdict := []course.Verdict{course.Sound, course.Sound, course.Sound, course.Forfeits, course.Broken}[m.rng.IntN(5)]
	h := handIn{content: fmt.Sprint(verdict, " ", m.files), source: source, when: when, file: 9000 + m.files, late: source == "canvas" && m.rng.IntN(2) == 0}
	team.handIns = append(team.handIns, h)
	return h
}

func judge(d *course.Delivery, content string) {
	verdict, _, _ := strings.Cut(content, " ")
	if d.Bot, d.Verdict = imitation(d.Entrant, content), course.Verdict(verdict); d.Verdict != course.Sound {
		d.Cause = d.Entrant + " is " + content
	}
}

func (m *term) addUpload(when time.Time) {
	team := m.teams[m.rng.IntN(len(m.teams))]
	member, h := team.members[m.rng.IntN(len(team.members))], m.handIn(team, course.Upload, when)
	var token string
	both := func(l *course.Ledger) error { // the first to come makes the token, and the second uses it
		if token == "" {
			token = must(l.Issue(nil, member.login)).Token
			return nil
		}
		holder, err := (&course.Cache{Dir: m.dir}).Check(token)
		if err != nil { // another upload's has replaced it
			holder.Entrant = must(l.Issue(nil, member.login)).Entrant.Name
		}
		d := l.DeliverUpload(holder.Entrant, course.HandIn{Source: course.Upload, Files: h.content, Time: when})
		judge(d, h.content)
		_, err = l.Record(m.Context(), []*course.Delivery{d})
		return err
	}
	m.commands = append(m.commands, both, both)
}

// entries returns the names that the platform gives a team's hand-in.
func (m *term) entries(team *team) (names []string) {
	h, s := team.platform, team.members[m.rng.IntN(len(team.members))]
	pick := func(alone, together string) string {
		if team.name == "" {
			return alone
		}
		return together
	}
	switch m.platform {
	case "canvas":
		late := map[bool]string{true: "LATE_"}[h.late]
		return []string{fmt.Sprintf("%s_%s%d_%d_bot.sh", strings.ToLower(pick(s.last+s.first, team.name)), late, s.id, h.file)}
	case "moodle":
		return []string{fmt.Sprintf("%s_%d_assignsubmission_file/bot.sh", pick(s.first+" "+s.last, strings.ReplaceAll(team.name, "_", " ")), team.members[0].id-100)}
	case "github":
		return []string{"hw-submissions/hw-" + pick(s.login, strings.ToLower(team.name)) + "/bot.sh"}
	case "folder":
		return []string{pick(s.login, team.name) + "/bot.sh"}
	}
	for _, s := range team.members {
		names = append(names, fmt.Sprintf("%s%s %s_%d_assignsubmission_file_/bot.sh", pick("", strings.ReplaceAll(team.name, "_", " ")+"-"), s.first, s.last, s.id+400))
	}
	return names
}

func (m *term) addDownload(when time.Time) {
	var packed bytes.Buffer
	archive, contents := zip.NewWriter(&packed), map[string]string{}
	for i, team := range m.teams {
		if m.rng.IntN(2) == 0 || i < 2 && team.platform.content == "" {
			team.platform = m.handIn(team, strings.TrimPrefix(m.platform, "older "), when)
		}
		if team.platform.content == "" {
			continue
		}
		for _, name := range m.entries(team) {
			must(io.WriteString(must(archive.CreateHeader(&zip.FileHeader{Name: name, Modified: when})), "# "+team.platform.content))
			entry, _, _ := strings.Cut(strings.TrimSuffix(strings.TrimPrefix(name, "hw-submissions/"), ".sh"), "/")
			contents[entry] = team.platform.content
		}
	}
	path := filepath.Join(m.TempDir(), "class.zip")
	must(0, archive.Close())
	must(0, os.WriteFile(path, packed.Bytes(), 0o666))
	add := func(l *course.Ledger) error {
		submissions, closeClass, err := class.Class{Dir: path, IsTeam: l.IsTeam}.Open(m.Context())
		if err != nil {
			return err
		}
		defer closeClass()
		byFiles := map[string]string{}
		for _, s := range submissions {
			byFiles[s.Mark.Files] = contents[s.Name]
		}
		_, deliveries, err := l.Enrol(submissions)
		if err != nil {
			return err
		}
		for _, d := range deliveries {
			judge(d, byFiles[d.Files])
		}
		_, err = l.Record(m.Context(), deliveries)
		return err
	}
	m.commands = append(m.commands, slices.Repeat([]func(*course.Ledger) error{add}, 1+m.rng.IntN(2))...)
}

// counts returns the zero hand-in if none can play.
func (team *team) counts() handIn {
	for _, verdict := range []course.Verdict{course.Sound, course.Forfeits} {
		for _, h := range slices.Backward(team.handIns) {
			if strings.HasPrefix(h.content, string(verdict)) {
				return h
			}
		}
	}
	return handIn{}
}

func (m *term) report(format string) string {
	var out strings.Builder
	must(0, report.New(must(tournament.Open(m.dir)).Results(), must(course.Read(m.dir))).Write(&out, report.Options{Format: format}))
	return out.String()
}

func (m *term) checkGradebook() {
	contents := map[string]string{} // by version
	for _, b := range must(rundir.ReadManifestIfAny(m.dir)).Bots {
		if b.IsPresent() {
			contents[fmt.Sprint(b.Entrant, "@", b.Version)] = b.Digest
		}
	}
	table := must(csv.NewReader(strings.NewReader(m.report("csv"))).ReadAll())
	cell := func(row []string, heading string) string { return row[slices.Index(table[0], heading)] }
	rows, publicNames := 2, map[string]*team{} // with the anchors
	for _, team := range m.teams {
		h := team.counts()
		for _, s := range team.members {
			rows++
			i := slices.IndexFunc(table, func(row []string) bool { return cell(row, "roster_id") == fmt.Sprint(s.id) })
			if i < 0 {
				m.Fatalf("%d has no row in\n%s", s.id, m.report("csv"))
			}
			row := table[i]
			got, want := contents[cell(row, "bot")+"@"+cell(row, "version")], h.content
			if h.content != "" {
				got += fmt.Sprintf(" %s %.10s %v", cell(row, "source"), cell(row, "time"), cell(row, "late") == "true")
				want += fmt.Sprint(" ", h.source, " ", h.when.Format(time.DateOnly), " ", h.late)
			}
			if got != want {
				m.Errorf("%s of %q on %s has %q, want %q", s.login, team.name, m.platform, got, want)
			}
			public := cell(row, "alias")
			if other := publicNames[public]; public == "" || other != nil && other != team || team.name == "" && s.alias != "" && public != s.alias {
				m.Errorf("%s is %q in public", s.login, public)
			}
			publicNames[public] = team
		}
	}
	if len(table)-1 != rows {
		m.Errorf("want %d rows:\n%s", rows, m.report("csv"))
	}
}

var packedData = regexp.MustCompile(`H4sI[A-Za-z0-9+/=]+`)

// publish returns all that the tables, the pages, the website and an export show.
func (m *term) publish() string {
	var all bytes.Buffer
	all.WriteString(m.report("table") + m.report("markdown"))

	reader := &site.Reader{Dir: m.dir, Ledger: (&course.Cache{Dir: m.dir}).Read}
	quietly := progress.NewBar(io.Discard)
	must(must(reader.Read(m.Context())).WriteReport(m.Context(), "", quietly))
	must(0, filepath.WalkDir(m.dir, func(path string, _ fs.DirEntry, err error) error {
		if extension := filepath.Ext(path); extension == ".html" || extension == ".js" {
			for _, data := range packedData.FindAll(must(os.ReadFile(path)), -1) {
				must(io.Copy(&all, must(gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(data))))))
			}
		}
		return err
	}))

	website := must(server.Open(m.Context(), server.Options{Dir: m.dir, Say: func(string) {}})).Handler()
	paths := []string{"standings", "faults", "wins", "maps", "games"}
	for g := range must(tournament.Open(m.dir)).Games() {
		paths = append(paths, "games/"+g.ID+"/replay")
	}
	for _, path := range paths {
		answer := httptest.NewRecorder()
		if website.ServeHTTP(answer, httptest.NewRequestWithContext(m.Context(), http.MethodGet, "/api/"+path, nil)); answer.Code != http.StatusOK {
			m.Fatalf("%s: %s", path, answer.Body)
		}
		all.Write(answer.Body.Bytes())
	}

	export := &dataset.Export{Inputs: must(dataset.Open([]string{m.dir})), OnProgress: func(tournament.Progress) {}}
	must(0, export.Run(m.Context(), dataset.NewJSONL(&all)))
	return packedData.ReplaceAllString(strings.ReplaceAll(all.String(), filepath.Base(filepath.Dir(filepath.Dir(m.dir))), ""), "")
}
