//! The command line.

use std::path::PathBuf;

use crate::sets::Set;

pub const USAGE: &str = "usage: bench crowd|town|closeup|village|forest [--count N] [--frames N] [-o OUT.png] \
                         [--stock] [--idle] [--no-shadows] [--prepass] [--cpu-culling] [--painted] [--blended] \
                         [--seen-only] [--pan] [--pipelined] [--check]";

pub struct Request {
    pub set: Set,
    pub count: u32,
    pub frames: u32,
    pub output: Option<PathBuf>,
    pub is_stock: bool,
    /// The scene is stock's, but the plugin is added.
    pub is_idle: bool,
    pub has_shadows: bool,
    pub has_prepass: bool,
    pub culls_on_cpu: bool,
    /// The crowd is of painted art, filtered.
    pub is_painted: bool,
    /// It is painted, and blends too.
    pub is_blended: bool,
    /// The forest has only the trees that are in view.
    pub is_seen_only: bool,
    /// The camera moves at a walking pace, and any knights keep up with it.
    pub pans: bool,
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
        let mut request = Self {
            set,
            count: set.default_count(),
            frames: 60,
            output: None,
            is_stock: false,
            is_idle: false,
            has_shadows: true,
            has_prepass: false,
            culls_on_cpu: false,
            is_painted: false,
            is_blended: false,
            is_seen_only: false,
            pans: false,
            times_pipelined: false,
            #[cfg(feature = "check")]
            times_check: false,
        };
        while let Some(option) = arguments.next() {
            let mut value = || arguments.next().ok_or(format!("`{option}` needs a value"));
            let number = |text: String| {
                let number = text.parse().ok().filter(|&number| number > 0);
                number.ok_or(format!("`{option}` takes a whole number above 0"))
            };
            match option.as_str() {
                "--count" => request.count = number(value()?)?,
                "--frames" => request.frames = number(value()?)?,
                "-o" => request.output = Some(value()?.into()),
                "--stock" => request.is_stock = true,
                "--idle" => (request.is_stock, request.is_idle) = (true, true),
                "--no-shadows" => request.has_shadows = false,
                "--prepass" => request.has_prepass = true,
                "--cpu-culling" => request.culls_on_cpu = true,
                "--seen-only" => request.is_seen_only = true,
                "--pan" => request.pans = true,
                "--pipelined" => request.times_pipelined = true,
                #[cfg(feature = "check")]
                "--check" => request.times_check = true,
                #[cfg(not(feature = "check"))]
                "--check" => return Err("`--check` needs `--features check`".into()),
                "--painted" => request.is_painted = true,
                "--blended" => (request.is_painted, request.is_blended) = (true, true),
                _ => return Err(format!("`{option}` is not understood")),
            }
        }
        Ok(request)
    }
}
