package tar

import (
	standard "archive/tar"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

type entry struct {
	Header
	Content string
}

var (
	when    = time.Unix(1_700_000_000, 0)
	deep    = strings.Repeat("folder/", 20)
	entries = []entry{
		{Header{Name: "bot/", Mode: fs.ModeDir | 0o755, Modified: when}, ""},
		{Header{Name: "bot/run.sh", Mode: 0o755, Size: 3, Modified: when}, "go\n"},
		{Header{Name: "bot/empty", Mode: 0o644, Modified: when}, ""},
		{Header{Name: deep + "block", Mode: 0o644, Size: blockSize, Modified: when}, strings.Repeat("x", blockSize)},
		{Header{Name: "link", Mode: fs.ModeSymlink | 0o777, Link: "bot/run.sh", Modified: when}, ""},
		// The ustar format cannot hold these.
		{Header{Name: strings.Repeat("é", 200), Mode: 0o600, Size: 1, Modified: when}, "é"[:1]},
		{Header{Name: "far", Mode: fs.ModeSymlink | 0o777, Link: deep, Modified: when}, ""},
	}
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func packWithStandard(t testing.TB, format standard.Format, entries []entry) []byte {
	var archive bytes.Buffer
	w := standard.NewWriter(&archive)
	for _, e := range entries {
		kind := map[fs.FileMode]byte{0: regular, fs.ModeDir: folder, fs.ModeSymlink: symlink}[e.Mode.Type()]
		check(t, w.WriteHeader(&standard.Header{
			Format: format, Typeflag: kind, Name: e.Name, Linkname: e.Link, Mode: int64(e.Mode.Perm()), Size: e.Size, ModTime: e.Modified,
		}))
		_, err := io.WriteString(w, e.Content)
		check(t, err)
	}
	check(t, w.Close())
	return archive.Bytes()
}

func unpack(archive []byte) (all []entry, err error) {
	for r := NewReader(bytes.NewReader(archive)); ; {
		h, err := r.Next()
		if errors.Is(err, io.EOF) {
			return all, nil
		}
		content, readErr := io.ReadAll(r)
		if err := errors.Join(err, readErr); err != nil {
			return nil, err
		}
		all = append(all, entry{h, string(content)})
	}
}

func unpackWithStandard(archive []byte) (all []entry, err error) {
	for r := standard.NewReader(bytes.NewReader(archive)); ; {
		h, err := r.Next()
		if errors.Is(err, io.EOF) {
			return all, nil
		}
		content, readErr := io.ReadAll(r)
		if err := errors.Join(err, readErr); err != nil {
			return nil, err
		}
		if h.Typeflag != standard.TypeXGlobalHeader {
			all = append(all, entry{Header{h.Name, h.FileInfo().Mode(), h.Linkname, int64(len(content)), h.ModTime.Truncate(time.Second)}, string(content)})
		}
	}
}

func TestItReadsWhatTheStandardLibraryWrites(t *testing.T) {
	for format, want := range map[standard.Format][]entry{standard.FormatUSTAR: entries[:5], standard.FormatPAX: entries, standard.FormatGNU: entries} {
		got, err := unpack(packWithStandard(t, format, want))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%v: error %v (-want +got):\n%s", format, err, diff)
		}
	}
}

func TestTheStandardLibraryReadsWhatItWrites(t *testing.T) {
	var archive bytes.Buffer
	for _, e := range entries {
		check(t, Write(&archive, e.Header, strings.NewReader(e.Content)))
	}
	check(t, WriteEnd(&archive))
	got, err := unpackWithStandard(archive.Bytes())
	if diff := cmp.Diff(entries, got); err != nil || diff != "" {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
}

func TestItRefusesWhatTheStandardLibraryFindsDamaged(t *testing.T) {
	whole := packWithStandard(t, standard.FormatGNU, entries)
	for at := 0; at < len(whole); at += 37 {
		flipped := bytes.Clone(whole)
		flipped[at] ^= 0x11
		for what, archive := range map[string][]byte{"cut": whole[:at], "flipped": flipped} {
			want, wantErr := unpackWithStandard(archive)
			if got, err := unpack(archive); err == nil && (wantErr != nil || !cmp.Equal(want, got)) {
				t.Errorf("%s at byte %d, it reads %d entries, and the standard library %d (%v)", what, at, len(got), len(want), wantErr)
			}
		}
	}
}

func TestItRefusesSparseFilesAndHugeExtensions(t *testing.T) {
	const record = "22 GNU.sparse.major=1\n"
	for want, first := range map[error]struct {
		kind    byte
		content string
	}{errSparse: {pax, record}, errHeader: {longName, strings.Repeat("x", 2<<20)}} {
		var archive bytes.Buffer
		check(t, write(&archive, first.kind, Header{Size: int64(len(first.content))}, strings.NewReader(first.content)))
		check(t, Write(&archive, Header{Name: "file"}, nil))
		if _, err := unpack(archive.Bytes()); !errors.Is(err, want) {
			t.Errorf("got the error %v, want %v", err, want)
		}
	}
}

func FuzzItFindsTheSameContentsAsTheStandardLibrary(f *testing.F) {
	for _, format := range []standard.Format{standard.FormatPAX, standard.FormatGNU} {
		f.Add(packWithStandard(f, format, entries))
	}
	f.Fuzz(func(t *testing.T, archive []byte) {
		got, err := unpack(archive)
		want, wantErr := unpackWithStandard(archive)
		sameContent := cmp.Comparer(func(a, b entry) bool { return a.Content == b.Content })
		if diff := cmp.Diff(want, got, sameContent); err == nil && wantErr == nil && diff != "" {
			t.Errorf("(-standard +got):\n%s", diff)
		}
	})
}
