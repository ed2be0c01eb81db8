package program

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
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
	packed := tar.NewWriter(compressed)
	for _, folder := range files.Folders() {
		header := &tar.Header{Typeflag: tar.TypeDir, Name: paths.Relative(folder, root) + "/", Mode: 0o755}
		if err := packed.WriteHeader(header); err != nil {
			return err
		}
	}
	for _, f := range files.Sorted() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := packFile(packed, paths.Relative(f.Path, root), f); err != nil {
			return fmt.Errorf("packing %s: %w", f.Path, err)
		}
	}
	if err := packed.Close(); err != nil {
		return err
	}
	return compressed.Close()
}

func packFile(packed *tar.Writer, name string, f snapshot.File) error {
	if f.Link != "" {
		return packed.WriteHeader(&tar.Header{Typeflag: tar.TypeSymlink, Name: name, Linkname: f.Link, Mode: 0o777})
	}
	content, err := os.Open(f.Path)
	if err != nil {
		return err
	}
	defer content.Close()
	header := &tar.Header{Name: name, Size: f.Size, Mode: 0o644, ModTime: time.Unix(0, f.Modified)}
	if f.Executable() {
		header.Mode = 0o755
	}
	if err := packed.WriteHeader(header); err != nil {
		return err
	}
	_, err = io.CopyN(packed, content, f.Size)
	return err
}
