package action

import (
	"runtime"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

const nativeMenus = runtime.GOOS == "darwin"

// FyneMenu returns a menu of the actions as they are now. It hands the chosen one to perform.
func FyneMenu(name string, groups []Group, perform func(*Action)) *fyne.Menu {
	menu, width := fyne.NewMenu(name), menuWidth(groups)
	for _, g := range groups {
		if len(menu.Items) > 0 && len(g) > 0 {
			menu.Items = append(menu.Items, fyne.NewMenuItemSeparator())
		}
		for _, a := range g {
			item := &fyne.MenuItem{Label: a.Title(), Disabled: !a.IsEnabled(), Checked: a.IsChecked(), IsQuit: a.ID == Quit}
			if a.Submenu != nil {
				item.ChildMenu = FyneMenu(a.Name, a.Submenu(), perform)
			} else {
				item.Action = func() { perform(a) }
			}
			switch {
			case len(a.Keys) == 0:
			case !nativeMenus:
				item.Label = spread(item.Label, a.Shortcut(), width)
			case !a.Keys[0].Typed(): // macOS would take a bare letter away from text fields
				item.Shortcut = a.Keys[0].Shortcut()
			}
			menu.Items = append(menu.Items, item)
		}
	}
	return menu
}

func textWidth(text string) float32 {
	return fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{}).Width
}

// menuWidth returns the width that holds each action's title, and its shortcut well apart from it.
func menuWidth(groups []Group) (width float32) {
	for _, a := range slices.Concat(groups...) {
		width = max(width, textWidth(strings.TrimSpace(a.Title()+"        "+a.Shortcut())))
	}
	return width
}

// spread pads a title so that its shortcut ends at width. Fyne's own column of shortcuts is drawn
// at a fifth of full strength, which cannot be read.
func spread(title, shortcut string, width float32) string {
	const hairSpace = "\u200a"
	gap := width - textWidth(title) - textWidth(shortcut)
	return title + strings.Repeat(hairSpace, int(gap/(textWidth(strings.Repeat(hairSpace, 100))/100)+0.5)) + shortcut
}
