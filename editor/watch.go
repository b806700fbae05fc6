package editor

import (
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"mazewright/level"
)

// quietTime lets another program finish writing before the file is read.
const quietTime = 150 * time.Millisecond

// OutsideChange is a change that another program made to the file, and that was not taken over.
type OutsideChange struct {
	Opened *Opened // what the file holds now, or nil if it is gone or cannot be read
	Err    error
}

// OutsideChange returns the change that awaits the user's choice, or nil.
func (e *Editor) OutsideChange() *OutsideChange { return e.document.outside }

// Reload takes over the outside change as an undo step, keeping the level, cursor and selection.
func (e *Editor) Reload() {
	if change := e.document.outside; change != nil && change.Opened != nil {
		pack := change.Opened.Pack
		if e.commit("Reload", pack, place{min(e.place.index, pack.Len()-1), e.place.selection}) {
			e.adopt(change.Opened.File, pack)
		}
	}
}

// KeepEdits turns the outside change down. Saving will still ask before it overwrites the file.
func (e *Editor) KeepEdits() {
	e.document.outside, e.history.saved = nil, level.Pack{}
	e.changed()
}

func (d *document) unwatch() {
	if d.stop != nil {
		d.stop()
		d.stop = nil
	}
}

// watch follows the file. Where that is not possible, Save still notices a change.
func (e *Editor) watch() {
	d := &e.document
	if d.unwatch(); d.file.Path == "" {
		return
	}
	stop, path := make(chan struct{}), d.file.Path
	d.stop = func() { close(stop) }
	go followFile(path, stop, func() {
		e.host.Post(func() {
			if d.stop != nil {
				e.lookAtFile()
			}
		})
	})
}

// followFile calls touched whenever the file may have changed, until stop is closed.
func followFile(path string, stop <-chan struct{}, touched func()) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return
	}
	defer watcher.Close()
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	// Programs save by renaming, which would end a watch on the file itself.
	if watcher.Add(filepath.Dir(path)) != nil {
		return
	}
	// The first look covers the time before the watch began.
	quiet := time.NewTimer(quietTime)
	for {
		select {
		case event := <-watcher.Events:
			if filepath.Clean(event.Name) == path {
				quiet.Reset(quietTime)
			}
		case <-watcher.Errors:
			quiet.Reset(quietTime)
		case <-quiet.C:
			touched()
		case <-stop:
			return
		}
	}
}

// lookAtFile reloads a changed file or, if that would lose edits, holds it for the user to decide.
func (e *Editor) lookAtFile() {
	d := &e.document
	e.onDisk(func() func() func() {
		file, noticed, serial := d.file, d.noticed, d.serial
		return func() func() {
			digest, _ := digestOf(file.Path)
			if file.Path == "" || digest == noticed {
				return func() {}
			}
			var change *OutsideChange
			if digest != file.Digest {
				change = new(OutsideChange)
				change.Opened, change.Err = Open(file.Path, file.Options)
			}
			return func() {
				if serial != d.serial {
					return
				}
				d.outside, d.noticed = change, digest
				if e.gesture == nil && e.Pack().Equal(e.history.saved) {
					e.Reload()
				}
				e.changed()
			}
		}
	})
}
