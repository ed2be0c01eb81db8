package tune

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/tune/internal/spsa"
)

// A Param is a number to search for.
type Param struct {
	Name    string  `json:"name"`
	Start   float64 `json:"start"`
	Min     float64 `json:"min"`
	Max     float64 `json:"max"`
	Integer bool    `json:"integer"`
}

// Each game's environment and row hold all the names and values.
const (
	mostParams  = 1000
	longestName = 100
)

var decimal = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)$`)

// ParseParam reads NAME=START:MIN:MAX. It is an integer if none of the three has a decimal
// point.
func ParseParam(text string) (Param, error) {
	name, rest, _ := strings.Cut(text, "=")
	fields := strings.Split(rest, ":")
	if len(fields) != 3 {
		return Param{}, errors.New("must be NAME=START:MIN:MAX, such as reserve=10:0:50 or greed=1.0:0.0:3.0")
	}
	var numbers [3]float64
	for i, field := range fields {
		field = strings.TrimSpace(field)
		var err error
		if numbers[i], err = strconv.ParseFloat(field, 64); err != nil || !decimal.MatchString(field) {
			return Param{}, fmt.Errorf("%.40q is not a plain decimal such as 12, -3 or 0.25", field)
		}
	}
	p := Param{Name: strings.TrimSpace(name), Start: numbers[0], Min: numbers[1], Max: numbers[2], Integer: !strings.Contains(rest, ".")}
	return p, p.check()
}

// String returns the parameter as [ParseParam] takes it.
func (p Param) String() string {
	return fmt.Sprintf("%s=%s:%s:%s", p.Name, p.Format(p.Start), p.Format(p.Min), p.Format(p.Max))
}

// Format returns a value, with a decimal point unless the parameter is an integer.
func (p Param) Format(value float64) string {
	text := strconv.FormatFloat(value, 'f', -1, 64)
	if p.Integer || strings.Contains(text, ".") {
		return text
	}
	return text + ".0"
}

func (p Param) check() error {
	const largest = 1e15 // Every integer up to this is exact.
	if len(p.Name) > longestName {
		return fmt.Errorf("the name is over the limit of %d characters", longestName)
	}
	if err := (referee.Params{p.Name: p.Start}).Check(); err != nil {
		return err
	}
	isWhole := func(x float64) bool { return x == math.Trunc(x) }
	switch {
	case !(math.Abs(p.Min) <= largest && math.Abs(p.Max) <= largest):
		return errors.New("MIN and MAX must be within ±10^15")
	case p.Min >= p.Max:
		return errors.New("MIN must be less than MAX; the order is START:MIN:MAX")
	case p.Start < p.Min || p.Start > p.Max:
		return errors.New("START must be from MIN to MAX; the order is START:MIN:MAX")
	case p.Integer && !(isWhole(p.Start) && isWhole(p.Min) && isWhole(p.Max)):
		return errors.New("an integer's START, MIN and MAX must be whole")
	}
	return nil
}

func (p Param) axis() spsa.Axis {
	axis := spsa.Axis{Start: (p.Start - p.Min) / (p.Max - p.Min)}
	if p.Integer {
		axis.Grain = 1 / (p.Max - p.Min)
	}
	return axis
}

// exactAt returns the value a share of the way along the range.
func (p Param) exactAt(share float64) float64 {
	return p.Min + float64(share*(p.Max-p.Min)) // The conversion forbids fusing.
}

// at is like exactAt, rounded to an integer or else to a 200th of the range or finer.
func (p Param) at(share float64) float64 {
	const fewestSteps = 200
	digits := 0
	for steps := p.Max - p.Min; !p.Integer && steps < fewestSteps; steps *= 10 {
		digits++
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(p.exactAt(share), 'f', digits, 64), 64) // It is a number.
	if rounded == 0 {
		rounded = 0 // It must not be -0.
	}
	return min(max(rounded, p.Min), p.Max)
}

func valuesAt(params []Param, point []float64) referee.Params {
	values := referee.Params{}
	for i, p := range params {
		values[p.Name] = p.at(point[i])
	}
	return values
}

// StartOf returns the parameters' starting values, or the first thing wrong with them.
func StartOf(params []Param) (referee.Params, error) {
	if len(params) > mostParams {
		return nil, fmt.Errorf("%d parameters are over the limit of %d", len(params), mostParams)
	}
	start := referee.Params{}
	for _, p := range params {
		if err := p.check(); err != nil {
			return nil, fmt.Errorf("the parameter %v: %w", p, err)
		}
		if _, repeated := start[p.Name]; repeated {
			return nil, fmt.Errorf("the parameter %s is given twice", p.Name)
		}
		start[p.Name] = p.Start
	}
	return start, start.Check()
}
