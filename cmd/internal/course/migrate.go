package course

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/planetwars/planetwars/tournament/rundir"
)

// Version 1 had students by name, and no hand-ins. Those are pieced together from the league's
// versions and from the records of its uploads.

type bookV1 struct {
	Students     []studentV1
	Roster       []rowV1
	PlainEntries []string `json:"plain_entries"`
}

type studentV1 struct {
	Name     string
	RosterID string `json:"roster_id"`
	Late     bool
	Accounts []account // That of the latest hand-in is last.
}

type rowV1 struct {
	Name, ID, Login, Alias string
	Others                 []string `json:"other_ids"`
	Canvas                 bool
}

type uploadV1 struct {
	Number int
	Upload struct {
		ID, Entrant, State, Check string
		Received                  time.Time
		Version                   int
	}
}

// migrate fills the ledger from a folder of version 1. data is nil if that has no file of students.
func (l *Ledger) migrate(path string, data []byte) error {
	var book bookV1
	if data != nil {
		if err := json.Unmarshal(data, &book); err != nil {
			return damaged(path, err)
		}
		l.seed = append(l.seed, data...)
		l.Secret = l.secret()
	}
	tokens, err := readRing(l.dir)
	if err != nil {
		return err
	}
	uploads, err := readUploadsV1(l.dir)
	if err != nil {
		return err
	}
	students := book.Students
	names := slices.Clone(book.PlainEntries)
	for _, t := range tokens.Tokens {
		names = append(names, t.Entrant)
	}
	for _, u := range uploads {
		names = append(names, u.Upload.Entrant)
	}
	known := map[string]bool{"": true}
	for _, s := range students {
		if known[s.Name] {
			return damaged(path, errors.New("a student has no name of their own"))
		}
		known[s.Name] = true
	}
	for _, name := range names {
		if !known[name] {
			students, known[name] = append(students, studentV1{Name: name}), true
		}
	}
	versionsOf := groupBy(l.manifest.Bots, func(b rundir.Bot) string { return b.EntrantName() })
	uploadsOf := groupBy(uploads, func(u uploadV1) string { return u.Upload.Entrant })

	for i, r := range book.Roster {
		l.add(&identity{Row: r.convert(i + 1)})
	}
	l.index = newIndex(l.Identities)
	for i, s := range students {
		x := l.migrateStudent(s)
		hasSubmitted := slices.ContainsFunc(versionsOf[s.Name], func(b rundir.Bot) bool { return b.Submitted })
		hasOnlyToken := i >= len(book.Students) && !hasSubmitted && uploadsOf[s.Name] == nil && !slices.Contains(book.PlainEntries, s.Name)
		x.Trusted = hasOnlyToken && l.inManifest[s.Name]
		l.migrateHandIns(x, s, versionsOf[s.Name], uploadsOf[s.Name])
	}
	l.keepApart()
	l.orderV1()
	return nil
}

func groupBy[T any](all []T, key func(T) string) map[string][]T {
	groups := map[string][]T{}
	for _, each := range all {
		groups[key(each)] = append(groups[key(each)], each)
	}
	return groups
}

func (r rowV1) convert(place int) *Row {
	row := &Row{Name: r.Name, ID: r.ID, Login: r.Login, Alias: r.Alias, Others: r.Others, Place: place}
	ids := append([]string{r.ID}, r.Others...) // They are in the order of their kinds, which were not kept.
	if r.Canvas {
		row.CanvasID, row.Username, ids = r.ID, r.Login, r.Others
	}
	if len(ids) > 0 && ids[0] != r.Name && !strings.Contains(ids[0], "@") {
		row.Number = ids[0]
	}
	if i := slices.IndexFunc(ids, func(id string) bool { return strings.Contains(id, "@") }); i >= 0 {
		row.Email = ids[i]
	}
	return row
}

// migrateStudent returns the identity that has the student's name.
func (l *Ledger) migrateStudent(s studentV1) (named *identity) {
	accounts := s.Accounts
	if len(accounts) == 0 {
		accounts = []account{{Name: s.Name}}
	}
	for _, a := range accounts {
		x := l.add(&identity{Account: &a})
		if named == nil {
			named, x.Name = x, s.Name
		} else {
			x.PartOf = named.ID
		}
	}
	latest := accounts[len(accounts)-1]
	if row := only(l.index.byID[caseless(s.RosterID)]); row != nil && (latest.isPlain() || l.index.agreesInName(row, latest.Name)) {
		named.PartOf = row.ID
	}
	return named
}

// keepApart marks the namesakes whom version 1 had as different students.
func (l *Ledger) keepApart() {
	l.index = newIndex(l.Identities)
	l.doubt(where(l.Identities, func(x *identity) bool { return x.Account != nil && !x.Account.isPlain() && x.Name != "" }))
}

