//! Recognises numbers that are typed as people write them, and not as TOML does.

const UNITS: &[&str] = &[
    "°", "º", "deg", "degrees", "rad", "%", "m", "cm", "mm", "km", "m/s", "px", "s", "ms", "fps",
    "x",
];

/// What to write instead, if `typed` looks like a number.
pub(super) fn number_advice(typed: &str) -> Option<String> {
    let typed = typed.trim().replace(['−', '–'], "-");
    let is_in_number = |letter: char| letter.is_ascii_digit() || "+-.,".contains(letter);
    let unit = typed.trim_start_matches(is_in_number);
    let digits = &typed[..typed.len() - unit.len()];
    let number: f64 = digits.replace(',', ".").parse().ok()?;
    match unit.trim_start().to_lowercase().as_str() {
        // As in C or GLSL.
        "" | "f" => Some(match digits.split_once(',') {
            Some((thousands, rest)) if rest.len() == 3 && number.abs() >= 1.0 => {
                format!("write {thousands}{rest} or {number}")
            }
            _ => format!("write {number}"),
        }),
        unit if UNITS.contains(&unit) => Some(
            "leave out the unit: lengths are in metres, angles in degrees, and shares from 0 to 1"
                .into(),
        ),
        _ => None,
    }
}

/// The cause of a syntax error at byte `place` of `text`, if such a number is there.
pub(super) fn mistyped_number(text: &str, place: usize) -> Option<String> {
    const BOUNDS: [char; 8] = ['=', '[', ']', '{', '}', '#', '\r', '\n'];
    let (before, after) = text.split_at(text.floor_char_boundary(place));
    let start = before.rfind(BOUNDS).map_or(0, |bound| bound + 1);
    let values = &text[start..before.len() + after.find(BOUNDS).unwrap_or(after.len())];
    let pieces: Vec<&str> = values.split(',').collect();
    let index = before[start..].matches(',').count();
    // In a list, a comma between digits parts two numbers.
    let may_have_comma = text[..start].ends_with('=') && index < 2;
    let with_comma = pieces.get(..2).filter(|_| may_have_comma).map(|pair| pair.join(","));
    let mut suspects = with_comma.as_deref().into_iter().chain([pieces[index]]).map(str::trim);
    suspects.find_map(|typed| {
        let advice = number_advice(typed).filter(|_| toml::de::DeValue::parse(typed).is_err())?;
        Some(format!("`{typed}` isn't a number in TOML; {advice}"))
    })
}
