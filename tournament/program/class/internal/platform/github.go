package platform

import (
	"maps"
	"slices"
	"strings"
)

func githubLabels(folder string, entries []Entry) map[string]label {
	prefix := assignmentPrefix(folder, entries)
	if prefix == "" {
		return nil
	}
	labels := map[string]label{}
	for _, e := range entries {
		if isRepository(e, prefix) {
			login := normal(e.Name[len(prefix):])
			labels[e.Name] = label{Author: Author{Platform: GitHub, ID: login, Student: login}}
		}
	}
	return labels
}

func isRepository(e Entry, prefix string) bool {
	return e.IsDir && len(e.Name) > len(prefix) && strings.HasPrefix(e.Name, prefix)
}

// assignmentPrefix returns what comes before each login, or "" without evidence. Both
// may have hyphens, so the folder's name is better evidence than what clones share.
func assignmentPrefix(folder string, entries []Entry) string {
	clones := slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return !e.IsClone })
	if assignment, found := strings.CutSuffix(folder, "-submissions"); found && count(entries, assignment+"-") > 0 {
		return assignment + "-"
	}
	shared := sharedPrefix(clones)
	if strings.HasPrefix(shared, folder+"-") {
		return folder + "-"
	}
	return shared
}

// sharedPrefix returns the longest of the prefixes that the most clones have, if that
// is more than half of them. The starter's own clone, named just as the assignment is,
// counts as having it.
func sharedPrefix(clones []Entry) (best string) {
	uses := map[string]int{}
	for _, e := range clones {
		name := e.Name + "-"
		for i, r := range name {
			if r == '-' {
				uses[name[:i+1]]++
			}
		}
	}
	for _, prefix := range slices.Sorted(maps.Keys(uses)) { // A longer one comes later.
		if uses[prefix] >= uses[best] && 2*uses[prefix] > len(clones) && count(clones, prefix) > 1 {
			best = prefix
		}
	}
	return best
}

func count(entries []Entry, prefix string) (n int) {
	for _, e := range entries {
		if isRepository(e, prefix) {
			n++
		}
	}
	return n
}