func (l *Ledger) migrateHandIns(x *identity, s studentV1, versions []rundir.Bot, uploads []uploadV1) {
	if !l.manifest.IsLeague() {
		if len(s.Accounts) > 0 {
			a := s.Accounts[len(s.Accounts)-1]
			h := &HandIn{Source: a.Platform, Account: a.ID, Late: s.Late, Undated: true, Verdict: Broken}
			if versions != nil {
				h.Verdict, h.Version = Sound, versions[0].Digest
			}
			l.number(x, h)
		}
		return
	}
	var download *HandIn // It is the last so far.
	for _, b := range versions {
		theirs := where(uploads, func(u uploadV1) bool { return u.Upload.Version == b.Version && u.Upload.State != "refused" })
		if !slices.ContainsFunc(theirs, func(u uploadV1) bool { return u.Upload.State == "entered" }) {
			h := addedV1(b, s)
			// Adding a download again took an entrant back from their upload.
			if download != nil && h.isDownloaded() && l.versions[download.Version].Digest == b.Digest && download.Order == h.Order {
				x.HandIns = append(x.HandIns, h)
			} else if l.number(x, h); h.isDownloaded() {
				download = h
			}
		}
		for _, u := range theirs {
			h := &HandIn{Source: Upload, Files: u.Upload.ID, Time: u.Upload.Received, Verdict: Sound, Version: b.ID}
			if strings.Contains(u.Upload.Check, " forfeits 4 of 4 games.") {
				h.Verdict, h.Cause = Forfeits, "it forfeits every game of the check"
			}
			l.number(x, h)
		}
	}
	if len(x.HandIns) == 0 && len(s.Accounts) > 0 {
		for _, a := range where(l.manifest.Absent, func(a rundir.Absence) bool { return a.Name == s.Name }) {
			last := s.Accounts[len(s.Accounts)-1]
			l.number(x, &HandIn{Source: last.Platform, Account: last.ID, Late: s.Late, Undated: true, Verdict: Broken, Cause: a.Cause})
		}
	}
}

// orderV1 puts all the hand-ins in the order in which the league took their versions, as entrants
// may yet be joined. One without a date comes after the uploads before it.
func (l *Ledger) orderV1() {
	var all []*HandIn
	for _, x := range l.Identities {
		all = append(all, where(x.HandIns, func(h *HandIn) bool { return h.Number > 0 })...)
	}
	fromEnd := map[string]int{} // What has no version is last.
	for i, b := range l.manifest.Bots {
		fromEnd[b.ID] = i - len(l.manifest.Bots)
	}
	slices.SortStableFunc(all, func(a, b *HandIn) int { return fromEnd[a.Version] - fromEnd[b.Version] })
	var latest time.Time
	for i, h := range all {
		if h.Number = i + 1; h.Undated {
			h.Time = latest
		} else if h.Time.After(latest) && strings.Contains(l.versions[h.Version].Path, h.Files) {
			latest = h.Time
		}
	}
}

// addedV1 tells from a version's path how it came.
func addedV1(b rundir.Bot, s studentV1) *HandIn {
	h := &HandIn{Source: Folder, Undated: true, Verdict: Sound, Version: b.ID}
	if !b.Submitted {
		h.Source = Organiser
		return h
	}
	for _, a := range s.Accounts {
		id := regexp.QuoteMeta(a.ID)
		pattern := map[string]string{
			canvas: `(?i)[_/\\](LATE_)?` + id + `_(\d+)_`, moodle: `_` + id + `_assignsubmission_`, github: `-` + id + `$`,
		}[a.Platform]
		if m := regexp.MustCompile(cmp.Or(pattern, `^$`)).FindStringSubmatch(b.Path); m != nil {
			if h.Source, h.Account = a.Platform, a.ID; a.Platform == canvas {
				h.Late = m[1] != ""
				h.Order, _ = strconv.ParseInt(m[2], 10, 64) // Too long a number gives no order.
			}
		}
	}
	return h
}

// readUploadsV1 returns them in the order of acceptance.
func readUploadsV1(dir string) (uploads []uploadV1, err error) {
	folders, _ := os.ReadDir(rundir.UploadsDir.In(dir)) // There may be none.
	for _, folder := range folders {
		path := filepath.Join(rundir.UploadsDir.In(dir), folder.Name(), "upload.json")
		if !folder.IsDir() || strings.HasPrefix(folder.Name(), "partial-") {
			continue
		}
		var u uploadV1
		data, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(data, &u)
		}
		if err != nil {
			return nil, fmt.Errorf("%w; to go on without that upload, delete its folder", damaged(path, err))
		}
		uploads = append(uploads, u)
	}
	slices.SortFunc(uploads, func(a, b uploadV1) int { return a.Number - b.Number })
	return uploads, nil
}
