package botarg

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/referee"
)

// Placeholders returns the NAME of each {NAME} in an argument that is no file's name.
func Placeholders(arg string) []string {
	if exists(arg) {
		return nil
	}
	return referee.Placeholders(arg)
}

// ResolveWith is like [Resolve], for a bot that has parameters with these starting values.
func ResolveWith(arg string, start referee.Params) (*Bot, error) {
	b, err := Resolve(arg)
	switch {
	case len(start) == 0:
		return b, err
	case err == nil && b.Source != nil:
		b.Source = b.Source.WithParams(start)
		return b, nil
	case err == nil:
		return b, nil
	}

	// A bundled bot's flags can be read only once they are filled.
	name, env, command, splitErr := split(arg)
	if splitErr != nil {
		return nil, err
	}
	bundledName, isBundled := bundledName(command[0])
	if !isBundled {
		return nil, err
	}
	template, err := newTemplate(bundledName, command[1:], env)
	if err == nil {
		err = template.startFrom(start)
	}
	if err != nil {
		return nil, fmt.Errorf("bot %q: %w", arg, err)
	}
	b = &Bot{Name: name, Arg: arg, Bundled: template, named: name != "", details: env}
	if name == "" {
		b.Name = strings.Join(template.words, " ")
	}
	return b, nil
}

// Fill returns an argument for the bot with these values. One that has no placeholder is
// given in the environment.
func Fill(arg string, values referee.Params) string {
	name, env, command, err := split(arg)
	if err != nil {
		return arg
	}
	inEnvironment := referee.Params{}
	for param, value := range values {
		if !slices.Contains(Placeholders(arg), param) {
			inEnvironment[param] = value
		}
	}
	filled := values.Apply(process.Command{Args: command, Env: env})
	filled.Env = filled.Env[:len(env)]
	filled = inEnvironment.Apply(filled)
	if len(filled.Env) > 0 {
		filled.Args = slices.Concat([]string{"env"}, filled.Env, filled.Args)
	}
	if name != "" {
		name += "="
	}
	return name + text.BotArgument(filled.Args...)
}

func split(arg string) (name string, env, command []string, err error) {
	name, rest := cutName(arg)
	words := []string{rest}
	if isOneName(rest) {
		return name, nil, words, nil
	}
	if words, err = splitLine(rest); err != nil {
		return "", nil, nil, err
	}
	env, command = program.CutEnv(words)
	return name, env, command, nil
}

// isOneName reports whether an argument names a bot as a whole, whatever spaces it has.
func isOneName(arg string) bool {
	version, _ := findVersion(arg)
	d, isDated := parseDated(arg)
	return exists(arg) || version != nil || isDated && len(d.words) == 1
}

// newTemplate returns a bundled bot whose flags hold placeholders.
func newTemplate(name string, args, env []string) (*Bundled, error) {
	b, err := newBundled(name, nil, env)
	if err != nil {
		return nil, err
	}
	b.words = append([]string{name}, args...)
	return b, nil
}

// startFrom has a template play with some values until it is given others.
func (b *Bundled) startFrom(values referee.Params) error {
	filled, err := b.fill(values)
	if err != nil {
		return err
	}
	b.spec, b.command = filled.spec, filled.command
	return nil
}

func (b *Bundled) fill(values referee.Params) (*Bundled, error) {
	words := values.Apply(process.Command{Args: b.words}).Args
	return newBundled(words[0], words[1:], b.command.Env)
}

// templateDigest is that of the bot without flags, and then the flags as they were given.
func (b *Bundled) templateDigest() string {
	plain, _ := bots.Parse(b.words[0]) // The name is known.
	return strings.Join(append([]string{plain.Digest()}, b.words[1:]...), " ")
}
