package server

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"
)

// A query hands out a request's parameters, and keeps the first thing wrong with them.
type query struct {
	unread url.Values
	err    error
}

func newQuery(r *request) *query {
	values, err := url.ParseQuery(r.URL.RawQuery)
	q := &query{unread: values}
	if err != nil {
		q.fail("the query is malformed: %v", err)
	}
	return q
}

func (q *query) fail(format string, args ...any) {
	q.err = cmp.Or(q.err, refuse(http.StatusBadRequest, format, args...))
}

func (q *query) text(name string) string {
	if len(q.unread[name]) > 1 {
		q.fail("%s is given more than once", name)
	}
	value := q.unread.Get(name)
	q.unread.Del(name)
	return value
}

func (q *query) number(name string, usual, least, most int) int {
	value := q.text(name)
	if value == "" {
		return usual
	}
	n, err := strconv.Atoi(value)
	if err != nil || n < least || n > most {
		q.fail("%s must be a whole number from %d to %d, not %q", name, least, most, value)
	}
	return n
}

// check must follow the last parameter. One that nobody has read is an error, or a slip in
// a filter's name would give a wrong answer.
func (q *query) check() error {
	for name := range q.unread {
		q.fail("there is no parameter %q here", name)
	}
	return q.err
}
