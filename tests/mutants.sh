#!/usr/bin/env bash
# Runs cargo-mutants over src/judge/, in a copy of the crate that has only the judge and the rules
# that it rests on. That builds several times faster than the whole.
set -euo pipefail
cd "$(dirname "$0")/.."

copy=target/mutants
rm -rf "$copy"
mkdir -p "$copy/src" "$copy/tests"
cp -r Cargo.lock build.rs crds "$copy"
cp -r src/judge src/rule "$copy/src"
cp -r tests/bed "$copy/tests"
sed '/^\[\[bench\]\]/,/^$/d' Cargo.toml >"$copy/Cargo.toml"
printf 'pub mod judge;\npub mod rule;\n' >"$copy/src/lib.rs"

# Not the main one, where cargo would take the copy's builds for those of the real crate.
export CARGO_TARGET_DIR="$PWD/target/mutants-build"
cd "$copy"
cargo mutants --in-place --file 'src/judge/**' --cargo-arg --lib "$@" -- judge
