package app

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// An Output is a file that is opened before the work that fills it, so that a
// bad path is reported at once, but keeps its old contents until first written.
type Output struct {
	*bufio.Writer
	file    *os.File
	created bool
	written bool
}

// OpenOutput opens or creates a file. It refuses one that is also an input.
func OpenOutput(path string, inputs ...string) (*Output, error) {
	existing, err := os.Stat(path)
	o := &Output{created: errors.Is(err, fs.ErrNotExist)}
	for _, input := range inputs {
		if info, statErr := os.Stat(input); err == nil && statErr == nil && info.Mode().IsRegular() && os.SameFile(info, existing) {
			return nil, fmt.Errorf("writing to %s would overwrite %s, which this command also uses", path, input)
		}
	}
	if o.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
		return nil, err
	}
	o.Writer = bufio.NewWriterSize(writerFunc(o.write), 32<<10)
	return o, nil
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func (o *Output) write(p []byte) (int, error) {
	if !o.written {
		o.written = true
		if info, err := o.file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
			if err := o.file.Truncate(0); err != nil {
				return 0, err
			}
		}
	}
	return o.file.Write(p)
}

// Close flushes and closes the file, and removes it if it is new and empty.
// Further calls do nothing.
func (o *Output) Close() error {
	if o == nil || o.file == nil {
		return nil
	}
	err := errors.Join(o.Flush(), o.file.Close())
	if o.created && !o.written {
		err = errors.Join(err, os.Remove(o.file.Name()))
	}
	o.file = nil
	return err
}

// WriteTo calls write with the named file, or with stdout if path is "" or "-".
func WriteTo(path string, stdout io.Writer, write func(io.Writer) error, inputs ...string) error {
	if path == "" || path == "-" {
		buffered := bufio.NewWriter(stdout)
		return errors.Join(write(buffered), buffered.Flush())
	}
	out, err := OpenOutput(path, inputs...)
	if err != nil {
		return err
	}
	return errors.Join(write(out), out.Close())
}
