package position

import (
	"embed"
	"errors"
	"fmt"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/entry/maparg"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
)

//go:embed lessons/*.txt
var lessonFiles embed.FS

// LessonNames returns the names of the teaching positions, the easiest first.
func LessonNames() []string {
	return []string{
		"expand", "good-value", "defend", "stay-home", "combine", "overexpand",
		"snipe", "avoid-snipe", "counterattack", "supply", "last-turns", "four-planets",
	}
}

// Lessons returns the teaching positions, the easiest first.
func Lessons() (lessons []File) {
	for _, name := range LessonNames() {
		lesson, _ := FindLesson(name)
		lessons = append(lessons, lesson)
	}
	return lessons
}

// FindLesson returns the teaching position of that name, which may end in ".txt".
func FindLesson(name string) (lesson File, found bool) {
	name = strings.TrimSuffix(strings.ToLower(name), ".txt")
	data, err := lessonFiles.ReadFile("lessons/" + name + ".txt")
	return File{Name: name, Data: data, teaching: true}, err == nil
}

// Lesson returns the comments that come before the first expectation.
func (f File) Lesson() string {
	var lines []string
	for _, comment := range maps.Comments(f.Data) {
		if _, found := cutKeyword(comment); found {
			break
		}
		lines = append(lines, comment)
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// LoadMap is [maparg.Load], and also knows the teaching positions.
func LoadMap(name string) (engine.Map, error) {
	if lesson, found := FindLesson(name); found {
		return maps.Parse(lesson.Name, lesson.Data)
	}
	m, err := maparg.Load(name)
	if hint := text.Suggest(name, LessonNames()); errors.Is(err, maps.ErrNotFound) && hint != "" {
		return m, fmt.Errorf("map %q: %w%s", name, maps.ErrNotFound, hint)
	}
	return m, err
}
