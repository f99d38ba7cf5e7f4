//! The command line.

use std::path::PathBuf;

use standee_scene::Benchmark;

pub const USAGE: &str = "usage: bench crowd|town|closeup [--count N] [--frames N] [-o OUT.png] \
                         [--stock] [--no-shadows] [--prepass] [--cpu-culling]";

pub struct Request {
    pub benchmark: Benchmark,
    pub count: u32,
    pub frames: u32,
    pub output: Option<PathBuf>,
    pub is_stock: bool,
    pub has_shadows: bool,
    pub has_prepass: bool,
    pub culls_on_cpu: bool,
}

impl Request {
    pub fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Self, String> {
        let benchmark = arguments.next().and_then(|name| Benchmark::named(&name));
        let benchmark = benchmark.ok_or("the first argument must name a scene")?;
        let mut request = Self {
            benchmark,
            count: benchmark.default_count(),
            frames: 60,
            output: None,
            is_stock: false,
            has_shadows: true,
            has_prepass: false,
            culls_on_cpu: false,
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
                "--no-shadows" => request.has_shadows = false,
                "--prepass" => request.has_prepass = true,
                "--cpu-culling" => request.culls_on_cpu = true,
                _ => return Err(format!("`{option}` is not understood")),
            }
        }
        Ok(request)
    }
}
