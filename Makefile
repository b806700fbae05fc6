# Each target first installs the system packages that it needs and that are missing.

# The race detector would rebuild Fyne's C code, so it runs on the concurrent packages that link none.
RACE_PACKAGES = ./editor/... ./ui/internal/... ./solver/room/... ./solver/escape ./solver/lengthen ./solver/advice ./judge/process ./cli

# The linter and the type checker of the shared game's script and the Tiled extension.
WEB_TOOLS = .ci/web

.PHONY: help run test lint bench bench-full package

help:
	@echo 'make run [FILE=level.maze]  open the editor'
	@echo 'make test                   run every test; needs no display'
	@echo 'make lint                   lint and type-check the Go, JavaScript, shell, Python and C++'
	@echo 'make bench                  the quick benchmarks'
	@echo 'make bench-full             every benchmark, the long ones too'
	@echo 'make package                write the release packages to dist/'

run:
	@scripts/install-packages.sh build
	@echo 'The first build takes about five minutes; later ones take seconds.'
	go run . $(if $(FILE),"$(FILE)")

# Go's test cache cannot see the scripts and programs that tests start, hence -count=1.
# By default the race detector waits a second as each process ends, and the command tests start hundreds.
test:
	@scripts/install-packages.sh build test
	MAZEWRIGHT_REQUIRE_TOOLS=1 go test -count=1 -timeout 30m ./...
	GORACE=atexit_sleep_ms=0 go test -race -short -timeout 30m $(RACE_PACKAGES)

lint:
	@scripts/install-packages.sh build lint
	@unformatted=$$("$$(go env GOROOT)/bin/gofmt" -l .) && test -z "$$unformatted" || \
		{ echo "Run gofmt on:" $$unformatted; exit 1; }
	go build ./...
	go vet ./...
	go tool staticcheck ./...
	scripts/lint-shipped.sh
	npm ci --prefix $(WEB_TOOLS) --ignore-scripts --no-audit --no-fund
	$(WEB_TOOLS)/node_modules/.bin/eslint --max-warnings 0 --config $(WEB_TOOLS)/eslint.config.mjs export/share/game fileio/internal/extension
	$(WEB_TOOLS)/node_modules/.bin/tsc --project $(WEB_TOOLS)
	$(WEB_TOOLS)/node_modules/.bin/tsc --project $(WEB_TOOLS)/tsconfig.tiled.json

# One package at a time, so that benchmarks do not compete for cores.
bench:
	@scripts/install-packages.sh build test
	go test -p 1 -timeout 0 -run '^$$' -bench . ./...

bench-full: export MAZEWRIGHT_BENCH = full
bench-full: bench

package:
	@scripts/install-packages.sh build package
	scripts/package.sh
