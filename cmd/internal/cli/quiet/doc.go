// Package quiet is imported for its effect, which is to keep the Go runtime from interrupting a
// quick game. It imports little, so that it is initialised early.
package quiet
