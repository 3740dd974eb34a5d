//! `merels-bindgen MODULE OUT` does what `wasm-bindgen --target web` does. It builds far sooner, and
//! the lock file keeps it at the version of the module's own wasm-bindgen.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args_os().skip(1);
    let (module, out) = args.next().zip(args.next()).ok_or("usage: merels-bindgen MODULE OUT")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("merels").web(true)?.typescript(true);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(out)?)
}
