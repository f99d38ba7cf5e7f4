//! More lamps or blobs ask for shadows than there is room for.

use crate::{SCENE, expect_exit, folder, standee};

#[test]
fn the_faintest_of_five_lamps_stops_casting_and_is_named() {
    let folder = folder();
    let lamp = |(x, z, intensity)| {
        let keys = format!("position = [{x}, 3, {z}]\nintensity = {intensity}\nshadow = true");
        format!("[[light]]\nkind = 'point'\n{keys}\n")
    };
    let lamps = [(3, 3, 4.0), (2, 0, 0.2), (-3, 3, 4.0), (3, -3, 4.0), (-3, -3, 4.0)].map(lamp);
    std::fs::write(folder.path().join("lit.toml"), SCENE.to_owned() + &lamps.concat()).unwrap();
    let run = |line: &str| {
        let (_, message) = expect_exit(&mut standee(folder.path(), line), 0);
        (std::fs::read(folder.path().join("out.png")).unwrap(), message)
    };
    let render = "render lit.toml -o out.png --size 32x32 --set sun.elevation=-20";
    let (picture, message) = run(render);
    assert!(message.contains("`light.1`"), "{message}");
    assert!(picture == run(&format!("{render} --set light.1.shadow=false")).0);

    let (_, message) = run("check lit.toml -o out.png --size 96x96");
    assert!(message.contains("`light.1`"), "{message}");
}

#[test]
fn a_33rd_blob_in_view_is_warned_of() {
    let folder = folder();
    image::RgbaImage::new(1, 1).save(folder.path().join("dot.png")).unwrap();
    let messages = [32, 33].map(|count| {
        let jumpers = "[[sprite]]\nimage = 'dot.png'\nblob = true\n".repeat(count);
        std::fs::write(folder.path().join("crowd.toml"), SCENE.to_owned() + &jumpers).unwrap();
        let render = "render crowd.toml -o out.png --size 32x32";
        expect_exit(&mut standee(folder.path(), render), 0).1.contains("blobs are in view")
    });
    assert_eq!(messages, [false, true]);
}
