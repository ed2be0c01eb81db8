package platform

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// entries takes NAME/ for a folder and NAME/.git for a clone.
func entries(names ...string) (all []Entry) {
	for _, name := range names {
		name, rest, isDir := strings.Cut(name, "/")
		all = append(all, Entry{Name: name, IsDir: isDir, IsClone: rest == ".git"})
	}
	return all
}

func describe(h *HandIn) string {
	words := []string{h.Platform, h.ID, h.Student}
	if h.Late {
		words = append(words, "late")
	}
	for _, u := range h.Uploads {
		if u.Original != "" {
			words = append(words, u.Original)
		}
	}
	if h.Typed != nil {
		words = append(words, "typed")
	}
	return strings.Join(words, "|")
}

func TestEntriesAreGroupedByAuthor(t *testing.T) {
	for name, c := range map[string]struct {
		folder        string
		entries, want []string
	}{
		"Canvas": {
			entries: []string{
				"leeann_LATE_101_9001_bot.py", "leeann_LATE_101_9002_2024_notes.txt", "leeann_102_9003_a_b.zip", "de_la-cruzana_103_text.html",
				"mu\u0308llerjo_104_link.html", "_105_9004_..", "LATE_anon_Ab3dE_9005_bot.py", "notes.txt",
			},
			want: []string{
				"canvas|101|leeann|late|bot.py|2024_notes.txt", "canvas|102|leeann|a_b.zip", "canvas|103|de_la-cruzana|typed",
				"canvas|104|müllerjo|typed", "canvas|105|105|_..", "canvas|anon_Ab3dE|anon_Ab3dE|late|bot.py", "notes.txt",
			},
		},
		"numbered groups": {
			entries: []string{"team_1_101_9001_bot.py", "team_2_LATE_102_9002_bot.py", "team_3_103_text.html", "wu_7_900_2024_a.txt", "wu_7_901_b.py"},
			want:    []string{"canvas|101|team_1|bot.py", "canvas|102|team_2|late|bot.py", "canvas|103|team_3|typed", "canvas|7|wu|2024_a.txt|b.py"},
		},
		"known teams": {
			entries: []string{"class_2027_11_91_bot.py", "red_12_92_bot.py"}, want: []string{"canvas|11|class_2027|bot.py", "canvas|12|red|bot.py"},
		},
		"long numbers": {
			entries: []string{"g_207_105_9001_bot.py", "lee_106_9002_bot.py", "wu_107_9003_20271234_bot.py"},
			want:    []string{"canvas|105|g_207|bot.py", "canvas|106|lee|bot.py", "canvas|107|wu|20271234_bot.py"},
		},
		"only long numbers": {
			entries: []string{"g_207_105_9001_bot.py", "g_208_106_9002_bot.py", "wu_107_9003_2027_bot.py"},
			want:    []string{"canvas|105|g_207|bot.py", "canvas|106|g_208|bot.py", "canvas|107|wu|2027_bot.py"},
		},
		"dates":              {entries: []string{"ann_2024_11_bot.py", "bo_2024_12_bot.py"}, want: []string{"ann_2024_11_bot.py", "bo_2024_12_bot.py"}},
		"one name of others": {entries: []string{"a.py", "b.py", "c_1_2_d.py"}, want: []string{"a.py", "b.py", "c_1_2_d.py"}},
		"Moodle": {
			entries: []string{
				"Ann Lee_11_assignsubmission_file/", "Ann Lee_11_assignsubmission_onlinetext/", "Ann Lee_12_assignsubmission_file_/",
				"Jos\xe9 Paz_13_assignsubmission_file_my_bot-1.py", "Default group_assignsubmission_onlinetext_onlinetext.html",
			},
			want: []string{"moodle|11|Ann Lee|typed", "moodle|12|Ann Lee", "moodle|13|José Paz|my_bot-1.py", "moodle||Default group|typed"},
		},
		"ordinary folders": {folder: "bot", entries: []string{"bot-a/", "bot-b/"}, want: []string{"bot-a", "bot-b"}},
		"unrelated clones": {entries: []string{"a-1/.git", "a-2/.git", "b/.git", "c/.git"}, want: []string{"a-1", "a-2", "b", "c"}},
		"gh's folder": {
			folder: "pw-submissions", entries: []string{"pw-ann-lee/", "pw-ann-wu/", "pw-notes.txt"},
			want: []string{"github|ann-lee|ann-lee", "github|ann-wu|ann-wu", "pw-notes.txt"},
		},
		"the assignment's folder": {
			folder: "pw", entries: []string{"pw-ann-lee/.git", "pw-ann-wu/.git"}, want: []string{"github|ann-lee|ann-lee", "github|ann-wu|ann-wu"},
		},
		"clones": {
			entries: []string{"hw-1/.git", "hw-1-ann-lee/.git", "hw-1-ann-wu/.git", "hw-1-bo/.git", "solution/.git"},
			want:    []string{"github|ann-lee|ann-lee", "github|ann-wu|ann-wu", "github|bo|bo", "hw-1", "solution"},
		},
	} {
		handIns, plain := Recognise(c.folder, entries(c.entries...), func(name string) bool { return name == "class_2027" })
		var got []string
		for _, h := range handIns {
			got = append(got, describe(h))
		}
		if diff := cmp.Diff(c.want, append(got, plain...)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestOnlyTheSuffixOfAResubmissionIsDropped(t *testing.T) {
	for _, c := range []struct {
		files []string // NAME or NAME=CONTENT
		want  string
	}{
		{[]string{"MyBot-2.java", "Planet-1.class", "Makefile-1", "a-1.tar.gz"}, "MyBot.java Planet.class Makefile a.tar.gz"},
		{[]string{"bot-0b0e9c52-5c1f-4d0e-8f55-1234567890ab.py"}, "bot.py"},
		{[]string{"bot-1.py=n = planets-1", "planets-1.py", "weights-3.txt"}, "bot.py planets.py weights.txt"},
		{[]string{"lib-1.2.jar", "games-2024.txt", "map-1-1.txt"}, "lib-1.2.jar games-2024.txt map-1.txt"},
		{[]string{"bot.py", "map-1.txt", "map-2.txt"}, "bot.py map-1.txt map-2.txt"},
		{[]string{"bot-1.py=open('map-1.txt')", "map-1.txt"}, "bot.py map-1.txt"},
		{[]string{"bot.py=open(f'map-{n}.txt')", "map-1.txt"}, "bot.py map-1.txt"},
		{[]string{"bot.js=require('./level-1')", "level-1.js"}, "bot.js level-1.js"},
		{[]string{"bot.py", "bot-1.py"}, "e0 and e1 are two versions of bot.py: remove one"},
		{[]string{"a.txt", "a.txt"}, "e0 and e1 are two versions of a.txt: remove one"},
	} {
		h := &HandIn{Author: Author{Platform: Canvas}}
		contents := map[Upload]string{}
		for i, file := range c.files {
			name, content, _ := strings.Cut(file, "=")
			h.Uploads = append(h.Uploads, Upload{Entry: Entry{Name: fmt.Sprint("e", i)}, Original: name})
			contents[h.Uploads[i]] = content
		}
		names, err := h.FileNames(func(u Upload) []byte { return []byte(contents[u]) })
		got := strings.Join(names, " ")
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%q: got %q, want %q", c.files, got, c.want)
		}
	}
}
