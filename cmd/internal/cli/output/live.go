package output

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	"github.com/planetwars/planetwars/tournament/safefile"
)

// Live is like [Target.Stream], for a log: each write can be read within a moment, and Ctrl-C keeps
// what there is. So it is the earlier file that waits under a hidden name, and comes back
// after any other failure.
func (t *Target) Live(ctx context.Context, write func(io.Writer) error) error {
	if t.isStream {
		return t.Stream(write)
	}
	aside := safefile.DraftName(t.path)
	// If it cannot be moved, as on Windows while another game has it open, it is rewritten.
	isAside := t.earlier != nil && os.Rename(t.path, aside) == nil
	file, err := os.OpenFile(t.path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_APPEND, t.perm())
	if err == nil {
		if isAside {
			_ = file.Chmod(t.perm()) // Not every file system has permissions.
		}
		batch := NewBatcher(file)
		err = cmp.Or(write(batch), batch.Flush(), file.Close())
	}
	switch {
	case !isAside:
		return err
	case err != nil && ctx.Err() == nil:
		return errors.Join(err, os.Rename(aside, t.path))
	}
	return errors.Join(err, os.Remove(aside))
}
