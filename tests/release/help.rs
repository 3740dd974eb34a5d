//! Help, completions and man pages.

use std::process::Command;

fn output(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_merels")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{arguments:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn every_command_has_an_example_a_completion_and_a_man_page() {
    let (help, pages) = (output(&["--help"]), tempfile::tempdir().unwrap());
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<&str> = listed
        .take_while(|line| !line.starts_with("  help"))
        .filter_map(|line| line.split(' ').nth(2).filter(|name| !name.is_empty()))
        .collect();
    assert!(commands.contains(&"solve") && commands.contains(&"man"), "{commands:?}");

    let (script, page) = (output(&["completions", "fish"]), output(&["man"]));
    output(&["man", pages.path().to_str().unwrap()]);
    for command in commands {
        let help = output(&[command, "--help"]);
        let (_, examples) = help.split_once("Example").expect(command);
        assert!(examples.contains(&format!("merels {command}")), "{command}");
        assert!(script.contains(&format!("-a \"{command}\"")), "{command}");
        assert!(page.contains(&format!("merels\\-{command}(1)")), "{command}");
        assert!(pages.path().join(format!("merels-{command}.1")).is_file(), "{command}");
    }
}
