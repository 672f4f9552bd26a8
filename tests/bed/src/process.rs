//! Processes and directories that cannot outlive the test process.
//!
//! Destructors do not run on Ctrl-C, on SIGKILL or for statics. So each resource also has a
//! watchdog: a shell that reads a pipe from this process, and cleans up when the kernel closes it.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::net::TcpListener;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};

use parking_lot::Mutex;
use tempfile::TempDir;

use crate::eventually;

struct Watchdog(Child);

impl Watchdog {
    fn arm(script: &str, argument: impl AsRef<OsStr>) -> Self {
        let shell = Command::new("/bin/sh")
            .args(["-c", &format!("read -r _; {script}"), "watchdog"])
            .arg(argument)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Out of the terminal's reach: it has to survive Ctrl-C.
            .process_group(0)
            .spawn();
        Self(shell.expect("/bin/sh starts"))
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A child process that is killed when dropped, and when the test process dies in any way.
pub struct Process {
    child: Child,
    /// Disarmed once the child is reaped, when its id may come to mean another process.
    watchdog: Option<Watchdog>,
}

impl Process {
    /// Starts `command` with the standard streams that it was given.
    pub fn spawn(command: &mut Command) -> Self {
        let child = command
            .process_group(0)
            .spawn()
            .unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        let watchdog = Watchdog::arm(r#"kill -s KILL "$1""#, child.id().to_string());
        Self { child, watchdog: Some(watchdog) }
    }

    /// Starts `command`, appending all that it prints to the file `log`.
    pub fn logging_to(log: &Path, command: &mut Command) -> Self {
        let open = || File::options().create(true).append(true).open(log);
        let open = || open().expect("a log file can be opened");
        Self::spawn(command.stdin(Stdio::null()).stdout(open()).stderr(open()))
    }

    /// The process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Sends a signal by its name: `TERM`, `INT`, `KILL`, `STOP`, `CONT`.
    #[track_caller]
    pub fn signal(&mut self, name: &str) {
        assert_eq!(self.exit_status(), None, "it exited before SIG{name}");
        let sent = Command::new("/bin/sh")
            .args(["-c", r#"kill -s "$0" "$1""#, name, &self.id().to_string()])
            .status();
        assert!(sent.is_ok_and(|status| status.success()), "no SIG{name}");
    }

    /// How it ended; `None` while it runs.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        let status = self.child.try_wait().expect("a child can be waited for")?;
        self.watchdog = None;
        Some(status)
    }

    /// Waits until it ends by itself.
    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        eventually("the process exits", || self.exit_status())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.watchdog = None;
        self.child.wait().ok();
    }
}

/// A temporary directory that is removed when dropped, and when the test process dies in any way.
pub struct ScratchDir {
    dir: TempDir,
    _watchdog: Watchdog,
}

impl ScratchDir {
    /// Makes an empty one.
    pub fn new() -> Self {
        let dir = TempDir::with_prefix("sexton-testbed-").expect("a temporary directory");
        // The pause lets the processes that write there die first.
        let _watchdog = Watchdog::arm(r#"sleep 1; rm -rf "$1""#, dir.path());
        Self { dir, _watchdog }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        self.dir.path()
    }

    /// The path of an entry.
    pub fn join(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    /// Writes a file and returns its path.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.join(name);
        fs::write(&path, contents).expect("the scratch directory is writable");
        path
    }
}

impl Default for ScratchDir {
    fn default() -> Self {
        Self::new()
    }
}

/// A loopback port that nothing listens on and that this process has not handed out before.
///
/// It lies below the ephemeral range, so no outgoing connection takes it while a server restarts.
pub fn free_port() -> u16 {
    static HANDED_OUT: Mutex<BTreeSet<u16>> = Mutex::new(BTreeSet::new());
    loop {
        let port = fastrand::u16(12_000..32_000);
        if HANDED_OUT.lock().insert(port) && TcpListener::bind(("127.0.0.1", port)).is_ok() {
            return port;
        }
    }
}
