//! Damaged files open soundly or are refused by name. `PROPTEST_CASES` lengthens the search.

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};

use crate::{animated, aseprite_files, atlases, fixtures::*, packing};

const TEXTS: [(&str, &str); 3] =
    [("a.json", atlases::PHASER), ("a.xml", atlases::SPARROW), ("a.atlas", atlases::OLD_LIBGDX)];

fn files() -> Vec<(&'static str, Vec<u8>)> {
    let mut files = vec![
        ("walker.ase", aseprite_files::walker()),
        ("tiled.ase", aseprite_files::tiled(&[1, 1])),
        ("a.gif", animated::gif([5, 1], &animated::STEPS)),
        ("a.webp", animated::webp([5, 1], &animated::STEPS)),
        ("a.png", animated::apng([5, 1], &animated::STEPS)),
        ("a.jpg", animated::jpeg()),
        ("polygons.json", packing::polygons().to_string().into()),
    ];
    files.extend(TEXTS.map(|(name, text)| (name, text.into())));
    files
}

/// Returns whether the sheet opened.
fn opens(name: &str, bytes: &[u8], pages: Files) -> bool {
    let sheet = match try_open(name, bytes, pages) {
        Ok(sheet) => sheet,
        Err(error) => {
            assert!(error.contains(name), "{error}");
            return false;
        }
    };
    assert!(!sheet.frames.is_empty());
    for frame in &sheet.frames {
        let mut size = frame.size;
        assert!((0..2).all(|axis| frame.trim_offset[axis] + size[axis] <= frame.cell_size[axis]));
        size.rotate_left(frame.rotated.into());
        let [x, y] = frame.atlas_position;
        assert!(x + size[0] <= sheet.image.width() && y + size[1] <= sheet.image.height());
        assert!(frame.pivot.iter().all(|pixels| pixels.is_finite()));
    }
    let mut played = tags(&sheet).into_iter().flat_map(|(_, frames)| frames);
    assert!(played.all(|frame| (frame as usize) < sheet.frames.len()));
    true
}

#[test]
fn a_file_cut_off_anywhere_is_refused() {
    let pages = atlases::pages();
    for (name, bytes) in files() {
        assert!(opens(name, &bytes, &pages));
        // Nothing marks the end of an `.atlas`, and a PNG's last chunk holds nothing.
        let spare = if name == "a.png" { 12 } else { 0 };
        for length in 0..bytes.len() - spare {
            let opened = opens(name, &bytes[..length], &pages);
            assert!(!opened || name == "a.atlas", "{name} opened at {length} bytes");
        }
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_bytes_may_be_wrong(damage in prop::collection::vec(any::<(Index, u8)>(), 1..4)) {
        let pages = atlases::pages();
        for (name, mut bytes) in files() {
            for (place, byte) in &damage {
                *place.get_mut(&mut bytes) = *byte;
            }
            opens(name, &bytes, &pages);
        }
    }

    #[test]
    fn any_number_in_an_atlas_may_be_wrong(
        place in any::<Index>(),
        number in select(&["", "0", "-1", "0.5", "-32768", "32767", "65535", "4294967295", "1e40", "NaN"][..]),
    ) {
        let pages = atlases::pages();
        for (name, text) in TEXTS {
            let digits: Vec<_> = text.match_indices(|letter: char| letter.is_ascii_digit()).collect();
            let (start, _) = *place.get(&digits);
            opens(name, [&text[..start], number, &text[start + 1..]].concat().as_bytes(), &pages);
        }
    }
}
