// Package program makes a bot on disk ready to play.
//
// A bot is its folder, what its arguments name and the paths that its planetwars.toml
// includes, less those that it excludes. Every game of a run starts from those files as they
// were, and sees no other game's writes. Other people's code is built and played in a
// sandbox. docs/programs.md has the details.
//
// Each stage is made from the last: a [Source] gives a snapshot of its files, that gives a
// build, and that gives a player. A [Program] holds them.
//
// # Copies and builds
//
// A copy has each file under its absolute path, inside the cache, so relative paths mean what they
// did. Each job has one, in which only the files that a game has changed are copied again.
// Python's bytecode stays there, as does what a tool such as "cargo run" builds when it is started
// once before the run.
//
// If a bot that plays in place does not build for want of a file, it is built with its
// surroundings in view, each time anew. If its command does not name all that its build made, it
// plays from a copy, and keeps only what it writes to excluded files.
//
// In the sandbox a compiler cannot use its own cache, which one bot could spoil for the next. So
// the usual parts of Go's standard library are compiled once, with no bot in view, and each Go
// build gets a private copy.
//
// # Rehearsals
//
// Before a run, a bot plays from its copy and as it would where it lies. A copy with links to all
// around it stands for that place, so a rehearsal does not write the bot's folder, and halving
// those links finds the line that the bot should add. Where Windows makes no links, only a bot
// that writes nothing is played in place. In the sandbox there is no rehearsal, and the line comes
// from what the bot or its compiler says that it lacks.
//
// # Kept versions
//
// A kept version is a folder with the bot's files, and a version.json whose fields are those of
// the type record. A byte of a path that is not UTF-8 is written as a NUL and two hexadecimal
// digits. The digest is a SHA-256 over how the bot starts, its state patterns, and the names and
// contents of its files other than planetwars.toml.
//
// Version 1 holds the files that the bot was seen to use, and leaves it to the run's manifest to
// say whether it is a hand-in. Its digest counts planetwars.toml, and not what the bot wrote or
// first read in mid-game. So a bot is compared with it file by file, passing over what only one of
// them has outside the folder.
package program
