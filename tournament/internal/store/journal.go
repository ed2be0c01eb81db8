package store

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// A journal is a file of JSON lines that only grows. A line counts once it has
// its newline, so an interruption can cost only the line being written.
type journal struct {
	file   *os.File
	length int64
	err    error // A write failed so, after which the file may end in a torn line.
}

// openJournal opens a journal for appending, dropping whatever follows its first
// length bytes.
func openJournal(path string, length int64) (*journal, error) {
	if err := os.Truncate(path, length); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	return &journal{file: file, length: length}, nil
}

func (j *journal) append(value any) error { return writeLine(j, value) }

// writeLine writes a value and its newline in one call.
func writeLine(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// Write takes a whole line.
func (j *journal) Write(line []byte) (int, error) {
	if j.err == nil {
		_, j.err = j.file.Write(line)
	}
	if j.err != nil {
		return 0, j.err
	}
	j.length += int64(len(line))
	return len(line), nil
}

func (j *journal) close() error {
	if j.err != nil {
		j.file.Close()
		return nil // The write has reported it.
	}
	return errors.Join(j.file.Sync(), j.file.Close())
}

// lengthOfLines returns where the last whole line of a journal ends. A run that is
// writing to the journal leaves everything up to there as it is.
func lengthOfLines(path string) (int64, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	defer file.Close()
	end, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return 0, err
	}
	chunk := make([]byte, 4<<10)
	for end > 0 {
		start := max(0, end-int64(len(chunk)))
		n, err := file.ReadAt(chunk[:end-start], start)
		if err != nil && !errors.Is(err, io.EOF) {
			return 0, err
		}
		if i := bytes.LastIndexByte(chunk[:n], '\n'); i >= 0 {
			return start + int64(i) + 1, nil
		}
		end = start
	}
	return 0, nil
}

// A line is one of a journal's, and is not blank.
type line struct {
	text   []byte // It includes any newline.
	number int
	offset int64
}

// end returns where the next line starts.
func (l line) end() int64 { return l.offset + int64(len(l.text)) }

// eachLine visits the lines in the first length bytes of a journal, which need not exist.
func eachLine(path string, length int64, visit func(line) error) error {
	return eachLineAfter(path, line{}, length, visit)
}

// eachLineAfter is like eachLine, for the lines that follow one.
func eachLineAfter(path string, l line, length int64, visit func(line) error) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewReaderSize(io.NewSectionReader(file, l.end(), length-l.end()), 64<<10)
	for {
		l.number++
		l.offset = l.end()
		l.text, err = lines.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if len(l.text) == 0 {
			return nil
		}
		if len(bytes.TrimSpace(l.text)) == 0 {
			continue
		}
		if err := visit(l); err != nil {
			return err
		}
	}
}

// ErrDamaged marks an error in a folder that [Mend] can put right.
var ErrDamaged = errors.New("the line is damaged")

func damaged(path string, l line, cause error) error {
	return fmt.Errorf("%s:%d: %w: %w", path, l.number, cause, ErrDamaged)
}
