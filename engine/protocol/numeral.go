package protocol

import "strings"

// This package does without regexp, which Go initialises late: a bundled bot, which starts
// as soon as this package is ready, would wait for many libraries that it does not use.

// isNumeral recognises the ways in which programs print a number, whole or not.
func isNumeral(word string) bool {
	word = trimSign(word)
	if strings.EqualFold(word, "nan") || strings.EqualFold(word, "inf") || strings.EqualFold(word, "infinity") {
		return true
	}
	if e := strings.IndexAny(word, "eE"); e >= 0 {
		return isDecimal(word[:e]) && isDigits(trimSign(word[e+1:]))
	}
	return isDecimal(word)
}

// isDecimal accepts 12, 12.5, 12., .5, and a comma for the point after a digit.
func isDecimal(word string) bool {
	point := strings.IndexAny(word, ".,")
	if point < 0 {
		return isDigits(word)
	}
	whole, fraction := word[:point], word[point+1:]
	if whole == "" {
		return word[point] == '.' && isDigits(fraction)
	}
	return isDigits(whole) && (fraction == "" || isDigits(fraction))
}

func trimSign(word string) string {
	if strings.HasPrefix(word, "+") || strings.HasPrefix(word, "-") {
		return word[1:]
	}
	return word
}

func isDigits(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }
