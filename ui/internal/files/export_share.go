package files

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mazewright/export/share"
	"mazewright/internal/words"
	"mazewright/ui/internal/widgets"
)

// askShare asks for the options of a game or a booklet, starting from those of the file's last export.
func (x *exportRun) askShare() {
	last, _ := x.f.lastExport()
	x.choice.All, x.choice.Share = true, last.Share
	options, levels := &x.choice.Share, "the level"
	if n := x.f.Editor.Pack().Len(); n > 1 {
		levels = "the pack's " + words.Count(n, "level")
	}
	title := widgets.NewField(cmp.Or(options.Title, x.f.title()))
	about := widgets.NewText(widgets.Body, fmt.Sprintf("One file plays %s in any browser, offline or on itch.io. "+
		"It shows each level's name and text for players, but no notes or solution. Moves that a player copies replay when you paste them here.", levels))
	content := widgets.Column(8, about, widgets.Labelled("Title", title))
	if x.kind.Form == share.Booklet {
		about.Set(fmt.Sprintf("A booklet of %s, with names, texts for players and rules, but no notes. A large level takes more room, or several pages.", levels))
		choose := func(label string, names []string, chosen int, set func(int)) {
			choice := widgets.NewChoice(names, set)
			choice.Set(names, max(0, chosen))
			content.Add(widgets.Labelled(label, choice))
		}
		tick := func(label string, option *bool) {
			check := widgets.NewCheck(label, func(on bool) { *option = on })
			check.Set(*option)
			content.Add(check)
		}
		var counts []string
		for _, n := range share.LevelsPerPage() {
			counts = append(counts, words.Count(n, "level"))
		}
		choose("Paper", widgets.Names(share.Papers()), slices.Index(share.Papers(), options.Paper), func(i int) { options.Paper = share.Papers()[i] })
		choose("To a page", counts, slices.Index(share.LevelsPerPage(), options.PerPage), func(i int) { options.PerPage = share.LevelsPerPage()[i] })
		tick("Solutions at the back", &options.Solutions)
		tick("Print crowds as evacuation plans", &options.Evacuation)
	}
	(&widgets.Sheet{
		Title: x.title(), Focus: title, Content: content,
		Answers: []widgets.Answer{widgets.Cancel, {Label: "Export…", Run: func() {
			options.Title = strings.TrimSpace(title.Text)
			x.check()
		}}},
	}).Show(x.f.Win)
}

// confirmNotes calls then if the user wants the export as it has come out.
func (x *exportRun) confirmNotes(notes []string, then func()) {
	widgets.Ask(x.f.Win, "Export it as it is?", bullets(notes), widgets.Cancel, widgets.Answer{Label: "Export Anyway…", Run: then})
}
