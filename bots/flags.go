package bots

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A decimal is an integer flag that, unlike flag.Int, does not read 010 as octal.
type decimal int

func (d *decimal) String() string { return strconv.Itoa(int(*d)) }

func (d *decimal) Set(s string) error {
	n, err := strconv.Atoi(s)
	if err != nil {
		return errors.New("not a whole number")
	}
	*d = decimal(n)
	return nil
}

func intFlag(flags *flag.FlagSet, name string, value int, usage string) *int {
	flags.Var((*decimal)(&value), name, usage)
	return &value
}

// namedInts is a flag of the form NAME=N,NAME=N, which may be repeated.
type namedInts map[string]int

// String sorts the names, so that the order of typing does not make another bot.
func (n namedInts) String() string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(n)) {
		pairs = append(pairs, name+"="+strconv.Itoa(n[name]))
	}
	return strings.Join(pairs, ",")
}

func (n namedInts) Set(list string) error {
	for pair := range strings.SplitSeq(list, ",") {
		name, text, _ := strings.Cut(pair, "=")
		value, err := strconv.Atoi(text)
		if err != nil {
			return fmt.Errorf("%q is not a name, an equals sign and a whole number", pair)
		}
		if _, twice := n[name]; twice {
			return fmt.Errorf("%s is given twice", name)
		}
		n[name] = value
	}
	return nil
}
