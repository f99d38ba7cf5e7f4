# shellcheck shell=bash
# For scripts that need more of Rust than the rest of the project does. Source it from the root.

tools=${STANDEE_TOOLS:-$PWD/target/tools}

# For where there is no rustup, or it can't fetch.
use_conda_rust() {
    if [[ ! -x $tools/rust/bin/cargo ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "Neither rustup nor micromamba could install $1." >&2
            exit 1
        fi
        micromamba create --yes --quiet --prefix "$tools/rust" --channel conda-forge \
            rust=1.96 rust-std-wasm32-unknown-unknown=1.96
    fi
    export PATH=$tools/rust/bin:$PATH
}

use_wasm() {
    if [[ ! -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]]; then
        rustup target add wasm32-unknown-unknown 2>/dev/null || use_conda_rust "the wasm32 target"
    fi
    # The program must be of the library's very version.
    local version
    version=$(cargo pkgid wasm-bindgen)
    version=${version##*@}
    export PATH=$tools/bin:$PATH
    if [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $version" ]]; then
        cargo install wasm-bindgen-cli --version "$version" --bin wasm-bindgen --root "$tools" --force
    fi
}

# build_page FOLDER PROFILE WASM CARGO_ARGUMENTS...: leaves a program in a folder, for `web/loading.js`.
build_page() {
    local folder=$1 profile=$2 wasm=$3
    shift 3
    # Stripping more would take the section that tells wasm-bindgen what the program may use.
    cargo rustc --locked --target wasm32-unknown-unknown --profile "$profile" "$@" -- -C strip=debuginfo
    wasm-bindgen --target web --no-typescript --remove-name-section --out-name program --out-dir "$folder" \
        "${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/$profile/$wasm"
    gzip --force --no-name --suffix .gzip "$folder/program_bg.wasm"
}
