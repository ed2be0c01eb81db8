package platform

import (
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/planetwars/planetwars/maps/textfile"
)

// The platforms.
const (
	Canvas = "canvas"
	Moodle = "moodle"
	GitHub = "github"
)

// An Entry is a file or folder at the top of a class.
type Entry struct {
	Name    string
	IsDir   bool
	IsClone bool // It holds .git.

	Modified time.Time // In an archive, it is the latest that is given for any of the files.
}

// An Author is a student or a group, as a platform knows them.
type Author struct{ Platform, ID, Student string }

// A HandIn is all the entries of one author.
type HandIn struct {
	Author
	Late    bool
	Order   int64 // It is the highest of Canvas's ids for its files, which only ever rise.
	Uploads []Upload
	Typed   []string // They are the entries for text and links that were typed into the platform.
}

// An Upload is an entry that a student made.
type Upload struct {
	Entry
	Original string // It is its name without the platform's prefix, or "" for a folder that the platform made.
}

// A label is what the name of one entry says.
type label struct {
	Author
	late     bool
	order    int64
	typed    bool
	original string
}

// Recognise sorts the entries of the folder of the given name into hand-ins and the
// names of the rest. Each entry is in exactly one of them. isTeam, which may be nil, knows
// the names that Canvas gives the class's teams.
func Recognise(folder string, entries []Entry, isTeam func(name string) bool) (handIns []*HandIn, plain []string) {
	layouts := []map[string]label{moodleLabels(entries), canvasLabels(entries, isTeam), githubLabels(folder, entries)}
	byAuthor := map[Author]*HandIn{}
	for _, e := range entries {
		l, found := firstLabel(layouts, e.Name)
		if !found {
			plain = append(plain, e.Name)
			continue
		}
		if byAuthor[l.Author] == nil {
			byAuthor[l.Author] = &HandIn{Author: l.Author}
			handIns = append(handIns, byAuthor[l.Author])
		}
		byAuthor[l.Author].add(e, l)
	}
	return handIns, plain
}

func firstLabel(layouts []map[string]label, entry string) (label, bool) {
	for _, labels := range layouts {
		if l, found := labels[entry]; found {
			return l, true
		}
	}
	return label{}, false
}

func (h *HandIn) add(e Entry, l label) {
	h.Late, h.Order = h.Late || l.late, max(h.Order, l.order)
	if l.typed {
		h.Typed = append(h.Typed, e.Name)
	} else {
		h.Uploads = append(h.Uploads, Upload{Entry: e, Original: l.original})
	}
}

// normal returns a name as UTF-8 in NFC, whichever system unpacked it.
func normal(name string) string { return norm.NFC.String(textfile.Decode([]byte(name))) }

// fileName returns a name that cannot stand for a folder.
func fileName(original string) string {
	if original != "" && strings.Trim(original, ".") == "" {
		return "_" + original
	}
	return original
}
