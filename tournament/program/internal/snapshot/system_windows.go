package snapshot

import (
	"os"
	"syscall"
)

func holdForks() (release func()) { return func() {} }

func markAt(path string) mark {
	info, err := os.Lstat(path)
	if err != nil {
		return mark{}
	}
	created := info.Sys().(*syscall.Win32FileAttributeData).CreationTime
	return mark{Stamp: StampOf(info), mode: uint32(info.Mode()), changed: created.Nanoseconds()}
}

func marksIn(_ string, entries []*entry) (marks []mark) {
	for _, e := range entries {
		marks = append(marks, markAt(e.at))
	}
	return marks
}
