package fileio

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mazewright/fileio/internal/codec"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

const (
	yardMap  = "type octile\nheight 2\nwidth 4\nmap\n.G@O\nTSW.\n"
	yardScen = "version 1\n0\tyard.map\t4\t2\t0\t0\t3\t1\t3.41421356\n1\tyard.map\t4\t2\t1\t1\t1\t0\t1\n"
)

func wantYard(t *testing.T, result *Result, agents int) {
	t.Helper()
	wantRows(t, result, "..## #.#.")
	l := result.Pack.At(0)
	if !slices.Equal(l.Marks(level.Adventurer), leveltest.Cells([2]int{1, 1}, [2]int{2, 2})[:agents]) ||
		!slices.Equal(l.Marks(level.Rope), leveltest.Cells([2]int{2, 4}, [2]int{1, 2})[:agents]) {
		t.Errorf("adventurers %v, ropes %v", l.Marks(level.Adventurer), l.Marks(level.Rope))
	}
	if agents > 0 && result.ScenarioAgents != 2 || result.Overwritable {
		t.Errorf("ScenarioAgents %d, Overwritable %v", result.ScenarioAgents, result.Overwritable)
	}
}

func TestMapWithAScenario(t *testing.T) {
	dir := t.TempDir()
	yard, scen := put(t, dir, "yard.map", yardMap), put(t, dir, "yard.scen", yardScen)
	wantYard(t, mustReadFile(t, yard, ReadOptions{Scenario: scen}), 2)
	wantYard(t, mustReadFile(t, yard, ReadOptions{Scenario: scen, Agents: 1}), 1)
	wantYard(t, mustReadFile(t, scen, ReadOptions{Agents: 1}), 1)
	wantYard(t, mustReadFile(t, put(t, dir, "scenarios/first.scen", yardScen), ReadOptions{}), 2)
	wantYard(t, mustReadFile(t, put(t, dir, "yard (1).map", yardMap), ReadOptions{Scenario: scen}), 2)
	wantYard(t, mustReadFile(t, put(t, dir, "copy.map", yardMap), ReadOptions{Scenario: scen}), 2)
	wantYard(t, mustRead(t, yardMap, ReadOptions{Scenario: scen}), 2)
	wantYard(t, mustRead(t, "..##\n#.#.\n", ReadOptions{Scenario: scen}), 2)

	alone := mustReadFile(t, yard, ReadOptions{})
	wantYard(t, alone, 0)
	wantNote(t, alone, "Swamp")
	wantNote(t, alone, "yard.scen")
	wantYard(t, mustReadFile(t, yard, alone.Alternatives[0].Options), 2)
}

func TestScenariosAsPeopleSaveThem(t *testing.T) {
	dir := t.TempDir()
	yard := put(t, dir, "yard.map", yardMap)
	for name, text := range map[string]string{
		"spaces":          strings.ReplaceAll(yardScen, "\t", "  "),
		"no-break spaces": strings.ReplaceAll(yardScen, "\t", "\u00a0"),
		"commas":          strings.ReplaceAll(yardScen, "\t", ","),
		"decimal commas":  strings.ReplaceAll(yardScen, "3.4", "3,4"),
		"no version":      strings.TrimPrefix(yardScen, "version 1\n"),
		"a folder":        strings.ReplaceAll(yardScen, "yard.map", `..\my maps\yard.map`),
		"Windows":         "\ufeff" + strings.ReplaceAll(yardScen, "\n", "\t\r\n\r\n"),
		"a title":         "My agents\n\n" + yardScen + "\nThat is all.\n",
		"a fence":         "```\n" + yardScen + "```\n",
	} {
		t.Run(name, func(t *testing.T) {
			scen := put(t, dir, "agents.scen", text)
			wantYard(t, mustReadFile(t, yard, ReadOptions{Scenario: scen}), 2)
			wantYard(t, mustReadFile(t, scen, ReadOptions{}), 2)
		})
	}
}

