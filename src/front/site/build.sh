#!/usr/bin/env bash
# Builds the static site into a folder, by default target/site-files.
# It needs `rustup target add wasm32-unknown-unknown`, Binaryen 121 or later, WABT and esbuild.
set -euo pipefail
out=$(mkdir -p "${1:-target/site-files}" && cd "${1:-target/site-files}" && pwd)
cd "$(dirname "$0")/../../.."

for tool in wasm-metadce wasm-opt wasm-strip esbuild; do
    command -v "$tool" > /dev/null || { echo "$tool is missing: install Binaryen, WABT and esbuild" >&2; exit 1; }
done

# The stack cannot grow, so it is as large as `engine::STACK` from the start.
cargo rustc --locked --lib --crate-type cdylib --profile site --target wasm32-unknown-unknown \
    --no-default-features --features site -- -C link-arg=-zstack-size=33554432

cp -R src/page/. "$out"
esbuild src/page/*.{js,css} src/page/*/*.js src/page/studio/*.css --minify --charset=utf8 --outdir="$out" --log-level=warning
sed 's/<html /<html data-engine="worker" /' src/page/index.html > "$out/index.html"

# Dependencies export bindings that nothing calls. Like functions compress together if they are not inlined, and lie in the order of their names.
engine="$out/site/paiju.wasm"
wasm-metadce -g --graph-file src/front/site/exports.json "${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/site/paiju.wasm" -o "$engine" > /dev/null
wasm-opt -g -Oz --gufa -Oz --one-caller-inline-max-function-size=0 --skip-pass=merge-similar-functions \
    --reorder-functions-by-name "$engine" -o "$engine"
wasm-strip "$engine"
echo "$out"
