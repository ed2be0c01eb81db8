package class

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/planetwars/planetwars/tournament/program/class/internal/platform"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// A Mark tells a submission from its author's others, and places it among them.
type Mark struct {
	// Files is a hash of what was handed in. It is the same in any later download.
	Files string
	// Time is one by which it had been handed in.
	Time time.Time
	// Archived means that the time is written in the class's archive, so no copying can change it.
	Archived bool
}

// mark passes over what it cannot read, which finding the bot has reported.
func (in *intake) mark(ctx context.Context, uploads []platform.Upload) Mark {
	var files []string
	var onDisk, inArchive time.Time
	for _, u := range uploads {
		inArchive = later(inArchive, u.Modified)
		path, err := in.locate(u.Name)
		if err != nil {
			continue
		}
		listing, _ := snapshot.List(ctx, path, snapshot.Rules{Confine: true})
		for _, f := range listing.Files {
			files = append(files, fmt.Sprintf("%q %s", u.Original+filepath.ToSlash(strings.TrimPrefix(f.Path, path)), snapshot.HashFile(f.Path)))
			if info, err := os.Stat(f.Path); err == nil {
				onDisk = later(onDisk, info.ModTime())
			}
		}
	}
	if info, err := os.Stat(in.Dir); err == nil && (in.parts != nil || onDisk.IsZero()) {
		onDisk = info.ModTime()
	}
	slices.Sort(files)
	m := Mark{Files: fmt.Sprintf("%.16x", sha256.Sum256([]byte(strings.Join(files, "\n")))), Time: time.Now(), Archived: !inArchive.IsZero()}
	for _, bound := range []time.Time{onDisk, inArchive} {
		if !bound.IsZero() && bound.Before(m.Time) {
			m.Time = bound
		}
	}
	m.Time = m.Time.UTC()
	return m
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
