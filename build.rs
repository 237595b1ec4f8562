//! Rebuilds when a level is added or removed, which embedding a folder does not notice by itself.

fn main() {
    println!("cargo::rerun-if-changed=levels");
}
