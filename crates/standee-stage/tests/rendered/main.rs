//! Tests that render. With no adapter they fail.

mod host;

standee_cases::all_cases!(host::StageHost::new(host::gpu()));
