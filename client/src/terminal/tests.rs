use std::io::Read;
use std::thread;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::*;

const IN_A_TERMINAL: &str = "HEXFALL_TEST_IN_A_TERMINAL";

/// The test runs itself again in a pseudo-terminal, and the copy panics.
#[test]
fn a_panic_restores_the_terminal_before_its_message_is_printed() {
    if std::env::var_os(IN_A_TERMINAL).is_some() {
        let terminal = Terminal::open(ColorDepth::True).unwrap();
        // As when a panic aborts: no destructor helps.
        std::mem::forget(terminal);
        panic!("on purpose");
    }
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let settings = pty.master.get_termios();
    let mut copy = CommandBuilder::new(std::env::current_exe().unwrap());
    copy.args([thread::current().name().unwrap(), "--exact", "--nocapture"]);
    copy.env(IN_A_TERMINAL, "1");
    let mut child = pty.slave.spawn_command(copy).unwrap();
    drop(pty.slave);
    let mut output = String::new();
    pty.master
        .try_clone_reader()
        .unwrap()
        .read_to_string(&mut output)
        .unwrap();
    assert!(!child.wait().unwrap().success());

    let place = |text| {
        output
            .find(text)
            .unwrap_or_else(|| panic!("no {text:?} in {output:?}"))
    };
    let order = [
        "\x1b[?1049h",
        "\x1b[>15u",
        "\x1b[<u",
        "\x1b[?1049l",
        "on purpose",
    ]
    .map(place);
    assert!(order.is_sorted(), "{output:?}");
    assert_eq!(pty.master.get_termios(), settings);
}
