// Package cmd holds no code. Its tests use the playgame and planetwars
// commands as a user would, and check the layering of the module.
package cmd
