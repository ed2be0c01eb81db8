package platform

import (
	"cmp"
	"regexp"
)

// After the author comes a file's id and name, or the page for text or a link. Each
// pattern has the same four groups.
var (
	canvasAnonymous = lazyRegexp(`^(?P<student>)(?P<late>LATE_)?(?P<id>anon_[[:alnum:]]{5})_` + canvasTail(`[1-9]\d*`))
	// The shortest name is taken, as the original may well start with a number.
	canvasNamed = lazyRegexp(`^(?P<student>.*?)_(?P<late>(?i:late)_)?(?P<id>[1-9]\d*)_` + canvasTail(`[1-9]\d*`))
	// But a short number before two long ones ends a name such as "team_1".
	canvasNumbered = lazyRegexp(`^(?P<student>\D+_\d\d?)_(?P<late>)(?P<id>[1-9]\d{2,})_` + canvasTail(`[1-9]\d{2,}`))
)

func canvasTail(fileID string) string {
	return `(?:` + fileID + `_(?P<original>(?s:.+))|(?:text|link)\.html)$`
}

func canvasLabels(entries []Entry) map[string]label {
	labels, numbered := map[string]label{}, map[string]label{}
	certain := map[Author]bool{} // they have an entry that reads only one way
	for _, e := range entries {
		l, found := parseCanvas(e.Name, canvasAnonymous(), canvasNamed())
		if !found {
			continue
		}
		labels[e.Name] = l
		if other, found := parseCanvas(e.Name, canvasNumbered()); found {
			numbered[e.Name] = other
		} else {
			certain[l.Author] = true
		}
	}
	for entry, l := range numbered {
		if !certain[labels[entry].Author] {
			labels[entry] = l
		}
	}
	if isCoincidence(labels, len(entries)) {
		return nil
	}
	return labels
}

func parseCanvas(entry string, patterns ...*regexp.Regexp) (label, bool) {
	for _, pattern := range patterns {
		if m := pattern.FindStringSubmatch(normal(entry)); m != nil {
			student, late, id, original := m[1], m[2], m[3], m[4]
			author := Author{Platform: Canvas, ID: id, Student: cmp.Or(student, id)}
			return label{Author: author, late: late != "", typed: original == "", original: fileName(original)}, true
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
