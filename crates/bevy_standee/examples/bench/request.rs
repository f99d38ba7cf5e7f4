//! The command line.

use std::path::PathBuf;

use crate::sets::Set;

pub const USAGE: &str = "usage: bench crowd|town|closeup|village|forest|smoke [--count N] [--images N] \
                         [--lamps N] [--frames N] [-o OUT.png] [--stock] [--idle] [--defaults] [--fine] \
                         [--eye-level] [--msaa] [--moving-sun] [--pan] [--prepass] [--cpu-culling] \
                         [--hero] [--painted] [--blended] [--pipelined] [--check]";

#[derive(Default)]
pub struct Request {
    pub set: Set,
    pub count: u32,
    /// The sprites share this many copies of their sheet.
    pub images: u32,
    /// Point lights that cast.
    pub lamps: u32,
    pub frames: u32,
    pub output: Option<PathBuf>,
    pub is_stock: bool,
    /// The scene is stock's, but the plugin is added.
    pub is_idle: bool,
    /// Each engine's sun has its default shadows. Otherwise both have the scene's number of maps.
    pub has_defaults: bool,
    /// Stock's first cascade is as fine as a unique shadow.
    pub is_fine: bool,
    /// The camera is Bevy's default one, at a standing person's height.
    pub is_at_eye_level: bool,
    pub has_msaa: bool,
    pub has_moving_sun: bool,
    /// The camera moves at a walking pace, and any knights keep up with it.
    pub pans: bool,
    pub has_prepass: bool,
    pub culls_on_cpu: bool,
    /// A knight with a unique shadow stands in front of the camera at eye level.
    pub has_hero: bool,
    /// The crowd is of painted art, filtered.
    pub is_painted: bool,
    /// It is painted, and blends too.
    pub is_blended: bool,
    /// Afterwards it times frames that overlap, as in a game.
    pub times_pipelined: bool,
    /// It also times the frames during a ray-traced check.
    #[cfg(feature = "check")]
    pub times_check: bool,
}

impl Request {
    pub fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Self, String> {
        let set = arguments.next().and_then(|name| Set::named(&name));
        let set = set.ok_or("the first argument must name a scene")?;
        let mut request =
            Self { set, count: set.default_count(), images: 1, frames: 60, ..Self::default() };
        while let Some(option) = arguments.next() {
            let mut value = || arguments.next().ok_or(format!("`{option}` needs a value"));
            let number = |text: String| {
                let number = text.parse().ok().filter(|&number| number > 0);
                number.ok_or(format!("`{option}` takes a whole number above 0"))
            };
            match option.as_str() {
                "--count" => request.count = number(value()?)?,
                "--images" => request.images = number(value()?)?,
                "--lamps" => request.lamps = number(value()?)?,
                "--frames" => request.frames = number(value()?)?,
                "-o" => request.output = Some(value()?.into()),
                "--stock" => request.is_stock = true,
                "--idle" => (request.is_stock, request.is_idle) = (true, true),
                "--defaults" => request.has_defaults = true,
                "--fine" => request.is_fine = true,
                "--eye-level" => request.is_at_eye_level = true,
                "--msaa" => request.has_msaa = true,
                "--moving-sun" => request.has_moving_sun = true,
                "--pan" => request.pans = true,
                "--prepass" => request.has_prepass = true,
                "--cpu-culling" => request.culls_on_cpu = true,
                "--hero" => request.has_hero = true,
                "--painted" => request.is_painted = true,
                "--blended" => (request.is_painted, request.is_blended) = (true, true),
                "--pipelined" => request.times_pipelined = true,
                #[cfg(feature = "check")]
                "--check" => request.times_check = true,
                #[cfg(not(feature = "check"))]
                "--check" => return Err("`--check` needs `--features check`".into()),
                _ => return Err(format!("`{option}` is not understood")),
            }
        }
        Ok(request)
    }
}
