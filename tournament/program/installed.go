package program

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// wrappers are programs that start another, which an argument names.
var wrappers = []string{"sh", "bash", "dash", "zsh", "env", "nice", "timeout", "stdbuf", "taskset", "time", "setsid", "valgrind", "strace"}

// wrappedTools returns the installed programs that a shell or the like is to start.
func (p *Program) wrappedTools(ctx context.Context) (tools []string) {
	if len(p.tools) == 0 || !slices.Contains(wrappers, filepath.Base(p.tools[0])) {
		return nil
	}
	for _, part := range slices.Concat(p.source.command...) {
		if part.Path != "" || strings.ContainsAny(part.Text, separators) {
			continue
		}
		program, err := p.recipe.Tools.Find(ctx, part.Text)
		if err == nil && (tool.IsRuntime(program) || !paths.IsSystem(paths.Real(program))) {
			tools = append(tools, program)
		}
	}
	return tools
}

// fixInstalled puts in the version the installed programs that may be the bot
// itself. One that runs the bot's code counts only by name, so that a bot is the
// same on machines with different builds of Python or Java.
func (p *Program) fixInstalled(ctx context.Context) {
	if p.source.main != "" {
		return
	}
	for _, program := range slices.Concat(p.tools, p.wrappedTools(ctx)) {
		name := filepath.Base(program)
		runsCode := tool.IsRuntime(program) || slices.Contains(wrappers, name) || paths.IsSystem(program) && !p.source.rootless
		isHidden := p.workspace.box != nil && p.isOffLimits(program) // and must be from a kept version too
		if !runsCode && !isHidden && p.fixed[program] == "" {
			p.watched[program] = snapshot.StampAt(program)
			p.fixed[program] = snapshot.HashFile(program)
		}
	}
}
