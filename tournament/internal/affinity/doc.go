// Package affinity keeps a game on one core. Between quick bots, waking a process on another
// core costs more than thinking at the same time saves. It takes effect only on Linux.
package affinity
