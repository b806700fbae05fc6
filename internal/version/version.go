// Package version says which release of Mazewright this is.
//
// A plain go build does not embed FyneApp.toml, so the values stand here too and a test keeps the two alike.
package version

// The application's identity, as in FyneApp.toml.
const (
	ID     = "app.mazewright.editor"
	Name   = "Mazewright"
	Number = "0.3.0"
)
