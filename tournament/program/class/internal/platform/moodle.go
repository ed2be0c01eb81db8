package platform

import (
	"cmp"
	"strings"
)

// The default group has no id. Only the form without folders has an original name.
var moodleName = lazyRegexp(`(?s)^(?P<student>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z0-9]+)(?:_(?P<original>.*))?$`)

// IsMoodle reports whether an entry is named by Moodle. That needs no other evidence.
func IsMoodle(name string) bool { return moodleName().MatchString(name) }

func moodleLabels(entries []Entry) map[string]label {
	labels := map[string]label{}
	for _, e := range entries {
		m := moodleName().FindStringSubmatch(normal(e.Name))
		if m == nil {
			continue
		}
		student, id, kind, original := strings.TrimSpace(m[1]), m[2], m[3], m[4]
		if !e.IsDir && original == "" {
			original = e.Name
		}
		author := Author{Platform: Moodle, ID: id, Student: cmp.Or(student, id, m[1])}
		labels[e.Name] = label{Author: author, typed: kind != "file", original: fileName(original)}
	}
	return labels
}
