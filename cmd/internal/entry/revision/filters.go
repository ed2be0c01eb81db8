package revision

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// disarm returns the options that switch off the filters and hooks in git's settings. Each
// is any program at all, and would run outside the sandbox. It also says of each filter
// whether it would change a file as it is checked out.
func disarm(ctx context.Context, g git) (options []string, filters map[string]bool, err error) {
	switches := map[string][]string{
		"filter": {"clean=", "smudge=", "process=", "required=false"},
		"hook":   {"event="}, // An empty value clears the list.
	}
	settings, err := g.list(ctx, "config", "-z", "--list")
	filters = map[string]bool{}
	for _, setting := range settings {
		key, command, _ := strings.Cut(setting, "\n")
		kind, rest, _ := strings.Cut(key, ".")
		dot := strings.LastIndexByte(rest, '.')
		if dot < 0 || kind != "filter" && (kind != "hook" || rest[dot:] != ".event") {
			continue
		}
		name, step := rest[:dot], rest[dot+1:]
		if strings.Contains(name, "=") {
			return nil, nil, fmt.Errorf("the git %s %q cannot be switched off, as its name has an =", kind, name)
		}
		for _, off := range switches[kind] {
			options = append(options, "-c", kind+"."+name+"."+off)
		}
		if (step == "smudge" || step == "process") && command != "cat" && command != "" {
			filters[name] = true
		}
	}
	return options, filters, err
}

// mendFiltered sees to those of the files that a filter would have changed.
func (w *writer) mendFiltered(ctx context.Context, g git, files []string, filters map[string]bool) error {
	const fields = 3 // They are a file, the attribute and its value.
	g.input = strings.Join(files, "\x00")
	attributes, err := g.list(ctx, "check-attr", "-z", "--cached", "--stdin", "filter")
	if err != nil {
		return err
	}
	var store string
	for answer := range slices.Chunk(attributes, fields) {
		path, filter := filepath.Join(g.dir, answer[0]), answer[fields-1]
		if filter != "lfs" {
			if filters[filter] {
				w.gaps[path] = fmt.Sprintf("is stored through the git filter %q, which planetwars does not run", filter)
			}
			continue
		}
		if store == "" {
			if store, err = lfsStore(ctx, g); err != nil {
				return err
			}
		}
		if err := w.replacePointer(path, store); err != nil {
			return err
		}
	}
	return nil
}

// lfsStore returns the folder in which Git LFS keeps the files that it has.
func lfsStore(ctx context.Context, g git) (string, error) {
	storage, err := g.run(ctx, "config", "--default", "lfs", "lfs.storage")
	if err != nil || filepath.IsAbs(storage) {
		return filepath.Join(storage, "objects"), err
	}
	gitDir, err := g.run(ctx, "rev-parse", "--git-common-dir")
	return filepath.Join(gitDir, storage, "objects"), err
}

const maxPointer = 1024 // The specification of Git LFS allows so many bytes.

// replacePointer gives a file of Git LFS its content.
func (w *writer) replacePointer(path, store string) error {
	if info, err := os.Stat(path); err != nil || info.Size() > maxPointer {
		return err
	}
	pointer, err := os.ReadFile(path)
	match := regexp.MustCompile(`(?s)^version https://git-lfs\..*\noid sha256:([0-9a-f]{64})\s`).FindSubmatch(pointer)
	if match == nil {
		return err
	}
	hash := string(match[1])
	content, err := os.Open(filepath.Join(store, hash[:2], hash[2:4], hash))
	if err != nil {
		w.gaps[path] = `is in Git LFS, and that version is not on this machine: run "git lfs fetch --all"`
		return nil
	}
	defer content.Close()
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}
