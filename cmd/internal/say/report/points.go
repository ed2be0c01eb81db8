package report

import "strconv"

// ParsePoints reads what a bot that wins every game gets, and reports whether that is in range.
func ParsePoints(value string) (points float64, ok bool) {
	const mostPoints = 1e6
	points, err := strconv.ParseFloat(value, 64)
	return points, err == nil && 0 < points && points <= mostPoints
}
