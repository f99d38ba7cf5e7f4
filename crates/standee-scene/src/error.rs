//! Why a scene didn't open.

pub(crate) use standee_sheets::plumbing::Cause;

/// Why a scene didn't open. It displays as a complete message, which names the file, and has
/// several lines if it quotes the file.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) String);

/// Ends a complaint about the unknown name `given` with the likeliest choice, and all of them.
pub(crate) fn choices<'a>(given: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 100;
    let names: Vec<&str> = names.into_iter().filter(|name| !name.is_empty()).collect();
    if names.is_empty() {
        return "there are no names to choose from".into();
    }
    let mut list = names[..names.len().min(MOST_LISTED)].join(", ");
    if names.len() > MOST_LISTED {
        list += &format!(" and {} more", names.len() - MOST_LISTED);
    }
    let likeness = |name: &str| strsim::jaro_winkler(&given.to_lowercase(), &name.to_lowercase());
    match names.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) > 0.75 => {
            format!("did you mean `{nearest}`? The choices are: {list}")
        }
        _ => format!("the choices are: {list}"),
    }
}
