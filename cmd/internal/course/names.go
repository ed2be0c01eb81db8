package course

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/planetwars/planetwars/cmd/internal/course/alias"
)

func caseless(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// plainLetters are for the letters that Unicode does not take apart.
var plainLetters = strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ð", "d", "þ", "th", "ı", "i", "ς", "σ")

// fold returns a name without its case, accents, spaces and punctuation. The marks of
// scripts in which they are vowels stay.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if isAccent := '\u0300' <= r && r <= '\u036f'; isAccent || !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) {
			return -1
		}
		return r
	}, plainLetters.Replace(strings.ToLower(norm.NFKD.String(name))))
}

func foldedWords(name string) (words []string) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(name, ",", " ")) {
		if word = fold(word); word != "" {
			words = append(words, word)
		}
	}
	return words
}

// spellings returns a name, folded, with each of its words first in turn. One of them
// starts with the surname, however many words that has. A text too long to be a name has
// only its own order.
func spellings(name string) (all []string) {
	const mostWords = 16
	words := foldedWords(name)
	if len(words) > mostWords {
		return []string{strings.Join(words, "")}
	}
	for i := range words {
		all = append(all, strings.Join(slices.Concat(words[i:], words[:i]), ""))
	}
	return all
}

func withoutVersion(name string) string {
	entrant, _ := alias.CutVersion(name)
	return entrant
}

// allowedName changes a final @N, which tells the versions of one entrant apart.
func allowedName(name string) string {
	entrant, version := alias.CutVersion(name)
	return entrant + strings.Replace(version, "@", "_", 1)
}

// A nameSet holds the names that are taken, each with the last number that set another
// apart from it. It ignores case, as some file systems do.
type nameSet map[string]int

func (s nameSet) add(name string) { s[caseless(name)] = max(1, s[caseless(name)]) }

func (s nameSet) has(name string) bool { return s[caseless(name)] > 0 }

// take adds and returns the wanted name, with a number if that is not free.
func (s nameSet) take(wanted string) string {
	wanted = allowedName(wanted)
	name, key := wanted, caseless(wanted)
	for s.has(name) {
		s[key]++
		name = wanted + "-" + strconv.Itoa(s[key])
	}
	s.add(name)
	return name
}
