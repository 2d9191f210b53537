//! Rebuilds the crate when an embedded game or pack changes.

fn main() {
    println!("cargo::rerun-if-changed=rules");
    println!("cargo::rerun-if-changed=skills");
}
