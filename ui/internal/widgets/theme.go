// Package widgets holds the parts that Mazewright's windows are built from.
//
// Their setters do nothing when nothing differs, so a window can set everything after every change
// and still repaint only what has changed.
package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mazewright/icons"
	"mazewright/internal/sprite"
	"mazewright/render"
	"mazewright/ui/internal/prefs"
)

// Faint is the colour of quiet text.
const Faint = theme.ColorNamePlaceHolder

const smallText fyne.ThemeSizeName = "smallText"

type appTheme struct {
	fyne.Theme
	choice prefs.Theme
}

// NewTheme returns Mazewright's look: Fyne's, more compact, and in the colours of the grid.
func NewTheme(choice prefs.Theme) fyne.Theme { return appTheme{theme.DefaultTheme(), choice} }

func (t appTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch t.choice {
	case prefs.LightTheme:
		variant = theme.VariantLight
	case prefs.DarkTheme:
		variant = theme.VariantDark
	}
	grid, panel, raised := render.Light, color.NRGBA{0xf8, 0xf9, 0xfb, 0xff}, color.NRGBA{0xff, 0xff, 0xff, 0xff}
	shadow := uint8(0x2c)
	if variant == theme.VariantDark {
		shadow = 0x60
		grid, panel, raised = render.Dark, color.NRGBA{0x26, 0x2b, 0x33, 0xff}, color.NRGBA{0x2e, 0x34, 0x3e, 0xff}
	}
	switch name {
	case theme.ColorNameBackground:
		return panel
	case theme.ColorNameOverlayBackground, theme.ColorNameMenuBackground:
		return raised
	case theme.ColorNameInputBackground:
		return sprite.Mix(panel, grid.Ink, 0.085)
	case theme.ColorNameForeground:
		return grid.Ink
	case Faint:
		return grid.Faint
	case theme.ColorNameDisabled:
		return sprite.Mix(panel, grid.Ink, 0.38)
	case theme.ColorNamePrimary, theme.ColorNameHyperlink:
		return grid.Accent
	case theme.ColorNameForegroundOnPrimary, theme.ColorNameForegroundOnError:
		return panel
	case theme.ColorNameSelection, theme.ColorNameFocus:
		return render.Fade(grid.Accent, 0.22)
	case theme.ColorNameError:
		return grid.Alert
	case theme.ColorNameWarning:
		return sprite.Mix(color.NRGBA{0xe6, 0x8a, 0x00, 0xff}, grid.Ink, 0.28)
	case theme.ColorNameSuccess:
		return sprite.Mix(color.NRGBA{0x00, 0x9e, 0x73, 0xff}, grid.Ink, 0.28)
	case theme.ColorNameButton:
		return render.Fade(grid.Ink, 0.1)
	case theme.ColorNameDisabledButton:
		return sprite.Mix(panel, grid.Ink, 0.04)
	case theme.ColorNameHover:
		return render.Fade(grid.Ink, 0.08)
	case theme.ColorNameSeparator:
		return sprite.Mix(panel, grid.Ink, 0.13)
	case theme.ColorNameShadow:
		return color.NRGBA{A: shadow}
	case theme.ColorNameInputBorder:
		return sprite.Mix(panel, grid.Ink, 0.36)
	}
	return t.Theme.Color(name, variant)
}

func (t appTheme) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameText:
		return 13
	case smallText:
		return 12
	case theme.SizeNameCaptionText:
		return 11
	case theme.SizeNameSubHeadingText:
		return 16
	case theme.SizeNameHeadingText:
		return 24
	case theme.SizeNameInnerPadding:
		return 6
	case theme.SizeNameLineSpacing:
		return 2
	case theme.SizeNameInlineIcon:
		return 18
	case theme.SizeNameScrollBar:
		return 8
	case theme.SizeNameModalBlurRadius:
		return 0
	}
	return t.Theme.Size(name)
}

// Colors returns the grid's colours for the theme in use.
func Colors() *render.Theme {
	if theme.Color(theme.ColorNameForeground) == render.Dark.Ink {
		return render.Dark
	}
	return render.Light
}

// Icon returns a picture from the icons package.
func Icon(file string) fyne.Resource {
	content, err := icons.Files.ReadFile(file)
	if err != nil {
		panic("widgets: " + err.Error())
	}
	return fyne.NewStaticResource(file, content)
}

// ThemedIcon returns an SVG icon in the theme's colour.
func ThemedIcon(name string) fyne.Resource { return theme.NewThemedResource(Icon(name + ".svg")) }
