package tune

import "slices"

// A Trend is what a parameter's path had done by the end of the search.
type Trend int

// The trends. The first three say why the path tells nothing.
const (
	Unfinished Trend = iota // The search has not ended.
	TooShort                // It had under 20 trials.
	Unmoved                 // Every trial was a tie.
	AtLimit
	Moving
	Settled
)

// Trends returns that of each of the tuning's parameters. It splits the last 60% of the path in
// four, and takes the mean of each part. A parameter is at its limit if the last mean is within 5%
// of the range from an end, or if its tuned value is an end. Otherwise it is moving if the means
// differ by over 10% of the range.
func (r *Result) Trends(params []Param) []Trend {
	trends := make([]Trend, len(params))
	for i, p := range params {
		trends[i] = r.trend(i, p)
	}
	return trends
}

func (r *Result) trend(i int, p Param) Trend {
	const fewestTrials, near, drift = 20, 0.05, 0.1
	switch {
	case !r.Searched:
		return Unfinished
	case r.Trials.Decisive == 0:
		return Unmoved
	case len(r.Path) <= fewestTrials:
		return TooShort
	}
	n, span, tuned := len(r.Path), p.Max-p.Min, r.Values[p.Name]
	var means []float64
	for percent := 40; percent < 100; percent += 15 {
		means = append(means, meanOf(r.Path[n*percent/100:n*(percent+15)/100], i))
	}
	last := means[len(means)-1]
	switch {
	case min(last-p.Min, p.Max-last) <= near*span, tuned == p.Min, tuned == p.Max:
		return AtLimit
	case slices.Max(means)-slices.Min(means) > drift*span:
		return Moving
	}
	return Settled
}

func meanOf(path []Point, param int) (mean float64) {
	for _, point := range path {
		mean += point.Values[param]
	}
	return mean / float64(len(path))
}
