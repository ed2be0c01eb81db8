// Package viewer makes the pages and pictures of games and tournaments.
//
// A page is one file that needs no network. It plays a game's orders itself, and
// shows nothing unless they lead to the referee's result.
package viewer

import (
	"compress/gzip"
	"embed"
	"encoding/base64"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"
	"sync"
)

//go:embed pages
var pages embed.FS

func asset(name string) string {
	data, err := pages.ReadFile(path.Join("pages", name))
	if err != nil {
		panic(err) // every name is in the source
	}
	return string(data)
}

// writePage writes the page whose files are in dir. writeData adds the elements
// that hold its data.
func writePage(w io.Writer, dir string, writeData func(io.Writer) error) error {
	page := strings.NewReplacer(
		"/*STYLE*/", asset("shared/theme.css")+styles(dir),
		"/*SCRIPT*/", bundle(dir+"/main.js", map[string]bool{}),
	).Replace(asset(dir + "/page.html"))
	before, after, _ := strings.Cut(page, "<!--DATA-->")
	if _, err := io.WriteString(w, before); err != nil {
		return err
	}
	if err := writeData(w); err != nil {
		return err
	}
	_, err := io.WriteString(w, after)
	return err
}

// styles joins a page's style sheets, in the order of their names.
func styles(dir string) string {
	names, _ := fs.Glob(pages, path.Join("pages", dir, "*.css")) // the pattern is valid
	var b strings.Builder
	for _, name := range names {
		b.WriteString(asset(path.Join(dir, path.Base(name))))
	}
	return b.String()
}

// bundle joins a module and those that it imports into one, because a page on
// disk may not import. Each import must be on one line, and top-level names
// must be unique across a page's modules.
func bundle(name string, included map[string]bool) string {
	if included[name] {
		return ""
	}
	included[name] = true
	var b strings.Builder
	for line := range strings.Lines(asset(name)) {
		if strings.HasPrefix(line, "import ") {
			b.WriteString(bundle(path.Join(path.Dir(name), strings.Split(line, `"`)[1]), included))
		} else {
			b.WriteString(strings.TrimPrefix(line, "export "))
		}
	}
	return b.String()
}

var compressors = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid
	return w
}}

// writePacked writes what write produces as gzip in base64, between a prefix and
// a suffix. Besides being small, that alphabet cannot break out of a page.
func writePacked(w io.Writer, prefix, suffix string, write func(io.Writer) error) error {
	if _, err := io.WriteString(w, prefix); err != nil {
		return err
	}
	encoder, compressor := base64.NewEncoder(base64.StdEncoding, w), compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(encoder)
	if err := errors.Join(write(compressor), compressor.Close(), encoder.Close()); err != nil {
		return err
	}
	_, err := io.WriteString(w, suffix)
	return err
}

func dataTag(id string) string { return `<script type="text/plain" id="` + id + `">` }

const dataEnd = "</script>\n"
