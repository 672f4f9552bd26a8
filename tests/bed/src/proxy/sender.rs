//! Whether the client that sent a request is still there.

use std::io::{self, ErrorKind};
use std::net::TcpStream;
use std::os::fd::AsFd;

/// A second handle on a client's socket, which asks the kernel.
///
/// hyper drops the request of a client that has gone, but only once the runtime has told it so. A
/// test that kills the client and then lifts a fault can be quicker than that.
pub(super) struct Sender(TcpStream);

impl Sender {
    pub(super) fn of(stream: &tokio::net::TcpStream) -> io::Result<Self> {
        Ok(Self(stream.as_fd().try_clone_to_owned()?.into()))
    }

    /// Fails if it has closed the connection. Its request must have been read to the end.
    pub(super) fn ensure_waiting(&self) -> io::Result<()> {
        match self.0.peek(&mut [0]) {
            Ok(0) => Err(ErrorKind::ConnectionAborted.into()),
            Err(error) if error.kind() != ErrorKind::WouldBlock => Err(error),
            _ => Ok(()),
        }
    }
}
