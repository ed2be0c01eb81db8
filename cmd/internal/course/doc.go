// Package course keeps a folder's ledger: who is who, what each has handed in, and when.
//
// The ledger holds facts. Each roster row, team, platform account and plain name is an
// identity, which may be part of another, and has the hand-ins that came through it. An
// [Entrant] is a tree of identities. What plays, what is late and what the public may see
// are worked out from those facts, and so do not depend on the order of the commands.
// docs/courses.md gives the rules.
//
// # Whose a hand-in is
//
// A hand-in belongs to the first of these that it fits:
//
//   - A team, by the team's name.
//   - A row of the roster, by its id or login; that of a folder is its name. A student number may
//     equal Moodle's or Canvas's id by chance, so there a word of the name must agree too.
//     Canvas's ids need no name if the roster is Canvas's gradebook, or has those ids for half of
//     the students whom it names.
//   - A row of the roster, by its name, whatever the case, accents and punctuation, and with the
//     surname first or last. No other row and no other hand-in may have that name.
//   - An earlier hand-in's entrant, by the same id on Canvas or GitHub; by the same name on
//     Moodle, whose ids are new for each assignment; or by the same file as an anonymous one on
//     Canvas.
//   - A token's or a folder's entrant, by exactly that name.
//
// An entrant's name in the results is settled by their first hand-in or token. Namesakes are
// NAME-ID, and a final @2 becomes _2, as it would mark a version.
//
// # Which hand-in is newer
//
// Of two that are dated within two seconds, the one added later is newer. Files that have come the
// same way before are no new hand-in, unless Canvas gives them a new id, or they come again after
// others. Even then, a folder that is wholly a copy of an earlier download changes nothing;
// GitHub's clones are never taken for one.
//
// # The stored files
//
// Version 2 of students.json is the type facts, and that of tokens.json is the type ring. Only
// their owner can read them. Version 1 of the first has students by name. It is read as it is,
// with hand-ins pieced together from the league's versions and uploads, and the first command that
// changes the ledger writes version 2.
package course
