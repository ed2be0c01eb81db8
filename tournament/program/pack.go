package program

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/program/internal/tar"
)

// Pack writes a bot's folder as a tar.gz archive, less what a version leaves out, such as
// caches and what it excludes. What a link leads to outside takes the link's place.
func Pack(ctx context.Context, dir string, w io.Writer) error {
	root := paths.Real(dir)
	if err := snapshot.CheckRoot(root); err != nil {
		return err
	}
	levels := loneFolders(root)
	s, settings, err := finder{}.declare(launch{root: levels[len(levels)-1]})
	if err != nil {
		return err
	}
	files := snapshot.New(nil, snapshot.Rules{Exclude: s.excludes, Flatten: true})
	if err := files.Add(ctx, root); err != nil {
		return err
	}
	for _, name := range settings.Include {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("%s includes %s, which is outside the folder that is sent: move it inside", language.SettingsFile, name)
		}
		if err := files.Add(ctx, s.absolute(name)); err != nil {
			return err
		}
	}
	compressed := gzip.NewWriter(w)
	for _, folder := range files.Folders() {
		header := tar.Header{Name: paths.Relative(folder, root) + "/", Mode: fs.ModeDir | 0o755}
		if err := tar.Write(compressed, header, nil); err != nil {
			return err
		}
	}
	for _, f := range files.Sorted() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := packFile(compressed, paths.Relative(f.Path, root), f); err != nil {
			return fmt.Errorf("packing %s: %w", f.Path, err)
		}
	}
	if err := tar.WriteEnd(compressed); err != nil {
		return err
	}
	return compressed.Close()
}

func packFile(w io.Writer, name string, f snapshot.File) error {
	if f.Link != "" {
		return tar.Write(w, tar.Header{Name: name, Link: f.Link, Mode: fs.ModeSymlink | 0o777}, nil)
	}
	content, err := os.Open(f.Path)
	if err != nil {
		return err
	}
	defer content.Close()
	header := tar.Header{Name: name, Size: f.Size, Mode: 0o644, Modified: time.Unix(0, f.Modified)}
	if f.Executable() {
		header.Mode = 0o755
	}
	return tar.Write(w, header, content)
}
