package judge

import (
	"cmp"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"
)

const (
	dmojFile    = "init.yml"
	dmojChecker = "checker.py"

	unlistedNote = dmojFile + " is not laid out as Mazewright writes it, so bring its list of tests up to date for DMOJ."
)

// dmojConfig is init.yml.
type dmojConfig struct {
	Checker     string      `yaml:"checker"`
	OutputLimit int         `yaml:"output_limit_length"`
	Batches     []dmojBatch `yaml:"test_cases"`
}

type dmojBatch struct {
	Points int        `yaml:"points"`
	Cases  []dmojCase `yaml:"batched"`
}

type dmojCase struct {
	In  string `yaml:"in"`
	Out string `yaml:"out"`
}

// dmojConfig returns init.yml. The samples come last, since DMOJ skips all that follows a failed test of 0 points.
func (k Kind) dmojConfig(tests []string) []byte {
	config := dmojConfig{Checker: "standard", OutputLimit: maxOutput}
	if k.Problem.hasChecker() {
		config.Checker = dmojChecker
	}
	addBatch := func(folder string, points int) {
		batch := dmojBatch{Points: points}
		for _, test := range slices.Sorted(slices.Values(tests)) {
			if k.batchOf(test) == folder {
				batch.Cases = append(batch.Cases, dmojCase{test + ".in", test + ".ans"})
			}
		}
		if len(batch.Cases) > 0 {
			config.Batches = append(config.Batches, batch)
		}
	}
	for _, g := range k.groups() {
		addBatch(groupFolder(g), g.Points)
	}
	if !k.Scored {
		addBatch(secretFolder, 100)
	}
	addBatch(sampleFolder, 0)
	limits := k.Problem.Limits()
	return append(fmt.Appendf(nil, "# DMOJ takes the limits from its site: set %v and %d MB there.\n", limits.Time, limits.Memory), marshal(config)...)
}

// batchOf returns the folder whose batch a test is in. One outside all groups counts with the last.
func (k Kind) batchOf(test string) string {
	if within(test, sampleFolder) {
		return sampleFolder
	}
	folder := secretFolder
	for _, g := range k.groups() {
		folder = groupFolder(g)
		if within(test, folder) {
			break
		}
	}
	return folder
}

// relist makes an init.yml list the given tests, and keeps all else that it says.
// It reports false if the file has no batch for one of them.
func (k Kind) relist(config []byte, tests []string) ([]byte, bool) {
	var document yaml.Node
	err := yaml.Unmarshal(config, &document)
	if err != nil || len(document.Content) == 0 {
		return config, false
	}
	input := func(c *yaml.Node) string { return field(c, "in").Value }
	batches, listed := map[string]*yaml.Node{}, map[string]bool{}
	for _, batch := range field(document.Content[0], "test_cases").Content {
		cases := field(batch, "batched")
		for _, c := range cases.Content {
			batches[k.batchOf(input(c))], listed[input(c)] = cases, true
		}
		cases.Content = slices.DeleteFunc(cases.Content, func(c *yaml.Node) bool {
			return within(input(c), dataFolder) && testOf(input(c), tests) == input(c)
		})
	}
	for _, test := range tests {
		if listed[test+".in"] {
			continue
		}
		cases, added := batches[k.batchOf(test)], &yaml.Node{}
		err := added.Encode(dmojCase{test + ".in", test + ".ans"})
		if err != nil || cases == nil {
			return config, false
		}
		cases.Content = append(cases.Content, added)
		slices.SortStableFunc(cases.Content, func(a, b *yaml.Node) int { return cmp.Compare(input(a), input(b)) })
	}
	relisted, err := yaml.Marshal(&document)
	if err != nil {
		return config, false
	}
	return relisted, true
}

// field returns the value of a key in a YAML map, or an empty node.
func field(node *yaml.Node, key string) *yaml.Node {
	for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
		if node.Content[i].Value == key {
			return node.Content[i+1]
		}
	}
	return &yaml.Node{}
}
