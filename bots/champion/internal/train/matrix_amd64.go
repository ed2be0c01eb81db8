package main

import "golang.org/x/sys/cpu"

func addTile(c, a, b []float32, terms, down, across, width int) {
	if cpu.X86.HasAVX2 {
		addTileAVX2(c, a, b, terms, down, across, width)
		return
	}
	addTilePortably(c, a, b, terms, down, across, width)
}

//go:noescape
func addTileAVX2(c, a, b []float32, terms, down, across, width int)
