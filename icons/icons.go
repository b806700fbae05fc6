// Package icons holds the pictures that are built into the program.
package icons

import "embed"

// Files holds app.png, made from app.svg, and the toolbar's icons, which are black SVG for the theme to colour.
//
//go:embed *.svg app.png
var Files embed.FS
