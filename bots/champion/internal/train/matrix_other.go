//go:build !amd64

package main

func addTile(c, a, b []float32, terms, down, across, width int) {
	addTilePortably(c, a, b, terms, down, across, width)
}
