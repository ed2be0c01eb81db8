package archive

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// CopyLoose copies a file that came in no archive, under the same limit.
func CopyLoose(from, to string) error {
	if snapshot.StampAt(from).Size > snapshot.MaxBytes {
		return fmt.Errorf("it holds %w", snapshot.ErrTooLarge)
	}
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	defer file.Close()
	return snapshot.WriteNew(to, file, language.HasShebang(from) || language.IsBinary(from))
}

// Reword puts a path that the user knows in place of one in scratch. A fault of the
// machine stays as it is.
func Reword(err error, scratch, known string) error {
	if err == nil || IsMachineFault(err) || !strings.Contains(err.Error(), scratch) {
		return err
	}
	return errors.New(strings.ReplaceAll(err.Error(), scratch, known))
}
