package site

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// contradiction names the first value in a page's lines of JSON that differs from the one that
// the games give. It passes over fields that only one side has.
func contradiction(stored, right []byte) error {
	got, want := slices.Collect(bytes.Lines(stored)), slices.Collect(bytes.Lines(right))
	for i := range min(len(got), len(want)) {
		if bytes.Equal(got[i], want[i]) {
			continue
		}
		var gotLine, wantLine any
		if json.Unmarshal(got[i], &gotLine) != nil || json.Unmarshal(want[i], &wantLine) != nil {
			return fmt.Errorf("line %d of its data is damaged", i+1)
		}
		if err := contradictionAt("", gotLine, wantLine); err != nil {
			return err
		}
	}
	if len(got) != len(want) {
		return fmt.Errorf("its data has %d lines, but the games give %d", len(got), len(want))
	}
	return nil
}

func contradictionAt(path string, got, want any) error {
	switch want := want.(type) {
	case map[string]any:
		if got, isObject := got.(map[string]any); isObject {
			return contradictionAmong(path, got, want)
		}
	case []any:
		if got, isList := got.([]any); isList && len(got) == len(want) {
			for i := range want {
				if err := contradictionAt(fmt.Sprintf("%s[%d]", path, i), got[i], want[i]); err != nil {
					return err
				}
			}
			return nil
		}
	default:
		if got == want {
			return nil
		}
	}
	gotText, _ := json.Marshal(got) // They came from JSON.
	wantText, _ := json.Marshal(want)
	return fmt.Errorf("it shows %.60s as %s, but the games give %.60s", gotText, strings.TrimPrefix(path, "."), wantText)
}

func contradictionAmong(path string, got, want map[string]any) error {
	for _, key := range []string{"bot", "id"} { // These say whose the fields are.
		if name, isNamed := want[key].(string); isNamed {
			path = name
		}
	}
	for _, key := range slices.Sorted(maps.Keys(want)) {
		if value, isShared := got[key]; isShared {
			if err := contradictionAt(path+"."+key, value, want[key]); err != nil {
				return err
			}
		}
	}
	return nil
}
