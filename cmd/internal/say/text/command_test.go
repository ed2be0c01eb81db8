package text

import "testing"

func TestAWordIsQuotedForEachShell(t *testing.T) {
	for word, want := range map[string][2]string{
		"map1":           {`map1`, `map1`},
		"":               {`''`, `""`},
		`runs\a.json`:    {`'runs\a.json'`, `runs\a.json`},
		"max2 --depth 1": {`'max2 --depth 1'`, `"max2 --depth 1"`},
		"O'Neil":         {`'O'\''Neil'`, `"O'Neil"`},
		"a,b":            {`a,b`, `"a,b"`},
		"@a":             {`@a`, `"@a"`},
		`my bot\`:        {`'my bot\'`, `"my bot\\"`},
		`say "a\"`:       {`'say "a\"'`, `"say \"a\\\""`},
	} {
		if got := [2]string{quoteForPOSIX(word), quoteForWindows(word)}; got != want {
			t.Errorf("%s is quoted as %s, want %s", word, got, want)
		}
	}
}
