package output

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/maps/textfile"
)

// A Kind is a sort of file that a command writes.
type Kind struct {
	noun    string
	endings []string // They are those of [formats] that it can live up to.
	mark    string   // It is a pattern for the [sample] of every such file, from any release.
}

const (
	pageMark    = `^<!doctype html>(?s:.*)href="data:,">\s*<title>Planet Wars</title>`
	datasetMark = `^\{"game":".*","turn":\d+,"map":|^PAR1(?s:.*)parquet-go`
)

// The kinds of output.
var (
	Log     = Kind{"a game's log", []string{".log", ".txt"}, `^(initializing\s|engine > player|player\d > engine: )`}
	Input   = Kind{"a bot's input", []string{".txt"}, `^P [^#]*\ngo\n$`}
	Replay  = Kind{"a replay", []string{".json", ".json.gz", ".gz", ".html", ".htm"}, `^\{"format":"planetwars-replay"|` + pageMark}
	Page    = Kind{"a game's page", []string{".html", ".htm"}, pageMark}
	Thought = Kind{"the page of a search", []string{".html", ".htm"}, `^<!doctype html>(?s:.*)<title>Planet Wars: a search</title>`}
	Show    = Kind{"a show", []string{".html", ".htm"}, `^<!doctype html>(?s:.*)<title>Planet Wars: a show</title>`}
	Picture = Kind{"a picture of a map", []string{".svg"}, `^<svg xmlns=.* font-family="sans-serif" text-anchor="middle">\s*<title>`}
	JSONL   = Kind{"an export in JSONL", []string{".jsonl", ".jsonl.gz", ".ndjson", ".ndjson.gz", ".gz"}, datasetMark}
	Parquet = Kind{"an export in Parquet", []string{".parquet"}, datasetMark}
)

// formats are the extensions that promise what is in a file. Any other, such as .txt or
// that of a temporary file, promises nothing.
const formats = `.png .apng .jpg .jpeg .gif .webp .avif .bmp .tif .tiff .ico .svg .svgz .eps .ps .pdf .mp4 .webm .mov .avi .mkv
	.html .htm .md .tex .rtf .doc .docx .odt .ppt .pptx .csv .tsv .xls .xlsx .ods .json .jsonl .ndjson .xml .yaml .yml .toml
	.parquet .arrow .feather .avro .orc .npy .npz .pkl .pickle .pt .h5 .hdf5 .db .sqlite .gz .tgz .tar .zip .bz2 .xz .zst .7z
	.go .py .js .java .c .cc .cpp .rs`

// promise returns the ending by which a name promises a format, such as ".csv.gz", or "".
func promise(path string) string {
	name, gzipped := strings.CutSuffix(strings.ToLower(filepath.Base(path)), ".gz")
	ending := filepath.Ext(name)
	if !slices.Contains(strings.Fields(formats), ending) {
		ending = ""
	}
	if gzipped {
		return ending + ".gz"
	}
	return ending
}

// A NameError refuses a name that promises another format, and ends with those that work.
type NameError struct{ error }

func (k Kind) checkName(path string) error {
	if ending := promise(path); ending != "" && !slices.Contains(k.endings, ending) {
		return NameError{fmt.Errorf("%s: %s cannot be written as %s; end the name in %s", path, k.noun, ending, strings.Join(k.endings, " or "))}
	}
	return nil
}

// CheckFolder refuses to make a folder under a name that promises a file.
func CheckFolder(dir string) error {
	if _, err := os.Stat(dir); err == nil || promise(dir) == "" || os.IsPathSeparator(dir[len(dir)-1]) {
		return nil
	}
	return fmt.Errorf("--out %s: this command writes a folder, and no %s file; leave out the extension, or end the name in /", dir, promise(dir))
}

// checkEarlier refuses a file that may not be written, or that holds anything but an earlier
// output of the kind.
func (k Kind) checkEarlier(path string, size int64) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if os.IsNotExist(err) { // Another game has set its log aside.
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	first, last, err := sample(file, size)
	isBlank := err == nil && len(first) < sampleSize && strings.TrimSpace(first) == ""
	if isBlank || regexp.MustCompile(k.mark).MatchString(first+last) {
		return nil
	}
	return fmt.Errorf("writing to %s would overwrite a file that is not %s; choose another name, or delete it first", path, k.noun)
}

const sampleSize = 1 << 10

// sample returns a file's first bytes, decompressed and decoded, and its last as they are.
// With an error it still returns what it could read.
func sample(file io.ReaderAt, size int64) (first, last string, err error) {
	var content io.Reader = io.NewSectionReader(file, 0, size)
	if unzipped, err := gzip.NewReader(io.NewSectionReader(file, 0, size)); err == nil {
		content = unzipped
	}
	start, startErr := io.ReadAll(io.LimitReader(textfile.NewReader(content), sampleSize))
	end, endErr := io.ReadAll(io.NewSectionReader(file, max(0, size-sampleSize), sampleSize))
	return string(start), string(end), errors.Join(startErr, endErr)
}
