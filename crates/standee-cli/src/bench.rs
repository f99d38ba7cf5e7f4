#[derive(clap::Args)]
pub struct BenchArgs {}
pub fn run(_: &BenchArgs, _: &[String]) -> anyhow::Result<()> {
    anyhow::bail!("unwritten")
}
