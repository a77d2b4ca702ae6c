VERSION ?= $(shell git describe --tags --match 'v*' 2>/dev/null | sed 's/^v//' | grep . || echo 0.1.0-dev)
PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
# PREFIX as a full path. Some shells leave the ~ of PREFIX=~/folder as it is.
INSTALL_DIR = $(if $(filter /% ~/%,$(firstword $(PREFIX))),$(patsubst ~/%,$(HOME)/%,$(PREFIX)),$(CURDIR)/$(PREFIX))
PLATFORMS ?= $(foreach os,linux darwin windows,$(os)/amd64 $(os)/arm64)
LINT_VERSION := 2.16.0
LINT := build/lint/$(LINT_VERSION)/golangci-lint
NODE_MODULES := .ci/node/node_modules
# These are modules of their own, which keeps avo out of the program's.
GENERATORS := noise/internal/gen terrain/internal/gen

# clang builds the ImGui bindings five times as fast as gcc. One compiler for
# build, test and lint lets them share a cache. The shell looks for it as each
# command runs, since an earlier step may have only just installed it.
ifeq ($(origin CC),default)
WITH_CC := $$(command -v clang >/dev/null && echo CC=clang CXX=clang++)
endif
# The bindings pass gcc's warning options. Silencing clang this way leaves Go's cache keys as they are.
export CCC_OVERRIDE_OPTIONS := \#+-Wno-unknown-warning-option
GO := env $(WITH_CC) go
LDFLAGS := -X main.version=$(VERSION)

BUILD_PACKAGES := clang pkg-config xorg-dev libgl1-mesa-dev libgl1-mesa-dri
DISPLAY_PACKAGES := xvfb xauth
TEST_PACKAGES := $(DISPLAY_PACKAGES) xdotool glslang-tools gdal-bin assimp-utils admesh openexr openimageio-tools imagemagick tiled parallel \
	x11-utils x11-xkb-utils fonts-dejavu-core fonts-wqy-microhei

.PHONY: run build test test-race test-portable test-engines lint linter check-generated gallery bench bench-drawing clean
.PHONY: install uninstall test-install dist dist-linux dist-windowless dist-windows icon

run: build
ifeq ($(DISPLAY)$(WAYLAND_DISPLAY)$(filter-out Linux,$(shell uname)),)
	@.ci/packages $(DISPLAY_PACKAGES)
	xvfb-run -a build/terrainview render $(ARGS) -o build/terrain.png
	@echo "There is no display, so the scene is in $(CURDIR)/build/terrain.png"
else
	build/terrainview $(ARGS)
endif

build:
	@[ "$$(go env GOOS)/$$(go env GOARCH)" != linux/arm64 ] || \
		{ echo 'The ImGui bindings lack linux/arm64. For a build with no window: CGO_ENABLED=0 go build ./cmd/terrainview' >&2; exit 1; }
	@.ci/packages $(BUILD_PACKAGES)
	@test -e build/terrainview || echo 'A first build takes a few minutes, most of it for the ImGui bindings.'
	$(GO) build -ldflags '$(LDFLAGS)' -o build/terrainview ./cmd/terrainview

test: $(NODE_MODULES)
	@.ci/packages $(BUILD_PACKAGES) $(TEST_PACKAGES)
	NODE_PATH=$(CURDIR)/$(NODE_MODULES) $(GO) test ./...

# These are the packages whose goroutines share the most. The detector is slow, so it gets fewer
# random recipes, and not the longest tests of heights and bytes alone. make test runs them all.
test-race:
	@.ci/packages $(BUILD_PACKAGES) $(TEST_PACKAGES)
	$(GO) test -race ./internal/editor
	$(GO) test -race ./internal/export -run 'CancelAtAnyPoint|ShardsTogether|ExportingAgain|TilesAreParts'
	$(GO) test -race ./terrain/world -recipes 15 \
		-skip 'ResumedBuilds|RescaledRecipes|Horseshoe|PinnedPresets|WaterAndFlow|Footprints|ShrinksToFit'

$(NODE_MODULES): .ci/node/package.json
	@command -v npm >/dev/null || { echo 'The tests need Node.js 26, to run the glTF validator.' >&2; exit 1; }
	npm install --loglevel=error --engine-strict --no-package-lock --no-audit --no-fund --prefix .ci/node
	@touch $@

