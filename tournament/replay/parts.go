package replay

import "io"

// A partReader bounds what a [json.Decoder] holds, which is the whole of the value
// that it is reading. It passes JSON on a part at a time, and shortens each run of
// spaces to one, so that a file's layout counts for little.
type partReader struct {
	r      io.Reader
	offset int64 // So many bytes have been passed on.
	end    int64 // Beyond this offset the present part is too large.

	inString   bool
	escaped    bool // A backslash came just before.
	afterSpace bool
}

// startPart allows maxPartSize bytes from an offset in what was passed on.
func (r *partReader) startPart(offset int64) { r.end = offset + maxPartSize }

func (r *partReader) Read(p []byte) (n int, err error) {
	if r.offset > r.end {
		return 0, errPartSize
	}
	const maxOvershoot = 4 << 10
	p = p[:min(len(p), maxOvershoot)]
	for len(p) > 0 && n == 0 && err == nil {
		n, err = r.r.Read(p)
		n = r.squeeze(p[:n])
	}
	r.offset += int64(n)
	return n, err
}

// squeeze removes needless spaces from text in place, and returns its new length.
func (r *partReader) squeeze(text []byte) int {
	kept := 0
	for _, c := range text {
		switch {
		case r.escaped:
			r.escaped = false
		case r.inString:
			r.escaped = c == '\\'
			r.inString = c != '"'
		case !isSpace(c):
			r.afterSpace = false
			r.inString = c == '"'
		case r.afterSpace:
			continue
		default:
			r.afterSpace = true
		}
		text[kept] = c
		kept++
	}
	return kept
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }
