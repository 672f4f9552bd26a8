.PHONY: test demo bench soak simulate lint

# Unit and integration tests. `make test T=proof` runs those with "proof" in their name.
test:
	cargo test --locked --workspace --no-fail-fast -- $(T)

# Built in one go, the binary and the demo share their dependencies with the tests.
demo:
	cargo build --locked --bins --example demo
	cargo run --locked --quiet --example demo

# Sexton beside Kubernetes' own collector. `make bench B=clear` runs one part.
bench:
	SEXTON_TEST_PATIENCE=600 cargo bench --locked --bench compare -- $(B)

soak:
	cargo bench --locked --bench soak

simulate: SEEDS = 0..50000
simulate:
	SIMULATION_SEEDS=$(SEEDS) cargo test --locked --release --test simulation -- --nocapture no_history

# Needs shellcheck, ruff and mypy, and py-rattler for its types; .ci/run installs them.
lint:
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	shellcheck .ci/run $(shell git ls-files '*.sh')
	ruff check --no-cache $(PYTHON_FILES)
	ruff format --no-cache --check --line-length 100 $(PYTHON_FILES)
	mypy --strict --cache-dir target/mypy $(PYTHON_FILES)

PYTHON_FILES = $(shell git ls-files '*.py')
