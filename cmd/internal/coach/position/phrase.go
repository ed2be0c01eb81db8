package position

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/planetwars/planetwars/engine"
)

// A phrase is an expectation's words, taken apart.
type phrase struct {
	goal        string // It is what is left, with every negation spelt "not".
	opponent    string // It is "" if none is named.
	turns       int    // It may be usualTurns or allTurns.
	preposition string // It is "for", "within", "after", or "" if any fits.
}

type replacement struct {
	pattern *regexp.Regexp
	with    string
}

// tidyings reduce the ways of saying one thing, in order.
var tidyings = sync.OnceValue(func() []replacement {
	return []replacement{
		{regexp.MustCompile(`#.*`), ""},
		{regexp.MustCompile(`[‘’]`), "'"},
		{regexp.MustCompile("[“”`]"), `"`},
		{regexp.MustCompile(`[\s\pZ()]+`), " "},
		{regexp.MustCompile(`^ |[ .!]+$`), ""},
		{regexp.MustCompile(`,? from (?:here|this position)\b|^from here,? `), ""},
		{regexp.MustCompile(`^(?:(?:the|my|our) bot|bot|it|we|i|player 1) `), ""},
		{regexp.MustCompile(`^(?:(?:does|do|must|should|will) not|(?:does|do|must|should)n'?t|won't) `), "not "},
		{regexp.MustCompile(`^(?:must|should|will|to|still) `), ""},
		{regexp.MustCompile(`^(?:beats?|defeats?) `), "wins against "},
		{regexp.MustCompile(`^(not|never) loses? to `), "$1 lose against "},
		{regexp.MustCompile(`\b(?:one|a) (turn|ship)\b`), "1 $1"},
	}
})

var (
	countedSpan  = regexp.MustCompile(`,? (for|during|within|in|after) (?:the )?(?:next |first )?(\d+) (?:more )?turns?\b`)
	numberedSpan = regexp.MustCompile(`,? (until|through|by|after) turn (\d+)\b`)
	wholeSpan    = regexp.MustCompile(`,? (to|until|by|at) the end(?: of the game)?\b`)
	firstTurn    = regexp.MustCompile(`,? (?:(?:on )?(?:this|the first|its first) turn|on turn 1|now|at once|immediately)\b`)
	opponentPart = regexp.MustCompile(`,? (?:against|versus|vs\.?) (.+)$`)

	prepositions = map[string]string{
		"for": "for", "during": "for", "until": "for", "through": "for", "to": "for",
		"within": "within", "in": "within", "by": "within",
		"after": "after", "at": "after",
	}
)

// splitPhrase takes the span and the opponent out of an expectation's words.
func splitPhrase(words string, origin engine.Origin) (phrase, error) {
	p := phrase{goal: strings.ToLower(words)}
	for _, t := range tidyings() {
		p.goal = t.pattern.ReplaceAllString(p.goal, t.with)
	}
	if err := p.cutSpan(origin); err != nil {
		return phrase{}, err
	}
	if match := p.cut(opponentPart); match != nil {
		p.opponent = match[1]
	}
	if rest, found := strings.CutPrefix(p.goal, "never "); found {
		p.goal = "not " + rest
		if p.turns == usualTurns {
			p.turns = allTurns
		}
	}
	return p, nil
}

// cut removes a pattern's first match from the goal, and returns its groups, or nil.
func (p *phrase) cut(pattern *regexp.Regexp) []string {
	match := pattern.FindStringSubmatch(p.goal)
	if match != nil {
		p.goal = strings.Replace(p.goal, match[0], "", 1)
	}
	return match
}

func (p *phrase) cutSpan(origin engine.Origin) error {
	if match := p.cut(countedSpan); match != nil {
		return p.setSpan(match[1], match[2])
	}
	if match := p.cut(numberedSpan); match != nil {
		if origin.Turn > 1 {
			return fmt.Errorf(`the position is %s, so "turn %s" could be counted from two places; give a number of turns, as in "%s 5 turns"`,
				origin, match[2], prepositions[match[1]])
		}
		return p.setSpan(match[1], match[2])
	}
	if match := p.cut(wholeSpan); match != nil {
		p.preposition, p.turns = prepositions[match[1]], allTurns
	} else if p.cut(firstTurn) != nil {
		p.turns = 1
	}
	return nil
}

func (p *phrase) setSpan(preposition, digits string) error {
	turns, err := strconv.Atoi(digits)
	switch {
	case err != nil:
		return fmt.Errorf("%.40s turns is far past the limit", digits)
	case turns == 0:
		return errors.New("nothing happens in 0 turns")
	}
	p.preposition, p.turns = prepositions[preposition], turns
	return nil
}
