//! Turning the name of a level or pack into a safe file name.

/// The stem has only letters, digits and hyphens, so no name can lead out of a folder. A name is cut to 40 characters.
pub fn file_stem_for(name: &str) -> String {
    let words = name.split(|ch: char| !ch.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(40).collect();
    // Windows keeps these names for devices, whatever the extension.
    let device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&stem.trim_end_matches(|ch: char| ch.is_ascii_digit()));
    if stem.is_empty() {
        "untitled".into()
    } else if device {
        stem + "-level"
    } else {
        stem
    }
}
