package judge

import (
	"archive/zip"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"
)

const domjudgeFile = "domjudge-problem.ini"

// domjudgeStatements are where DOMjudge looks for what it shows to the teams.
var domjudgeStatements = []string{"problem.pdf", "problem.html", "problem.txt"}

// zipped lists what DOMjudge has a use for.
func (k *Package) zipped() ([]string, error) {
	folders := []string{dataFolder, submissionsFolder, "attachments", "problem_statement", "statement", "input_validators", "output_validators", "output_validator"}
	names, err := k.files(".")
	return slices.DeleteFunc(names, func(name string) bool {
		top, _, _ := strings.Cut(name, "/")
		return !slices.Contains(slices.Concat(folders, domjudgeStatements, []string{metadataFile}), top)
	}), err
}

// ZipNotes returns what the setter should know about the archive that WriteZip writes.
func (k *Package) ZipNotes() []string {
	names, _ := k.zipped() // WriteZip reports it
	for _, name := range names {
		if slices.Contains(domjudgeStatements, strings.TrimPrefix(name, "problem_statement/")) {
			return nil
		}
	}
	return []string{"DOMjudge shows no LaTeX. To give the teams a statement, put problem.pdf in the package and make the zip again."}
}

// WriteZip writes the package as it stands in the archive that DOMjudge imports, with its time limit.
func (k *Package) WriteZip(w io.Writer) error {
	names, err := k.zipped()
	if err != nil {
		return err
	}
	archive := zip.NewWriter(w)
	own, _ := k.read(domjudgeFile) // the setter's, if any; of two lines with one key, the later holds
	if err := addToZip(archive, domjudgeFile, append(fmt.Appendf(nil, "timelimit = %g\n", k.Limits.Time.Seconds()), own...)); err != nil {
		return err
	}
	for _, name := range names {
		text, err := os.ReadFile(k.path(name))
		if err == nil {
			err = addToZip(archive, name, text)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

func addToZip(archive *zip.Writer, name string, text []byte) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
	header.SetMode(modeFor(text) &^ 0o022)
	file, err := archive.CreateHeader(header)
	if err == nil {
		_, err = file.Write(text)
	}
	return err
}
