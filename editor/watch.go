package editor

import (
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"mazewright/fileio"
	"mazewright/level"
)

// quietTime lets another program finish writing before the file is read.
const quietTime = 100 * time.Millisecond

// OutsideChange is a change that another program made to the file, and that was not taken over.
type OutsideChange struct {
	Opened *Opened // what the file holds now, or nil if it is gone or cannot be read
	Err    error
	// ByAnswer says that no other program made it: the file reads otherwise since a doubt was settled.
	ByAnswer bool
}

// OutsideChange returns the change that awaits the user's choice, or nil.
func (d *Document) OutsideChange() *OutsideChange { return d.outside }

// Reload takes over the outside change as an undo step, keeping the level, cursor and selection.
func (d *Document) Reload() {
	change := d.outside
	if change == nil || change.Opened == nil {
		return
	}
	pack := change.Opened.Pack
	committed := d.e.commit("Reload", pack, place{min(d.e.place.index, pack.Len()-1), d.e.place.selection})
	if committed {
		d.adopt(change.Opened.File, pack)
	}
}

// KeepEdits turns the outside change down. Saving will still ask before it overwrites the file.
func (d *Document) KeepEdits() {
	d.outside, d.saved = nil, level.Pack{}
	d.e.changed()
}

func (d *Document) unwatch() {
	if d.stop != nil {
		d.stop()
		d.stop = nil
	}
}

// watch follows the file, and those that it refers to. Where that is not possible, Save still notices a change.
func (d *Document) watch() {
	d.unwatch()
	if d.file.Path == "" {
		return
	}
	stop, paths := make(chan struct{}), append([]string{d.file.Path}, d.file.referenced()...)
	d.stop = func() { close(stop) }
	go followFiles(paths, stop, func() {
		d.e.host.Post(func() {
			if d.stop != nil {
				d.lookAtFile()
			}
		})
	})
}

// followFiles calls touched whenever one of the files may have changed, until stop is closed. The system tells of
// most changes at once. A look every second finds the rest: a watch ends with its folder, which a switch
// of branches deletes and makes again, and a shared disk may tell of nothing.
func followFiles(paths []string, stop <-chan struct{}, touched func()) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return
	}
	defer watcher.Close()
	var followed map[string]bool
	var seen string
	look := time.NewTicker(time.Second)
	defer look.Stop()
	// The first look covers the time before the watch began.
	quiet := time.NewTimer(quietTime)
	for {
		select {
		case event := <-watcher.Events:
			if followed[filepath.Clean(event.Name)] {
				quiet.Reset(quietTime)
			}
		case <-watcher.Errors:
			quiet.Reset(quietTime)
		case <-look.C:
			if stampOf(paths, time.Now()) != seen {
				quiet.Reset(quietTime)
			}
		case <-quiet.C:
			followed, seen = watchFolders(watcher, paths), stampOf(paths, time.Now())
			touched()
		case <-stop:
			return
		}
	}
}

// watchFolders watches the folders that now hold the files, and returns the names under which it will hear of them.
// Programs save by renaming, which would end a watch on the file itself.
func watchFolders(watcher *fsnotify.Watcher, paths []string) map[string]bool {
	followed := map[string]bool{}
	for _, path := range paths {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		}
		followed[path] = watcher.Add(filepath.Dir(path)) == nil
	}
	return followed
}

// lookAtFile reloads a changed file or, if that would lose edits, holds it for the user to decide.
func (d *Document) lookAtFile() {
	d.onDisk(func(known Document) func() {
		file := known.file
		digest := fileio.Snapshot(file.Path).Digest
		found := digest + stampOf(file.referenced(), time.Now())
		if file.Path == "" || found == known.noticed {
			return func() {}
		}
		var change *OutsideChange
		if found != file.Digest+file.stamp || file.recovered {
			change = new(OutsideChange)
			change.Opened, change.Err = open(file.Path, file.Options, file.parsed)
		}
		isRead := change != nil && change.Opened != nil
		return func() {
			switch {
			case known.serial != d.serial:
			case isRead && file.recovered && digest == file.Digest:
				d.adopt(change.Opened.File, d.saved)
			case isRead && change.Opened.Map != nil && change.Opened.Pack.Equal(d.saved):
				d.adopt(change.Opened.File, d.saved) // only art or objects differ, which is no threat to edits
			default:
				d.hold(change, found)
			}
		}
	})
}

// hold takes over a change unless that would lose edits. found is the digest and the stamp that it has.
func (d *Document) hold(change *OutsideChange, found string) {
	d.outside, d.noticed = change, found
	if d.e.Tools.gesture == nil && d.e.Pack().Equal(d.saved) {
		d.Reload()
	}
	d.e.changed()
}
