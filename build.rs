//! The program embeds the page's folder, and the compiler by itself does not see a file come or go.

fn main() {
    let watched = if cfg!(feature = "web") { "src/web/page" } else { "build.rs" };
    println!("cargo::rerun-if-changed={watched}");
}
