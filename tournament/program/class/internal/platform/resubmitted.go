package platform

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/planetwars/planetwars/tournament/program/internal/archive"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
)

// Canvas numbers a name that a student has used before, and after some tries takes a UUID.
var resubmitted = lazyRegexp(
	`(?s)^(?P<stem>.+?)-(?P<suffix>[1-9]\d?|[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})(?P<extension>(?:\.[[:alpha:]][[:alnum:]]*)*)$`)

// FileNames returns the name that the student gave each upload. It drops the suffix of
// a resubmitted file, unless that looks like the student's own: another file refers to
// it, or several data files differ by nothing else. read returns an upload's content.
func (h *HandIn) FileNames(read func(Upload) []byte) ([]string, error) {
	names := make([]string, len(h.Uploads))
	uses := map[string]int{}
	for i, u := range h.Uploads {
		names[i] = h.withoutSuffix(u, read)
		uses[names[i]]++
	}
	for i, u := range h.Uploads {
		if isData := !language.IsCode(names[i]) && !archive.Is(names[i]); isData && uses[names[i]] > 1 {
			names[i] = u.Original
		}
	}
	for i, name := range names {
		if first := slices.Index(names, name); first < i {
			return nil, fmt.Errorf("%s and %s are two versions of %s: remove one", h.Uploads[first].Name, h.Uploads[i].Name, name)
		}
	}
	return names, nil
}

func (h *HandIn) withoutSuffix(u Upload, read func(Upload) []byte) string {
	m := resubmitted().FindStringSubmatch(u.Original)
	if m == nil || h.Platform != Canvas {
		return u.Original
	}
	stem, suffix, extension := m[1], m[2], m[3]
	// A reference is the whole name, a quoted one without its extension, or one that is
	// put together, as in "map-%d.txt".
	forms := suffix + `["']|[{%$"']`
	if extension != "" {
		forms += "|" + suffix + regexp.QuoteMeta(extension)
	}
	reference := regexp.MustCompile(`(?:^|[^\pL\pN_])` + regexp.QuoteMeta(stem) + `-(?:` + forms + `)`)
	refers := func(other Upload) bool {
		return other != u && !archive.Is(other.Original) && reference.Match(read(other))
	}
	if slices.ContainsFunc(h.Uploads, refers) {
		return u.Original
	}
	return stem + extension
}
