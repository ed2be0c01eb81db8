package tournament

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"
)

// A journal is a file of JSON lines that only grows. A line counts once it has
// its newline, so an interruption can cost only the line being written.
type journal struct {
	file    *os.File
	line    bytes.Buffer
	synced  time.Time
	syncing chan error // of the sync in progress, if any
	err     error      // of a write, after which the file may end in a torn line
}

// syncInterval spaces out the syncs. A killed process loses
// nothing; a power cut loses what was appended since the last sync.
const syncInterval = time.Second

// openJournal opens a journal for appending, dropping a torn line that follows
// its first length bytes.
func openJournal(path string, length int64) (*journal, error) {
	if err := os.Truncate(path, length); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	return &journal{file: file, synced: time.Now()}, nil
}

func (j *journal) append(value any) error {
	if j.err != nil {
		return j.err
	}
	j.line.Reset()
	encoder := json.NewEncoder(&j.line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	if _, j.err = j.file.Write(j.line.Bytes()); j.err == nil && time.Since(j.synced) > syncInterval {
		j.err = j.startSync()
	}
	return j.err
}

// startSync syncs in the background, so that no game waits for the disk. It
// returns the error of the previous sync.
func (j *journal) startSync() error {
	if j.syncing != nil {
		select {
		case err := <-j.syncing:
			if j.syncing = nil; err != nil {
				return err
			}
		default:
			return nil
		}
	}
	done := make(chan error, 1)
	j.syncing, j.synced = done, time.Now()
	go func() { done <- j.file.Sync() }()
	return nil
}

func (j *journal) close() error {
	var err error
	if j.syncing != nil {
		err = <-j.syncing
	}
	if j.err != nil {
		j.file.Close()
		return nil // append has reported it
	}
	return errors.Join(err, j.file.Sync(), j.file.Close())
}

// readJournal calls use with each whole line of a journal, which need not
// exist, and returns their length. An error from use is blamed on the line.
func readJournal[T any](path string, use func(*T) error) (length int64, err error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	defer file.Close()
	lines := bufio.NewReader(file)
	for number := 1; ; number++ {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return length, nil
		} else if err != nil {
			return 0, err
		}
		if length += int64(len(line)); len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var value T
		if err = json.Unmarshal(line, &value); err == nil {
			err = use(&value)
		}
		if err != nil {
			return 0, fmt.Errorf("%s:%d: %w (delete a damaged line, and the next run makes up for it)", path, number, err)
		}
	}
}
