#!/usr/bin/env bash
# Builds the static site into a folder, by default target/site-files. It needs `rustup target add wasm32-unknown-unknown`.
set -euo pipefail
out=$(mkdir -p "${1:-target/site-files}" && cd "${1:-target/site-files}" && pwd)
cd "$(dirname "$0")/../../.."

# The stack cannot grow, so it is as large as `engine::STACK` from the start.
cargo rustc --locked --lib --crate-type cdylib --profile site --target wasm32-unknown-unknown \
    --no-default-features --features site -- -C link-arg=-zstack-size=33554432

cp -R src/page/. "$out"
cp "${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/site/paiju.wasm" "$out/site/"
sed 's/<html /<html data-engine="worker" /' src/page/index.html > "$out/index.html"
echo "$out"