# The pinned checksums must hold with each CPU tier off in turn, and on arm64.
PINNED := -run '^TestPinned' ./noise/... ./terrain/... ./internal/document ./internal/export
test-portable:
	@.ci/packages qemu-user
	CGO_ENABLED=0 GODEBUG=cpu.avx512f=off go test -count=1 $(PINNED)
	CGO_ENABLED=0 GODEBUG=cpu.avx512f=off,cpu.avx2=off go test -count=1 $(PINNED)
	CGO_ENABLED=0 GOARCH=arm64 go test -short -exec qemu-aarch64 $(PINNED)

# Exports are played in Godot: the one that GODOT names, or else Debian's, which is installed in GODOT_ROOT.
export GODOT_ROOT ?= $(HOME)/.cache/terrainview-godot
test-engines: build
	@.ci/packages $(DISPLAY_PACKAGES)
	@[ -n "$(GODOT)" ] || .ci/godot --install
	GODOT="$(or $(GODOT),$(CURDIR)/.ci/godot)" TERRAINVIEW=$(CURDIR)/build/terrainview CGO_ENABLED=0 \
		xvfb-run -a go test -tags engines -count=1 -run Godot ./internal/export

lint: $(LINT)
	@.ci/packages $(BUILD_PACKAGES)
	$(GO) vet ./...
	CGO_ENABLED=0 go vet ./cmd/terrainview
	env $(WITH_CC) $< run
	for generator in $(GENERATORS); do (cd $$generator && go vet ./... && $(CURDIR)/$< run) || exit; done

linter: $(LINT)

# The linter must be built by the Go whose packages it reads.
$(LINT):
	GOBIN=$(CURDIR)/$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION)

gallery: build
	@.ci/packages $(DISPLAY_PACKAGES) xdotool imagemagick
	xvfb-run -a -s '-screen 0 1366x768x24' .ci/gallery

bench: build
	@.ci/packages $(DISPLAY_PACKAGES) time
	$(GO) build -o build/bench ./internal/bench
	$(if $(DISPLAY),,xvfb-run -a -s '-screen 0 1366x768x24') build/bench build/terrainview
	build/bench drawing

bench-drawing:
	$(GO) run ./internal/bench drawing

check-generated:
	go generate ./noise ./terrain/...
	git diff --exit-code -- noise terrain

# The desktop entry has the full path, as a desktop's PATH may lack ~/.local/bin.
install: build
	@env $(WITH_CC) .ci/files install "$(DESTDIR)$(INSTALL_DIR)" build/terrainview "$(INSTALL_DIR)/bin/terrainview"
	@echo "Installed $(DESTDIR)$(INSTALL_DIR)/bin/terrainview"
	@case "$(DESTDIR)::$$PATH:" in ::*"$(INSTALL_DIR)/bin:"*) ;; ::*) echo "Add $(INSTALL_DIR)/bin to PATH to run it by name.";; esac

uninstall:
	.ci/files uninstall "$(DESTDIR)$(INSTALL_DIR)"

test-install:
	@.ci/packages desktop-file-utils
	rm -rf build/stage
	$(MAKE) install DESTDIR=build/stage PREFIX=/opt/terrainview
	cd build/stage && opt/terrainview/bin/terrainview export -o land.png && rm land.png*
	grep -q '^Dear ImGui$$' build/stage/opt/terrainview/share/doc/terrainview/NOTICES.txt
	$(MAKE) uninstall DESTDIR=build/stage PREFIX=/opt/terrainview
	! find build/stage -type f | grep .

dist: dist-linux dist-windowless

dist-linux:
	@.ci/packages $(BUILD_PACKAGES) dpkg-dev desktop-file-utils
	env $(WITH_CC) .ci/dist $(VERSION) linux

dist-windowless:
	@command -v zip >/dev/null || .ci/packages zip
	for platform in $(PLATFORMS); do .ci/dist $(VERSION) windowless $$platform || exit; done

dist-windows:
	@.ci/packages clang g++-mingw-w64-x86-64-win32 icoutils zip
	.ci/dist $(VERSION) windows

icon:
	@.ci/packages librsvg2-bin
	rsvg-convert -w 256 assets/icon.svg -o assets/icon.png

clean:
	rm -rf build $(NODE_MODULES)
