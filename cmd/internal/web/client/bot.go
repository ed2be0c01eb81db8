package client

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/program"
)

// ReadBot returns the file to upload for an argument, which may be BOT@REV. Of that it says
// in notes which commit it is from.
func ReadBot(ctx context.Context, arg string, maxBytes int64, notes io.Writer) (name string, content []byte, err error) {
	commit, path, err := botarg.Locate(ctx, arg)
	if err != nil {
		return "", nil, fmt.Errorf("bot %q: %w", arg, err)
	}
	if commit == nil {
		return readPath(ctx, arg, arg, maxBytes)
	}
	scratch, err := os.MkdirTemp("", "planetwars-submit-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(scratch)
	if path, err = commit.Export(ctx, path, scratch); err != nil {
		return "", nil, fmt.Errorf("bot %q: %w", arg, err)
	}
	fmt.Fprintf(notes, "%s is from %s\n", text.Line(arg), text.Line(commit.String()))
	return readPath(ctx, arg, path, maxBytes)
}

// readPath returns the file to upload, which for a folder is an archive.
func readPath(ctx context.Context, arg, path string, maxBytes int64) (name string, content []byte, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", nil, botarg.WithSuggestion(err)
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", nil, err
	}
	name, buffer := filepath.Base(absolute), &boundedBuffer{limit: maxBytes}
	switch {
	case info.IsDir():
		name += ".tar.gz"
		err = program.Pack(ctx, path, buffer)
	case info.Mode().IsRegular():
		err = copyFile(buffer, path)
	default:
		err = fmt.Errorf("%s is neither a file nor a folder", path)
	}
	if errors.Is(err, errBufferFull) {
		err = fmt.Errorf("%s is larger than the site's limit of %.4g MiB: leave out what the bot does not need", arg, float64(maxBytes)/(1<<20))
	}
	return name, buffer.content.Bytes(), err
}

func copyFile(to io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(to, file)
	return err
}

var errBufferFull = errors.New("the buffer is full")

type boundedBuffer struct {
	content bytes.Buffer
	limit   int64
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if int64(b.content.Len()+len(p)) > b.limit {
		return 0, errBufferFull
	}
	return b.content.Write(p)
}
