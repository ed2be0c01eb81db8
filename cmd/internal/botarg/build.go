package botarg

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/sandbox"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/tournament/process"
)

const (
	buildTimeLimit   = 5 * time.Minute
	keptBuildMessage = 4 << 10
)

// build returns the folder that holds the project's build, which is made only
// once for the same sources and compiler.
func (p *project) build(ctx context.Context, box *sandbox.Sandbox, copies []sandbox.Copy) (string, error) {
	compiler, err := p.language.findTool(p.language.compilers)
	if err != nil {
		return "", err
	}
	if p.language.name == "Go" && box == nil {
		p.imports = p.goImports(ctx, compiler)
	}
	sources, err := p.sources.digest()
	if err != nil {
		return "", err
	}
	key := slices.Concat([]string{"build", sources, p.imports, toolVersion(compiler), fmt.Sprint(box != nil)}, p.language.compile(p, ""))
	return cached(key, func(out string) error {
		c := process.Command{Args: append([]string{compiler}, p.language.compile(p, out)...), Dir: p.sources.root}
		if box != nil {
			c = box.Wrap(c, sandbox.View{Copies: copies, Tools: []string{compiler}, Outputs: out, Build: true})
		}
		return compile(ctx, c, filepath.Base(compiler))
	})
}

// toolVersion changes when a tool is upgraded, without the cost of running it.
func toolVersion(path string) string {
	if info, err := os.Stat(path); err == nil {
		return fmt.Sprint(path, info.Size(), info.ModTime().Unix())
	}
	return path
}

// goImports digests the packages that a Go bot uses from outside its folder and
// the standard library. It is "" on any trouble, which the build then reports.
func (p *project) goImports(ctx context.Context, compiler string) string {
	const format = `{{if not .Standard}}{{.ImportPath}}	{{.Dir}}	{{join .GoFiles "\t"}}	{{join .CgoFiles "\t"}}	{{join .EmbedFiles "\t"}}{{end}}`
	list := exec.CommandContext(ctx, compiler, append([]string{"list", "-deps", "-f", format}, goPackage(p)...)...)
	list.Dir = p.sources.root
	output, _ := list.Output()
	var imports []string
	for line := range strings.Lines(string(output)) {
		fields := strings.FieldsFunc(line, func(r rune) bool { return r == '\t' || r == '\n' })
		if len(fields) < 2 {
			continue
		}
		files := fileSet{root: fields[1], files: fields[2:]}
		if inside, err := filepath.Rel(p.sources.root, files.root); err != nil || !filepath.IsLocal(inside) || !p.folder && inside != "." {
			digest, _ := files.digest()
			imports = append(imports, fields[0], digest)
		}
	}
	return strings.Join(imports, " ")
}

func compile(ctx context.Context, c process.Command, compiler string) error {
	limited, cancel := context.WithTimeout(ctx, buildTimeLimit)
	defer cancel()
	cmd := exec.CommandContext(limited, c.Args[0], c.Args[1:]...)
	if cmd.Dir, cmd.WaitDelay = c.Dir, time.Second; c.ClearEnv {
		cmd.Env = c.Env
	}
	var message head
	cmd.Stdout, cmd.Stderr = &message, &message
	switch err := cmd.Run(); {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case limited.Err() != nil:
		return fmt.Errorf("it does not build within %v", buildTimeLimit)
	default:
		return fmt.Errorf("it does not build (%s: %w):\n%s", compiler, err, strings.TrimSuffix(text.Indent(string(message), "  "), "\n"))
	}
}

// A head keeps the start of what is written, where a compiler's first error is.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	*h = append(*h, p[:min(len(p), keptBuildMessage-len(*h))]...)
	return len(p), nil
}

// cached returns the folder for a key, first calling fill on an empty one if
// there is none. A folder appears only when it is complete, so any number of
// processes may share the cache.
func cached(key []string, fill func(dir string) error) (string, error) {
	root, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("finding a folder for builds: %w", err)
	}
	root = filepath.Join(root, "planetwars")
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s %q", runtime.GOOS, runtime.GOARCH, key))
	dir := filepath.Join(root, fmt.Sprintf("%s-%x", key[0], sum[:12]))
	if exists(dir) {
		return dir, nil
	}
	if err := os.MkdirAll(root, 0o700); err != nil {
		return "", err
	}
	draft, err := os.MkdirTemp(root, "draft-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(draft)
	if err := fill(draft); err != nil {
		return "", err
	}
	if err := os.Rename(draft, dir); err != nil && !exists(dir) {
		return "", err
	}
	return dir, nil
}
