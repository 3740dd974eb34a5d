//! The frame of every page: one file that needs no script, font or picture from outside.

use maud::{Markup, PreEscaped, html};

/// A whole document. `style` follows the rules that all pages share.
pub(crate) fn page(language: &str, title: &str, style: &'static str, main: Markup) -> String {
    let policy = "default-src 'none'; style-src 'unsafe-inline'";
    let document = html! {
        (PreEscaped("<!doctype html>"))
        html lang=(language) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(policy);
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(style)) }
            }
            body { main { (main) } }
        }
        "\n"
    };
    document.into_string()
}
