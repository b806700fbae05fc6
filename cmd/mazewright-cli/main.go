// Mazewright-cli has the subcommands of mazewright without the editor.
// It builds without cgo, for servers, judges and the Windows console.
package main

import (
	"os"

	"mazewright/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], nil)) }
