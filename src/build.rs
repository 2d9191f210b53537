//! Rebuilds the crate when an embedded game, pack or page changes.

fn main() {
    println!("cargo::rerun-if-changed=rules");
    println!("cargo::rerun-if-changed=skills");
    println!("cargo::rerun-if-changed=docs/examples");
    println!("cargo::rerun-if-changed=src/page");
}
