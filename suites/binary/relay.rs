//! A TCP address on loopback that leads to the real engine, and that can fall silent.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, RwLock, RwLockWriteGuard};
use std::thread;

#[derive(Clone, Default)]
pub struct Relay {
    pub address: String,
    connections: Arc<AtomicUsize>,
    gate: Arc<RwLock<()>>,
}

impl Relay {
    pub fn to_engine() -> Self {
        let host = std::env::var("DOCKER_HOST").unwrap_or_else(|_| "unix:///var/run/docker.sock".to_owned());
        let socket = host.strip_prefix("unix://").expect("this test needs an engine at a unix socket").to_owned();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Self { address: format!("tcp://{}", listener.local_addr().unwrap()), ..Self::default() };
        let this = relay.clone();
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                this.connections.fetch_add(1, Ordering::Relaxed);
                let Ok(engine) = UnixStream::connect(&socket) else { continue };
                let (from_client, to_engine) = (client.try_clone().unwrap(), engine.try_clone().unwrap());
                this.pump(from_client, to_engine, |to| drop(to.shutdown(Shutdown::Write)));
                this.pump(engine, client, |to| drop(to.shutdown(Shutdown::Write)));
            }
        });
        relay
    }

    pub fn connections(&self) -> usize {
        self.connections.load(Ordering::Relaxed)
    }

    /// No byte passes until the result is dropped.
    pub fn silence(&self) -> RwLockWriteGuard<'_, ()> {
        self.gate.write().unwrap()
    }

    fn pump<To: Write + Send + 'static>(&self, mut from: impl Read + Send + 'static, mut to: To, close: fn(&To)) {
        let gate = self.gate.clone();
        thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(count @ 1..) = from.read(&mut buffer) {
                drop(gate.read());
                if to.write_all(&buffer[..count]).is_err() {
                    break;
                }
            }
            close(&to);
        });
    }
}
