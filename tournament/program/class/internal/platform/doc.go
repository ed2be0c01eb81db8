// Package platform tells whose the entries of a class are, from the names that
// Canvas, Moodle and GitHub Classroom give them. It reads no files.
//
// # Recognising a layout
//
// Moodle's names need no other evidence. Canvas's are taken for plain names if they are one
// student's and fewer than half of the entries, or if half of the students would repeat another's
// id, as with NAME_2024_11_bot.py. In team_7_101_9001_bot.py the first number may end a team's
// name. The roster's groups settle that; without them, the reading is taken whose file id is as
// long as the others'.
//
// Folders such as bot-a and bot-b keep their names, unless one of these gives the assignment's:
//
//   - They lie in ASSIGNMENT-submissions, the folder that "gh classroom clone student-repos"
//     makes.
//   - They are git clones in a folder named ASSIGNMENT.
//   - They are git clones, and more than half share a prefix that ends in a hyphen. The longest of
//     the most widely shared is taken, so if every login starts with "ann-", that is lost too.
//
// # Teams
//
// On Canvas a team's hand-in has the team's name, and the id of a member who may differ in each
// download. On Moodle it is one entry with the team's name or, in older versions, a copy for each
// member as "Team-Full Name". On GitHub it is the clone ASSIGNMENT-TEAM.
//
// # Resubmitted files
//
// Canvas turns a second MyBot.java into MyBot-1.java, which would not compile. So a suffix from -1
// to -99, or a UUID, is dropped. It stays if another of the student's files refers to it, or if
// data files differ only in it. Code or archives that differ only in it are refused.
package platform
