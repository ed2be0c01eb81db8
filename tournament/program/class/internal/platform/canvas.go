package platform

import (
	"cmp"
	"regexp"
	"strconv"
)

// After the author comes a file's id and name, or the page for text or a link. Each
// pattern has the same five groups.
var (
	canvasAnonymous = lazyRegexp(`^(?P<student>)(?P<late>LATE_)?(?P<id>anon_[[:alnum:]]{5})_` + canvasTail(`[1-9]\d*`))
	// The shortest name is taken, as the original may well start with a number.
	canvasNamed = lazyRegexp(`^(?P<student>.*?)_(?P<late>(?i:late)_)?(?P<id>[1-9]\d*)_` + canvasTail(`[1-9]\d*`))
	// But of three numbers, the first may end a name such as "team_1".
	canvasNumbered = lazyRegexp(`^(?P<student>.*?_\d+)_(?P<late>)(?P<id>[1-9]\d*)_` + canvasTail(`[1-9]\d*`))
)

func canvasTail(fileID string) string {
	return `(?:(?P<file>` + fileID + `)_(?P<original>(?s:.+))|(?:text|link)\.html)$`
}

// canvasLabels reads an entry with three numbers in the way that gives it a file id as long as the
// others'. Failing that, the first number ends a team's name if it is short, or if that name
// comes with several.
func canvasLabels(entries []Entry, isTeam func(string) bool) map[string]label {
	labels, numbered := map[string]label{}, map[string]label{}
	certain := map[Author]bool{} // They have an entry that reads only one way.
	lengths := map[int]bool{}    // They are those of the ids of those entries' files.
	for _, e := range entries {
		l, found := parseCanvas(e.Name, canvasAnonymous(), canvasNamed())
		if !found {
			continue
		}
		labels[e.Name] = l
		if team, found := parseTeam(normal(e.Name), isTeam); found {
			labels[e.Name] = team
		} else if other, found := parseCanvas(e.Name, canvasNumbered()); found {
			numbered[e.Name] = other
		} else {
			certain[l.Author] = true
			lengths[digits(l.order)] = true
		}
	}
	stems := map[string]map[string]bool{} // It has the numbers that follow each name.
	for entry := range numbered {
		l := labels[entry]
		if stems[l.Student] == nil {
			stems[l.Student] = map[string]bool{}
		}
		stems[l.Student][l.ID] = true
	}
	for entry, team := range numbered {
		plain := labels[entry]
		fits, teamFits := lengths[digits(plain.order)], team.typed || lengths[digits(team.order)]
		isNumbered := len(stems[plain.Student]) > 1 || len(plain.ID) <= 2 && len(team.ID) > 2
		if !certain[plain.Author] && (teamFits && !fits || teamFits == fits && isNumbered) {
			labels[entry] = team
		}
	}
	if isCoincidence(labels, len(entries)) {
		return nil
	}
	return labels
}

func digits(n int64) int { return len(strconv.FormatInt(n, 10)) }

// parseTeam reads an entry that starts with a known team's name, whatever digits that ends in.
func parseTeam(entry string, isTeam func(string) bool) (label, bool) {
	for end := len(entry) - 1; end > 0 && isTeam != nil; end-- {
		if entry[end] != '_' || !isTeam(entry[:end]) {
			continue
		}
		const standIn = "team"
		if l, found := parseCanvas(standIn+entry[end:], canvasNamed()); found && l.Student == standIn {
			l.Student = entry[:end]
			return l, true
		}
	}
	return label{}, false
}

func parseCanvas(entry string, patterns ...*regexp.Regexp) (label, bool) {
	for _, pattern := range patterns {
		if m := pattern.FindStringSubmatch(normal(entry)); m != nil {
			student, late, id, original := m[1], m[2], m[3], m[5]
			order, _ := strconv.ParseInt(m[4], 10, 64) // Text and links have none.
			author := Author{Platform: Canvas, ID: id, Student: cmp.Or(student, id)}
			return label{Author: author, late: late != "", order: order, typed: original == "", original: fileName(original)}, true
		}
	}
	return label{}, false
}

// isCoincidence reports whether entries merely happen to have numbers in their names:
// there is one author among many entries, or the ids are shared, as a year would be.
func isCoincidence(labels map[string]label, entries int) bool {
	authors, ids := map[Author]bool{}, map[string]bool{}
	for _, l := range labels {
		authors[l.Author] = true
		ids[l.ID] = true
	}
	isLone := len(authors) == 1 && 2*len(labels) < entries
	return isLone || 2*len(ids) <= len(authors)
}
