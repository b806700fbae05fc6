package judgewindow

import (
	"errors"
	"slices"
	"strings"

	"mazewright/ui/internal/widgets"
)

func (w *Window) removePage() page {
	tests := newOptionalField("names, with commas")
	return page{
		name: "Remove Tests", verb: "Remove from Package", hasFolder: true, form: widgets.Labelled("Tests", tests),
		about: "Remove tests, with their answers, from a package. Give each one's name, such as cellar, or its path, such as secret/48-vault.",
		prepare: func() (work, error) {
			k, err := w.openPackage()
			names := namesIn(tests)
			if err == nil && len(names) == 0 {
				err = errors.New("name a test first")
			}
			return func(j job) (result, error) {
				removed, notes, err := k.Remove(j, names)
				r := success("Removed", "The package is "+k.Dir+".", notes...)
				r.listing = strings.Join(removed, "\n")
				return r, err
			}, err
		},
	}
}

// namesIn returns the names that commas part in a field.
func namesIn(f *widgets.Field) []string {
	return slices.DeleteFunc(strings.Split(f.Text, ","), func(name string) bool { return strings.TrimSpace(name) == "" })
}
