// Package contest states the limits on the judges' inputs. Formats, validators, generated tests and
// problem statements all take them from here. Every lower limit is 1.
package contest

// Maze With Keys.
const MaxMazeSide = 50

// Puzzle Rooms.
const (
	MaxRooms     = 50
	RoomRows     = 4
	MaxRoomWidth = 100
)

// Cross the Maze.
const (
	MaxCrowd     = 100
	MaxCrowdSide = 100
	// MaxOfficialCells bounds rows x columns in the contest's own form.
	MaxOfficialCells = 100
)
