#[derive(clap::Args)]
pub struct CheckArgs {}
pub fn run(_: &CheckArgs, _: &[String]) -> anyhow::Result<std::process::ExitCode> {
    anyhow::bail!("unwritten")
}
