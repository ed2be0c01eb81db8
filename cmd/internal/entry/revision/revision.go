// Package revision finds a file or folder in a git commit, and writes out that commit.
//
// It only reads a repository: it runs no hook or filter, downloads nothing, and leaves
// the working tree, the index and the refs alone.
package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

// A Commit is one of a repository that has a working tree.
type Commit struct {
	Top   string // It is the working tree, without links.
	ID    string // It is the whole hash.
	Short string // It is enough of the hash to name the commit for good.

	subject string
	gitDir  string
}

// Find returns the commit that rev names in the nearest repository around a file or
// folder, which need not exist any more.
func Find(ctx context.Context, file, rev string) (*Commit, error) {
	g := git{dir: nearestFolder(resolve(file))}
	top, err := g.run(ctx, "rev-parse", "--show-toplevel")
	if said, ok := errors.AsType[refusal](err); ok && strings.HasPrefix(string(said), "not a git repository (or any") {
		return nil, fmt.Errorf("%s is not in a git repository", file)
	} else if err != nil {
		return nil, err
	}
	c := &Commit{Top: resolve(top)}
	if c.gitDir, err = g.run(ctx, "rev-parse", "--absolute-git-dir"); err != nil {
		return nil, err
	}
	if c.ID, err = c.parse(ctx, rev); err != nil {
		return nil, err
	}
	summary, err := g.run(ctx, "rev-list", "--max-count=1", "--abbrev=12", "--format=%h %s", c.ID, "--")
	_, summary, _ = strings.Cut(summary, "\n") // The first line is a heading.
	c.Short, c.subject, _ = strings.Cut(summary, " ")
	return c, err
}

// String returns a phrase such as "commit 3fa9c1d27be0 (Keep a reserve)".
func (c *Commit) String() string { return fmt.Sprintf("commit %s (%s)", c.Short, c.subject) }

func (c *Commit) git() git { return git{dir: c.Top} }

// parse returns the hash of the commit that rev names.
func (c *Commit) parse(ctx context.Context, rev string) (string, error) {
	if rev == "" {
		return "", errors.New("a revision, such as HEAD, must follow the @")
	}
	if strings.ContainsAny(rev[:1], "-^") { // Git would read an option, or a range.
		return "", c.unknown(ctx, rev)
	}
	object, err := c.git().run(ctx, "rev-parse", "--verify", "--quiet", rev)
	if err != nil {
		return "", c.unknown(ctx, rev)
	}
	// This is a second step because a search, such as :/fix, takes no suffix.
	id, err := c.git().run(ctx, "rev-parse", "--verify", "--quiet", object+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("%q is not a commit of the git repository %s", rev, c.Top)
	}
	return id, nil
}

func (c *Commit) unknown(ctx context.Context, rev string) error {
	g := c.git()
	anyCommit, err := g.run(ctx, "rev-list", "--max-count=1", "--all")
	if err != nil {
		return err
	}
	if anyCommit == "" {
		return fmt.Errorf("the git repository %s has no commits yet", c.Top)
	}
	refs, _ := g.run(ctx, "for-each-ref", "--format=%(refname:short)") // They are only for a hint.
	hint := text.Suggest(rev, append(strings.Fields(refs), "HEAD"))
	if regexp.MustCompile(`^(HEAD|@)([~^]\d*)+$`).MatchString(rev) {
		hint = "; its history does not go back so far"
	}
	if shallow, _ := g.run(ctx, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		hint = `; it is a shallow clone, which "git fetch --unshallow" completes`
	}
	return fmt.Errorf("the git repository %s has no revision %q%s", c.Top, rev, hint)
}

// Locate returns the absolute path, below Top, at which the commit has a file or folder.
// A link is followed as it is today only if the commit lacks it.
func (c *Commit) Locate(ctx context.Context, file string) (string, error) {
	asWritten := filepath.Clean(file)
	if !filepath.IsAbs(file) {
		asWritten = filepath.Join(resolve("."), file)
	}
	var name string
	for _, candidate := range []string{asWritten, resolve(file)} {
		var inside bool
		if name, inside = below(c.Top, candidate); inside && c.has(ctx, name) {
			return candidate, nil
		}
	}
	if err := ctx.Err(); err != nil {
		return "", err
	}
	return "", fmt.Errorf("commit %s has no %s%s", c.Short, file, c.explainAbsence(ctx, file, name))
}

func (c *Commit) has(ctx context.Context, name string) bool {
	entries, _ := c.git().list(ctx, "--literal-pathspecs", "ls-tree", "-z", c.ID, "--", name)
	return len(entries) > 0 || name == "."
}

// explainAbsence returns a hint, or "", for a file that has the given name in the repository.
func (c *Commit) explainAbsence(ctx context.Context, file, name string) string {
	if former := c.formerName(ctx, name); former != "" {
		if relative, err := filepath.Rel(resolve("."), filepath.Join(c.Top, former)); err == nil {
			return fmt.Sprintf("; it was then %s, so name that", relative)
		}
	}
	if _, err := os.Stat(file); err != nil {
		return text.Suggest(file, text.Neighbours(file))
	}
	if tracked, err := c.git().list(ctx, "--literal-pathspecs", "ls-files", "-z", "--", name); err == nil && len(tracked) == 0 {
		return "; git does not track it, so commit it, or name the source that it is built from"
	}
	return "; it was added later"
}

// formerName returns what a file or folder that has since been moved was called, or "".
func (c *Commit) formerName(ctx context.Context, name string) string {
	const fields = 3 // They are a status, the old name and the new.
	renames, _ := c.git().list(ctx, "diff-index", "--cached", "-z", "--name-status", "--find-renames", "--diff-filter=R", c.ID, "--")
	for i := 0; i+fields <= len(renames); i += fields {
		was, now := renames[i+1], renames[i+2]
		if now == name {
			return was
		}
		if rest, inFolder := strings.CutPrefix(now, name+"/"); inFolder && strings.HasSuffix("/"+was, "/"+rest) {
			return path.Clean(strings.TrimSuffix(was, rest))
		}
	}
	return ""
}
