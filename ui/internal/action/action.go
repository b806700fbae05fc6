// Package action describes what the user can do. One table of actions drives the menus, the
// toolbar, the shortcuts, the command palette and the shortcut sheet.
package action

import (
	"iter"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
)

// ID names an action for a button that does the same. An action without a button needs none.
type ID uint8

// The IDs.
const (
	NewFile ID = iota + 1
	Open
	Save
	Undo
	Redo
	Paste
	CopyMoves
	Brush
	Line
	Rectangle
	FilledRectangle
	Bucket
	Eraser
	Select
	MirrorLeftRight
	MirrorTopBottom
	ZoomIn
	ZoomOut
	ZoomToFit
	DescribeLevel
	AddLevel
	DuplicateLevel
	DeleteLevel
	MoveLevelUp
	MoveLevelDown
	Playtest
	FindCommand
	Quit
	JudgeWindow
	PackOverview
	LeftSide
	RightSide
)

// Action is one thing that the user can do. Only Name, and one of Run and Submenu, must be set.
type Action struct {
	ID      ID
	Name    string
	Label   func() string // in menus, if it differs from the name
	Keys    []Chord       // the first is the one shown
	Icon    fyne.Resource
	Enabled func() bool
	Checked func() bool
	Run     func()
	Submenu func() []Group
	// MidGesture lets a gesture go on. Other actions commit it first, and so act on what shows.
	MidGesture bool
}

// Group is actions that stand together in a menu.
type Group []*Action

// Title returns what a menu calls the action now.
func (a *Action) Title() string {
	if a.Label != nil {
		return a.Label()
	}
	return a.Name
}

// IsEnabled reports whether the action may run now.
func (a *Action) IsEnabled() bool { return a.Enabled == nil || a.Enabled() }

// IsChecked reports whether the action shows a tick.
func (a *Action) IsChecked() bool { return a.Checked != nil && a.Checked() }

// Shortcut returns the chord to show, or "".
func (a *Action) Shortcut() string {
	if len(a.Keys) == 0 {
		return ""
	}
	return a.Keys[0].String()
}

// Tip returns the name with its shortcut.
func (a *Action) Tip() string {
	return strings.TrimSuffix(strings.TrimSuffix(a.Name, "…")+" ("+a.Shortcut()+")", " ()")
}

// Heading returns a line of a menu that cannot be chosen.
func Heading(text string) *Action { return &Action{Name: text, Enabled: func() bool { return false }} }

// Menu returns a menu that always holds the same actions.
func Menu(name string, groups ...Group) *Action {
	return &Action{Name: name, Submenu: func() []Group { return groups }}
}

// All yields every action that can be run, with the names of the menus above it.
func (g Group) All() iter.Seq2[[]string, *Action] {
	return func(yield func([]string, *Action) bool) { g.walk(nil, yield) }
}

func (g Group) walk(path []string, yield func([]string, *Action) bool) bool {
	for _, a := range g {
		if a.Submenu == nil {
			if !yield(path, a) {
				return false
			}
		} else if !slices.Concat(a.Submenu()...).walk(append(slices.Clip(path), a.Name), yield) {
			return false
		}
	}
	return true
}

// Find returns the action with an ID, or nil.
func (g Group) Find(id ID) *Action {
	for _, a := range g.All() {
		if a.ID == id {
			return a
		}
	}
	return nil
}
