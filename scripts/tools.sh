# shellcheck shell=bash
# Finds or installs what the scripts need beyond Debian's packages. Source it from the root.

tools=${STANDEE_TOOLS:-$PWD/target/tools}
export PATH=$PATH:$tools/bin

has_gpu() {
    [[ $(uname) != Linux || -e /dev/nvidia0 || -e /dev/dxg ]] || compgen -G '/dev/dri/renderD*' >/dev/null
}

# With no GPU, Vulkan runs on Mesa's software driver. conda-forge's is several times as fast as
# Debian 12's, so it is used where micromamba can install it. VK_DRIVER_FILES overrides both.
use_best_driver() {
    # Mesa complains on every start without this.
    export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-/tmp}
    if [[ -n ${VK_DRIVER_FILES:-} ]] || has_gpu || ! command -v micromamba >/dev/null; then
        return
    fi
    local driver
    driver=$tools/mesa/share/vulkan/icd.d/lvp_icd.$(uname -m).json
    if [[ -f $driver ]] || micromamba create --yes --quiet --prefix "$tools/mesa" --channel conda-forge mesa-lavapipe; then
        export VK_DRIVER_FILES=$driver
    else
        echo "conda-forge's Mesa could not be installed, so the system's driver is used." >&2
    fi
}

# The tests draw small pictures with many shaders, two tests at a time. So the software driver does
# best with no optimiser and no threads of its own. Mesa 22's threads can also corrupt its heap.
use_test_driver() {
    use_best_driver
    export GALLIVM_PERF=${GALLIVM_PERF:-nopt} LP_NUM_THREADS=${LP_NUM_THREADS:-0}
}

use_nextest() {
    command -v cargo-nextest >/dev/null || cargo install cargo-nextest --version 0.9.143 --locked --debug --root "$tools"
}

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
