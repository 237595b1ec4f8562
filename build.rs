//! Tells cargo about the embedded files that it can't notice by itself.

fn main() {
    // Embedding a folder does not notice that a level was added or removed.
    println!("cargo::rerun-if-changed=levels");

    // `scripts/web` names a smaller copy of the font.
    println!("cargo::rerun-if-env-changed=KEYMAZE_FONT_SUBSET");
    println!("cargo::rustc-check-cfg=cfg(font_subset)");
    if std::env::var_os("KEYMAZE_FONT_SUBSET").is_some() {
        println!("cargo::rustc-cfg=font_subset");
    }
}
