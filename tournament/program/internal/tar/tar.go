// Package tar reads and writes the headers of tar archives.
//
// It stands in for archive/tar, which imports os/user. That would have every build of playgame
// run the C compiler, and link the program dynamically. The tests hold the two packages equal.
package tar

import (
	"io/fs"
	"time"
)

// A Header describes one entry of an archive.
type Header struct {
	Name     string      // It has slashes.
	Mode     fs.FileMode // A hard link is a regular file that has a Link.
	Link     string
	Size     int64
	Modified time.Time
}

const blockSize = 512

// A block is the unit of an archive. These are the fields of one that holds a header.
type block [blockSize]byte

func (b *block) name() []byte     { return b[0:100] }
func (b *block) mode() []byte     { return b[100:108] }
func (b *block) size() []byte     { return b[124:136] }
func (b *block) modified() []byte { return b[136:148] }
func (b *block) checksum() []byte { return b[148:156] }
func (b *block) kind() *byte      { return &b[156] }
func (b *block) link() []byte     { return b[157:257] }
func (b *block) magic() []byte    { return b[257:265] }
func (b *block) prefix() []byte   { return b[345:500] }

// sum adds up the block's bytes, with spaces in place of the checksum.
func (b *block) sum() (sum int64) {
	for _, c := range b {
		sum += int64(c)
	}
	for _, c := range b.checksum() {
		sum += ' ' - int64(c)
	}
	return sum
}

// The kinds of entry. The last four describe the entry that follows, or the archive.
const (
	regular    = '0'
	hardLink   = '1'
	symlink    = '2'
	charDevice = '3'
	diskDevice = '4'
	folder     = '5'
	pipe       = '6'
	sparse     = 'S'
	longName   = 'L'
	longLink   = 'K'
	pax        = 'x'
	globalPax  = 'g'
)

func padding(size int64) int64 { return -size & (blockSize - 1) }
