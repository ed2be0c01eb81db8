package program

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
)

// The limits of a build. Those on memory and output hold in the sandbox.
const (
	buildTime   = 5 * time.Minute
	buildMemory = 2 << 30
	buildOutput = 512 << 20
)

var errBuildOutput = fmt.Errorf("more than the limit of %d MiB", buildOutput>>20)

// A refusal is a compiler's.
type refusal struct {
	compiler string
	cause    error
	message  string
}

func (r *refusal) Error() string { return fmt.Sprintf("%s: %v", r.compiler, r.cause) }

// compile tries the plan's builds in order. It reports the first one's failure, or
// that of a later one which was meant to mend it.
func (p *Program) compile(ctx context.Context) (*built, error) {
	limited, cancel := context.WithTimeout(ctx, buildTime)
	defer cancel()
	var first, last *refusal
	for i, build := range p.plan.Builds {
		if last != nil && build.After != nil && !build.After(last.message) {
			continue
		}
		for _, command := range inEachDialect(build) {
			build.Command = command
			b, err := p.attempt(limited, build)
			refused, isRefusal := errors.AsType[*refusal](err)
			switch {
			case err == nil:
				b.Fallback = i > 0 && p.plan.Builds[0].InTree
				return b, nil
			case limited.Err() != nil:
				return nil, fmt.Errorf("it does not build within %v", buildTime)
			case !isRefusal:
				return nil, err
			case language.UnknownDialect(refused.message):
				continue
			}
			last = refused
			if first == nil || build.After != nil {
				first = refused
			}
			if _, exited := errors.AsType[*process.ExitError](refused.cause); !exited || !language.OtherDialectMayHelp(refused.message) {
				break
			}
		}
	}
	return nil, failure{p.explain(first)}
}

func inEachDialect(b language.Build) [][]string {
	if len(b.Dialects) == 0 {
		return [][]string{b.Command}
	}
	var commands [][]string
	for _, dialect := range b.Dialects {
		commands = append(commands, append(slices.Clip(b.Command), dialect))
	}
	return commands
}

func (p *Program) explain(r *refusal) error {
	if r == nil {
		return errors.New("it does not build: the compiler knows no standard of its language")
	}
	subject := p.source.main
	if p.source.build != "" {
		subject = language.SettingsFile
	}
	summary := fmt.Sprintf("it does not build (%s, with %v)", subject, r)
	if message := strings.TrimSpace(r.message); message != "" {
		summary += ":\n  " + strings.ReplaceAll(message, "\n", "\n  ")
	}
	return errors.New(summary)
}
