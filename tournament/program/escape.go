package program

import (
	"encoding/hex"
	"strings"
	"unicode/utf8"
)

// A file's name need not be UTF-8, and JSON must. So in a record each stray byte
// becomes a NUL, which no name or argument can hold, and two hexadecimal digits.

func escapeBytes(text string) string {
	var b strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			b.WriteString("\x00" + hex.EncodeToString([]byte(text[:1])))
		} else {
			b.WriteString(text[:size])
		}
		text = text[size:]
	}
	return b.String()
}

func unescapeBytes(text string) string {
	parts := strings.Split(text, "\x00")
	for i, part := range parts[1:] {
		if stray, err := hex.DecodeString(part[:min(2, len(part))]); err == nil {
			parts[i+1] = string(stray) + part[2*len(stray):]
		}
	}
	return strings.Join(parts, "")
}

// convertText converts all the record's text, without changing what it shares
// with a copy.
func (r *record) convertText(convert func(string) string) {
	each := func(texts []string) (converted []string) {
		for _, text := range texts {
			converted = append(converted, convert(text))
		}
		return converted
	}
	for _, field := range []*string{&r.Origin, &r.Root, &r.Dir, &r.Main, &r.Build} {
		*field = convert(*field)
	}
	for _, list := range []*[]string{&r.Names, &r.Folders, &r.Environments, &r.State, &r.Written} {
		*list = each(*list)
	}
	r.Command, r.Env = mapPaths(r.Command, convert), mapPaths(r.Env, convert)
	for _, w := range r.words() {
		for i := range w {
			w[i].Text = convert(w[i].Text)
		}
	}
	files, fixed := []entry{}, map[string]string{}
	for _, e := range r.Files {
		e.Path, e.Link = convert(e.Path), convert(e.Link)
		files = append(files, e)
	}
	for path, hash := range r.Fixed {
		fixed[convert(path)] = hash
	}
	r.Files, r.Fixed = files, fixed
}
