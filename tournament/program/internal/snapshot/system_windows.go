package snapshot

import "os"

func holdForks() (release func()) { return func() {} }

func markAt(path string) mark {
	info, err := os.Lstat(path)
	if err != nil {
		return mark{}
	}
	return mark{Stamp: StampOf(info), mode: uint32(info.Mode())}
}

func marksIn(_ string, entries []*entry) (marks []mark) {
	for _, e := range entries {
		marks = append(marks, markAt(e.at))
	}
	return marks
}
