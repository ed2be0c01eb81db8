package site

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// fingerprint returns a text that changes with anything that a folder's static report is made
// from: its records, its name and this program. It takes far less time than reading them.
func fingerprint(ctx context.Context, dir string) (string, error) {
	program, err := identifyProgram()
	if err != nil {
		return "", err
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	fmt.Fprintf(sum, "%s %q\n", program, filepath.Base(absolute))
	for _, entry := range entries {
		if extension := filepath.Ext(entry.Name()); extension != ".json" && extension != ".jsonl" {
			continue
		}
		fmt.Fprintf(sum, "\x00%q\n", entry.Name())
		if err := copyFile(ctx, sum, filepath.Join(dir, entry.Name())); err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(sum.Sum(nil)[:16]), nil
}

func identifyProgram() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano()), nil
}

// copyFile refuses what is not a regular file, as reading it might never end.
func copyFile(ctx context.Context, w io.Writer, path string) error {
	const bytesPerCheck = 16 << 20
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for ctx.Err() == nil {
		if _, err := io.CopyN(w, file, bytesPerCheck); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return ctx.Err()
}
