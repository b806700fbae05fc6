// Mazewright is a level editor for grid mazes. With a subcommand it opens no window.
package main

import (
	"os"

	"mazewright/cli"
	"mazewright/ui"
)

func main() { os.Exit(cli.Main(os.Args[1:], ui.Run)) }
