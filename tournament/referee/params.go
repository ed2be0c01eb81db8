package referee

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/tournament/process"
)

// Params are numbers for a bot to play with, by name. A name is a letter or underscore
// and then any of those and digits, and no two differ only in case.
type Params map[string]float64

const paramPrefix = "PLANETWARS_PARAM_"

var (
	paramName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	// Braces after "$" are a shell's variable, and those after "@" or "^" are git's.
	placeholder = regexp.MustCompile(`[$@^]?\{[A-Za-z_][A-Za-z0-9_]*\}`)
)

// Check reports a name or value that a bot cannot be given.
func (p Params) Check() error {
	spellings := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(p)) {
		other, taken := spellings[strings.ToUpper(name)]
		switch {
		case !paramName.MatchString(name):
			return fmt.Errorf("the name %q must be letters, digits and underscores, and not start with a digit", name)
		case taken:
			return fmt.Errorf("the names %q and %q differ only in case", other, name)
		case math.IsNaN(p[name]) || math.IsInf(p[name], 0):
			return fmt.Errorf("%s is not a finite number", name)
		}
		spellings[strings.ToUpper(name)] = name
	}
	return nil
}

// Apply returns a command that is given the values, as plain decimals: in place of each
// {NAME} in its arguments and variables, and in PLANETWARS_PARAM_NAME, where the name is
// both in upper case and as it is. They replace any setting of those in the command.
func (p Params) Apply(c process.Command) process.Command {
	if len(p) == 0 {
		return c
	}
	variables := map[string]string{}
	for name := range p {
		variables[paramPrefix+name] = p.format(name)
		variables[paramPrefix+strings.ToUpper(name)] = p.format(name)
	}
	fill := func(words []string) []string {
		filled := make([]string, len(words))
		for i, word := range words {
			filled[i] = placeholder.ReplaceAllStringFunc(word, p.fill)
			if variable, _, isSetting := strings.Cut(word, "="); isSetting && variables[variable] != "" {
				filled[i] = variable + "=" + variables[variable]
			}
		}
		return filled
	}
	c.Args, c.Env = fill(c.Args), fill(c.Env)
	own := c.Env
	for _, variable := range slices.Sorted(maps.Keys(variables)) {
		if setting := variable + "=" + variables[variable]; !slices.Contains(own, setting) {
			c.Env = append(c.Env, setting)
		}
	}
	return c
}

// Placeholders returns the NAME of each {NAME} in a text that [Params.Apply] could fill.
func Placeholders(text string) (names []string) {
	for _, match := range placeholder.FindAllString(text, -1) {
		if name := strings.Trim(match, "{}"); paramName.MatchString(name) {
			names = append(names, name)
		}
	}
	return names
}

func (p Params) fill(match string) string {
	name := strings.Trim(match, "{}")
	if _, known := p[name]; !known {
		return match
	}
	return p.format(name)
}

func (p Params) format(name string) string {
	if p[name] == 0 { // It must not be "-0".
		return "0"
	}
	return strconv.FormatFloat(p[name], 'f', -1, 64)
}

// String returns the values in the order of their names, as in "greed=1.5 reserve=10".
func (p Params) String() string {
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(p)) {
		settings = append(settings, name+"="+p.format(name))
	}
	return strings.Join(settings, " ")
}

// With returns the player with other values for its parameters.
func (p Player) With(params Params) (Player, error) {
	if err := params.Check(); err != nil {
		return Player{}, err
	}
	switch {
	case p.Vary != nil:
		varied, err := p.Vary(params)
		if err != nil {
			return Player{}, fmt.Errorf("with %v: %w", params, err)
		}
		varied.Name, varied.Vary, varied.Params = p.Name, p.Vary, params
		return varied, nil
	case p.New != nil:
		return Player{}, fmt.Errorf("%s plays in this process and has no Vary, so it takes no parameters", p.Name)
	}
	p.Params = params
	return p, nil
}