func TestFaultyScenarios(t *testing.T) {
	dir := t.TempDir()
	yard := put(t, dir, "yard.map", yardMap)
	for _, c := range []struct {
		text         string
		agents       int
		place, cause string
	}{
		{strings.ReplaceAll(yardScen, "\t4\t2\t", "\t2\t4\t"), 0, "2:12", "for another map"},
		{strings.ReplaceAll(yardScen, "yard", "park"), 0, "2:3", `for another map, "park.map"`},
		{yardScen + "0\tpark.map\t4\t2\t3\t1\t0\t0\t1\n", 0, "4:3", "another map than the first"},
		{yardScen + "0\tyard.map\t4\t2\t4\t0\t0\t0\t1\n", 0, "4:16", "outside"},
		{yardScen + "0\tyard.map\t4\t2\t0\t0\t0\t0\t1\n", 0, "4:16", "as adventurer 1 is"},
		{yardScen + "0\tyard.map\t4\t2\t3\n", 0, "4:1", "not a line of a Moving AI scenario"},
		{yardScen, 3, "3:25", "the scenario has 2"},
		{"version 1\n", 0, "2:1", "no agents"},
	} {
		_, err := ReadFile(yard, ReadOptions{Scenario: put(t, dir, "bad.scen", c.text), Agents: c.agents})
		wantError(t, err, "bad.scen:"+c.place+": ", c.cause)
	}
	_, err := readString("#.##\n#.#.\n", ReadOptions{Scenario: put(t, dir, "yard.scen", yardScen)})
	wantError(t, err, "for another map", "in a wall")
	_, err = ReadFile(put(t, t.TempDir(), "far/lost.scen", yardScen), ReadOptions{})
	wantError(t, err, "lost.scen:2:3: ", `"yard.map", was not found`)
	_, err = ReadFile(yard, ReadOptions{Agents: 1})
	wantError(t, err, "no scenario")
	_, err = ReadFile("testdata/version1.maze", ReadOptions{Scenario: filepath.Join(dir, "yard.scen")})
	wantError(t, err, "a scenario is for one level")
}

func TestAScenarioThatUsesCellsAgainOffersItsFirstAgents(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "yard.map", yardMap)
	scen := put(t, dir, "lone.scen", yardScen+"0 yard.map 4 2 3 1 1 0 1\n0 yard.map 4 2 0 0 0 0 1\n")
	_, err := ReadFile(scen, ReadOptions{})
	e := wantError(t, err, "as adventurer 1 is", "the first 2 agents")
	if len(e.Alternatives) != 1 {
		t.Fatalf("alternatives %v", e.Alternatives)
	}
	if result := mustReadFile(t, scen, e.Alternatives[0].Options); len(result.Pack.At(0).Marks(level.Rope)) != 2 || result.ScenarioAgents != 4 {
		t.Errorf("ropes %v, of %d agents", result.Pack.At(0).Marks(level.Rope), result.ScenarioAgents)
	}
}

func TestMovingAIBenchmark(t *testing.T) {
	paths, _ := filepath.Glob(leveltest.Shared(t, "data/movingai/*.scen"))
	if len(paths) == 0 {
		t.Fatal("no scenarios")
	}
	for _, path := range paths {
		result := mustReadFile(t, path, ReadOptions{})
		l := result.Pack.At(0)
		if want := strings.Count(contents(t, path), "\n") - 1; len(l.Marks(level.Rope)) != want || result.ScenarioAgents != want {
			t.Errorf("%s: %d ropes, want %d", path, len(l.Marks(level.Rope)), want)
		}
		for _, c := range slices.Concat(l.Marks(level.Adventurer), l.Marks(level.Rope)) {
			if l.At(c) != level.Floor {
				t.Fatalf("%s: a mark is in the wall on %v", path, c)
			}
		}
	}
}

func TestAScenarioGivesEachAgentItsOctileLength(t *testing.T) {
	l := leveltest.Crowd(t, leveltest.Parse(t, "....#.", ".#..#.", "....#."),
		leveltest.Cells([2]int{1, 1}, [2]int{2, 1}, [2]int{1, 3}, [2]int{3, 4}), leveltest.Cells([2]int{2, 4}, [2]int{2, 3}, [2]int{1, 3}, [2]int{3, 6}))
	path := filepath.Join(t.TempDir(), "a.map")
	if err := WriteFile(path, level.Single(l), MovingAI); err != nil {
		t.Fatal(err)
	}
	var lengths []string
	for line := range strings.Lines(contents(t, codec.WithExtension(path, ".scen"))) {
		lengths = append(lengths, line[strings.LastIndexAny(line, " \t")+1:len(line)-1])
	}
	// The second walks round a pillar without cutting its corners, and the last has no way.
	if got, want := strings.Join(lengths[1:], " "), "3.41421356 4.00000000 0.00000000 2.00000000"; got != want {
		t.Errorf("the lengths are %s, want %s", got, want)
	}
}
