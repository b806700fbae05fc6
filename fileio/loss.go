package fileio

import (
	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/native"
	"mazewright/level"
)

type (
	// Loss is something that a format cannot hold.
	Loss = codec.Loss
	// LossKind says how grave a [Loss] is.
	LossKind = codec.LossKind
)

// The kinds of loss, from the least grave.
const (
	DropsDetails = codec.DropsDetails
	DropsTiles   = codec.DropsTiles
	Breach       = codec.Breach
)

// Losses is the function [Losses] with more options. A stream has no second file, for a scenario or for further levels.
func (o WriteOptions) Losses(p level.Pack, stream bool) []Loss { return o.notation().Losses(p, stream) }

// CheckFits returns an error, whose cause is [ErrLimit], if p could not be saved as a native file and opened again.
// Call it before accepting an edit.
func CheckFits(p level.Pack) error { return native.CheckFits(p) }

// Losses returns what [WriteFile] would drop, and what would stop it: level by level, the gravest first.
func Losses(p level.Pack, f Format) []Loss { return WriteOptions{Format: f}.Losses(p, false) }
