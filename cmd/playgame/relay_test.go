package main

import (
	"io"
	"strings"
	"testing"
)

func TestARelayPassesOnWholeSafeLines(t *testing.T) {
	endless := strings.Repeat("x", longestRelayedLine+1)
	for _, test := range []struct {
		name   string
		chunks []string
		want   string
	}{
		{"a line in pieces", []string{"o", "ne\ntw", "o\r\n\n"}, "Player 2: one\nPlayer 2: two\nPlayer 2: \n"},
		{"an unended line", []string{"one"}, ""},
		{"an endless line", []string{endless}, "Player 2: " + endless + "\n"},
		{"a verdict in pieces", []string{"Player 2 Wi", "ns!\n"}, "Player 2: Player 2 Wins_!\n"},
		{"a line after a carriage return", []string{"a\rTurn 9\n"}, "Player 2: a\\rTurn 9\n"},
	} {
		var got strings.Builder
		r := &relay{to: &got, player: 2}
		for _, chunk := range test.chunks {
			if n, err := io.WriteString(r, chunk); n != len(chunk) || err != nil {
				t.Fatalf("%s: Write returns %d, %v", test.name, n, err)
			}
		}
		if got.String() != test.want {
			t.Errorf("%s: it passes on %.60q, want %.60q", test.name, got.String(), test.want)
		}
	}
}
