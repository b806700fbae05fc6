package escape_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"mazewright/fileio"
	"mazewright/generate"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/escape"
)

// scenario is a map with a crowd, and its known answers.
type scenario struct {
	name, mapPath, scenPath  string
	agents, blindBound, time int
}

func (s scenario) level(t testing.TB) *level.Level {
	t.Helper()
	result, err := fileio.ReadFile(s.mapPath, fileio.ReadOptions{Scenario: s.scenPath, Agents: s.agents})
	if err != nil {
		t.Fatal(err)
	}
	return result.Pack.At(0)
}

// optima returns the rows of a table in a shared folder, without its heading.
func optima(t testing.TB, folder, name string) [][]string {
	t.Helper()
	file, err := os.Open(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	table := csv.NewReader(file)
	table.Comma = '\t'
	rows, err := table.ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("read %d rows of %s: %v", len(rows), file.Name(), err)
	}
	return rows[1:]
}

func number(t testing.TB, text string) int {
	t.Helper()
	n, err := strconv.Atoi(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func movingAI(t testing.TB) []scenario {
	folder := leveltest.Shared(t, "data/movingai")
	var all []scenario
	for _, row := range optima(t, folder, "optima.tsv") {
		path := filepath.Join(folder, row[0])
		all = append(all, scenario{
			fmt.Sprintf("%s_%s", row[0], row[1]), path + ".map", path + "-random-1.scen",
			number(t, row[1]), number(t, row[2]), number(t, row[3]),
		})
	}
	return all
}

func doorways(t testing.TB) []scenario {
	folder := leveltest.Shared(t, "cases/doorways")
	var all []scenario
	for _, row := range optima(t, folder, "optima.tsv") {
		path, agents := filepath.Join(folder, row[0]), row[0][strings.LastIndex(row[0], "-")+1:]
		all = append(all, scenario{row[0], path + ".map", path + ".scen", number(t, agents), number(t, row[1]), number(t, row[2])})
	}
	return all
}

func crossings(t testing.TB) []scenario {
	folder, maps := leveltest.Shared(t, "cases/crossings"), leveltest.Shared(t, "data/movingai")
	var all []scenario
	for _, row := range optima(t, folder, "optima.tsv") {
		s := scenario{name: row[0], mapPath: filepath.Join(maps, row[0]+".map"), scenPath: filepath.Join(folder, row[0]+".scen"), time: number(t, row[1])}
		s.agents = len(s.level(t).Marks(level.Adventurer))
		all = append(all, s)
	}
	return all
}

func floorPlans(t testing.TB) []scenario {
	folder := leveltest.Shared(t, "data/floorplans")
	var all []scenario
	for _, row := range optima(t, folder, "answers.tsv") {
		all = append(all, scenario{name: row[0], mapPath: filepath.Join(folder, row[0]+".maze"), time: number(t, row[1])})
	}
	return all
}

// crowdedParis returns a city map with 10,000 adventurers, which is more than its scenario has.
func crowdedParis(t testing.TB) *level.Level {
	city := scenario{mapPath: leveltest.Shared(t, "data/movingai/Paris_1_256.map")}.level(t)
	l, err := generate.ScatterCrowd(city, generate.CrowdOptions{Agents: 10_000, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestKnownOptima(t *testing.T) {
	for _, s := range append(movingAI(t), doorways(t)...) {
		t.Run(s.name, func(t *testing.T) {
			plan := solved(t, s.level(t))
			if plan.Time != s.time || plan.BlindBound != s.blindBound {
				t.Errorf("time %d and blind bound %d, want %d and %d", plan.Time, plan.BlindBound, s.time, s.blindBound)
			}
			checkNobodyTurnsBack(t, plan)
		})
	}
}

func TestTenThousandAdventurers(t *testing.T) {
	checkNobodyTurnsBack(t, solved(t, crowdedParis(t)))
}

// The two largest take seconds, so only the benchmarks solve them.
func TestCrossings(t *testing.T) {
	for _, s := range crossings(t)[:3] {
		t.Run(s.name, func(t *testing.T) {
			if plan := solved(t, s.level(t)); plan.Time != s.time || plan.Limit.Kind != escape.Bottleneck {
				t.Errorf("time %d with %+v, want %d", plan.Time, plan.Limit, s.time)
			}
		})
	}
}
