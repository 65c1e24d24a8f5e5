# scripts/setup finds Go, or installs it under .tools.
export PATH := $(CURDIR)/.tools/go/bin:$(PATH):/usr/local/go/bin
GO := env go

.PHONY: run build test bench lint setup

run: build
	bin/weft

build: setup
	@echo "Building Weft. The first time takes a few minutes."
	$(GO) build -o bin/weft ./cmd/weft

# Property tests are repeatable. Another RAPID_SEED tries other cases.
export RAPID_SEED ?= 1

# The ci tag leaves out OpenGL, so the tests need no display.
test:
	@scripts/setup go
	$(GO) test -tags ci -timeout 30m ./...

# BENCH picks the jobs, by a pattern for their sets (peers, width, scale) or names.
BENCH ?= peers|width|scale
bench: build
	$(GO) run ./internal/bench -only '$(BENCH)'

lint: setup .tools/golangci-lint
	$(GO) vet ./...
	.tools/golangci-lint run ./...

setup:
	@scripts/setup go window

.tools/golangci-lint:
	@echo "Installing golangci-lint under .tools."
	GOBIN="$(CURDIR)/.tools" $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2
