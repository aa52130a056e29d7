//! Taking over the terminal, and giving it back however the program ends.

use crossterm::cursor::Show;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::backend::CrosstermBackend;
use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, process};

/// What Rust exits with when the main thread panics.
const PANIC_STATUS: i32 = 101;

/// Leaving the alternate screen twice would move the cursor over what was printed in between.
static IS_OPEN: AtomicBool = AtomicBool::new(false);

/// Ratatui's own clean-up is left out: it panics if the terminal has hung up.
pub struct Terminal(ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>);

impl Terminal {
    /// From here on, a panic in any thread restores the terminal and ends the process.
    pub fn open() -> io::Result<Self> {
        let report_panic = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let _keeps_other_threads_from_drawing = io::stdout().lock();
            restore();
            report_panic(panic);
            process::exit(PANIC_STATUS);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let mut terminal = Self(ManuallyDrop::new(ratatui::Terminal::new(backend)?));
        terminal.enter()?;
        Ok(terminal)
    }

    fn enter(&mut self) -> io::Result<()> {
        crossterm::terminal::enable_raw_mode()?;
        IS_OPEN.store(true, Ordering::SeqCst);
        crossterm::execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // The old Windows console has no such mode, and can do without.
        let _ = crossterm::execute!(io::stdout(), EnableBracketedPaste);
        self.clear()
    }

    /// Columns and rows.
    pub fn size(&self) -> io::Result<(u16, u16)> {
        self.0.size().map(|size| (size.width, size.height))
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut ratatui::Frame)) -> io::Result<()> {
        self.0.draw(draw).map(drop)
    }

    /// Makes the next `draw` start from a blank screen.
    pub fn clear(&mut self) -> io::Result<()> {
        // Ratatui's `clear` would ask where the cursor is, and the keyboard's thread would take the answer.
        let size = self.0.size()?;
        self.0.resize(size.into())
    }

    /// Hands the terminal to the shell, and returns when the shell resumes the program.
    pub fn suspend(&mut self) -> io::Result<()> {
        restore();
        #[cfg(unix)]
        signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        self.enter()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Failures are ignored: they mean that there is no terminal left to restore.
fn restore() {
    if IS_OPEN.swap(false, Ordering::SeqCst) {
        let plain = SetAttribute(Attribute::Reset);
        let _ = crossterm::execute!(
            io::stdout(),
            DisableMouseCapture,
            plain,
            LeaveAlternateScreen,
            Show
        );
        let _ = crossterm::execute!(io::stdout(), DisableBracketedPaste);
        let _ = crossterm::terminal::disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::io::Read;

    const PANICKING_THREAD: &str = "PANICKING_THREAD";

    /// The viewer has no way to panic on request, so this test starts itself in a terminal.
    #[test]
    fn a_panic_in_any_thread_restores_the_terminal() {
        if let Ok(thread) = std::env::var(PANICKING_THREAD) {
            let mut terminal = Terminal::open().unwrap();
            terminal.draw(|frame| frame.render_widget("drawn", frame.area())).unwrap();
            assert!(thread != "this", "on purpose");
            let _ = std::thread::spawn(|| panic!("on purpose")).join();
            return;
        }
        for thread in ["this", "another"] {
            let (mut pty, pts) = pty_process::blocking::open().unwrap();
            pty.resize(pty_process::Size::new(50, 100)).unwrap();
            let script = r#"before=$(stty -g); "$0" a_panic_in_any_thread --nocapture
                echo "status $?"; [ "$(stty -g)" = "$before" ] && echo same modes"#;
            let mut shell = pty_process::blocking::Command::new("sh")
                .args(["-c", script])
                .arg(std::env::current_exe().unwrap())
                .envs([(PANICKING_THREAD, thread), ("RUST_BACKTRACE", "0")])
                .spawn(pts)
                .unwrap();
            let mut output = Vec::new();
            // Linux reports the end of a terminal's output as an error.
            let _ = pty.read_to_end(&mut output);
            shell.wait().unwrap();
            assert!(String::from_utf8_lossy(&output).contains("drawn"));

            let mut parser = vt100::Parser::new(50, 100, 0);
            parser.process(&output);
            let (screen, text) = (parser.screen(), parser.screen().contents());
            assert!(!screen.alternate_screen() && !screen.hide_cursor(), "{text}");
            assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
            assert!(text.contains("\non purpose\n"), "{text}");
            assert!(text.contains("status 101\nsame modes"), "{text}");
        }
    }
}
