//go:build unix

package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A member is "NAME", "NAME=CONTENT" or "NAME->TARGET".
func parseMember(member string) (name, content string, isLink bool) {
	if name, target, found := strings.Cut(member, "->"); found {
		return name, target, true
	}
	name, content, _ = strings.Cut(member, "=")
	return name, content, false
}

func zipOf(members ...string) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, member := range members {
		name, content, isLink := parseMember(member)
		header := &zip.FileHeader{Name: name}
		if isLink {
			header.SetMode(fs.ModeSymlink)
		}
		file, _ := w.CreateHeader(header)
		_, _ = io.WriteString(file, content)
	}
	_ = w.Close()
	return b.Bytes()
}

func tarOf(members ...string) []byte {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	for _, member := range members {
		if name, content, isLink := parseMember(member); isLink {
			_ = w.WriteHeader(&tar.Header{Name: name, Typeflag: tar.TypeSymlink, Linkname: content})
		} else {
			_ = w.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))})
			_, _ = io.WriteString(w, content)
		}
	}
	_ = w.Close()
	return b.Bytes()
}

// unpack returns the folder that it unpacked into, whose parent holds the archive.
func unpack(t *testing.T, data []byte) (string, error) {
	parent := t.TempDir()
	file, dir := filepath.Join(parent, "archive"), filepath.Join(parent, "out")
	if err := errors.Join(os.WriteFile(file, data, 0o666), os.Mkdir(dir, 0o777)); err != nil {
		t.Fatal(err)
	}
	return dir, Unpack(t.Context(), file, dir)
}

func TestFilesAndLinksArrive(t *testing.T) {
	for _, pack := range []func(...string) []byte{zipOf, tarOf} {
		dir, err := unpack(t, pack("a/run=old", "a/run=#!/bin/sh", "b/link->../a/run", "venv/pyvenv.cfg", "venv/bin/python->/usr/bin/python3"))
		content, _ := os.ReadFile(filepath.Join(dir, "b/link"))
		info, _ := os.Stat(filepath.Join(dir, "a/run"))
		if err != nil || string(content) != "#!/bin/sh" || info.Mode()&0o100 == 0 {
			t.Errorf("got %q, %v and error %v", content, info, err)
		}
	}
	dir, err := unpack(t, zipOf(`windows\bot.py=x`))
	if _, statErr := os.Stat(filepath.Join(dir, "windows", "bot.py")); err != nil || statErr != nil {
		t.Errorf("a path with a backslash gave %v, %v", err, statErr)
	}
}

func TestNothingLeavesTheFolder(t *testing.T) {
	for _, members := range [][]string{
		{"../escaped=x"}, {"a/../../escaped=x"}, {"/escaped=x"}, {"link->../archive"}, {"link->/etc"},
		{"here->.", "here/up->.."}, {"a/up->..", "out->a/up/.."}, {"up->..", "up/escaped=x"},
	} {
		for _, pack := range []func(...string) []byte{zipOf, tarOf} {
			dir, err := unpack(t, pack(members...))
			if beside, _ := os.ReadDir(filepath.Dir(dir)); err == nil || !strings.Contains(err.Error(), "leads out of it") || len(beside) != 2 {
				t.Errorf("%q gave error %v, and left %v", members, err, beside)
			}
		}
	}
}

func TestBombsAreRefusedBeforeTheyAreWritten(t *testing.T) {
	var zipped, tarred bytes.Buffer
	w := zip.NewWriter(&zipped)
	_, _ = w.CreateRaw(&zip.FileHeader{Name: "huge", Method: zip.Deflate, UncompressedSize64: 3 << 30})
	_ = w.Close()
	_ = tar.NewWriter(&tarred).WriteHeader(&tar.Header{Name: "huge", Size: 3 << 30})
	for _, data := range [][]byte{zipped.Bytes(), tarred.Bytes()} {
		dir, err := unpack(t, data)
		if written, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), "limit of 2 GiB") || len(written) > 0 {
			t.Errorf("got error %v, and %v written", err, written)
		}
	}
}

func TestDamageIsAnError(t *testing.T) {
	whole := zipOf("bot.py=content")
	for _, data := range [][]byte{whole[:len(whole)/2], bytes.Replace(whole, []byte("content"), []byte("CONTENT"), 1), tarOf("a=content")[:515], []byte("text")} {
		if _, err := unpack(t, data); err == nil {
			t.Errorf("%.20q was accepted", data)
		}
	}
}
