package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
)

// param returns the number in PLANETWARS_PARAM_<name>, or fallback if that is not set.
func param(name string, fallback float64) float64 {
	variable := "PLANETWARS_PARAM_" + name
	text, set := os.LookupEnv(variable)
	if !set {
		return fallback
	}
	plain := strings.Trim(text, "-.0123456789") == ""
	value, err := strconv.ParseFloat(text, 64)
	if !plain || err != nil {
		fmt.Fprintf(os.Stderr, "%s is %q, not a number such as 12, -3 or 1.25\n", variable, text)
		os.Exit(1)
	}
	return value
}

// play answers each state on stdin with orders on stdout, until the game ends.
func play(chooseOrders engine.BotFunc) {
	if err := protocol.Serve(context.Background(), chooseOrders, os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}
