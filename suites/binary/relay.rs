//! Other ways to the real engine: a TCP address on loopback that can fall silent, one with TLS, and
//! a socket file.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, RwLock, RwLockWriteGuard};
use std::thread;

use rustls_pki_types::pem::PemObject;
use rustls_pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::server::WebPkiClientVerifier;
use tokio_rustls::rustls::{RootCertStore, ServerConfig};

fn engine_socket() -> String {
    let host =
        std::env::var("DOCKER_HOST").unwrap_or_else(|_| "unix:///var/run/docker.sock".to_owned());
    host.strip_prefix("unix://")
        .expect("this test needs an engine at a unix socket")
        .to_owned()
}

/// What a relay needs of a connection, whether that is over TCP or a socket file.
trait Stream: Read + Write + Send + Sized + 'static {
    fn duplicate(&self) -> io::Result<Self>;
    fn end_writing(&self) -> io::Result<()>;
}

impl Stream for TcpStream {
    fn duplicate(&self) -> io::Result<Self> {
        self.try_clone()
    }

    fn end_writing(&self) -> io::Result<()> {
        self.shutdown(Shutdown::Write)
    }
}

impl Stream for UnixStream {
    fn duplicate(&self) -> io::Result<Self> {
        self.try_clone()
    }

    fn end_writing(&self) -> io::Result<()> {
        self.shutdown(Shutdown::Write)
    }
}

#[derive(Clone, Default)]
pub struct Relay {
    pub address: String,
    connections: Arc<AtomicUsize>,
    gate: Arc<RwLock<()>>,
}

impl Relay {
    pub fn to_engine() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("tcp://{}", listener.local_addr().unwrap());
        Self::serve(address, move || listener.accept().map(|(client, _)| client))
    }

    pub fn at_socket(path: &Path) -> Self {
        let listener = UnixListener::bind(path).unwrap();
        let address = format!("unix://{}", path.display());
        Self::serve(address, move || listener.accept().map(|(client, _)| client))
    }

    /// Starts a thread that connects each client from `accept` to the engine.
    fn serve<Client: Stream>(
        address: String,
        accept: impl FnMut() -> io::Result<Client> + Send + 'static,
    ) -> Self {
        let socket = engine_socket();
        let relay = Self {
            address,
            ..Self::default()
        };
        let this = relay.clone();
        thread::spawn(move || {
            for client in std::iter::repeat_with(accept).flatten() {
                this.connections.fetch_add(1, Ordering::Relaxed);
                let Ok(engine) = UnixStream::connect(&socket) else {
                    continue;
                };
                this.pump(client.duplicate().unwrap(), engine.duplicate().unwrap());
                this.pump(engine, client);
            }
        });
        relay
    }

    /// Shows the folder's `cert.pem`, and admits only clients whose certificate its `ca.pem` has
    /// signed.
    pub fn with_tls(folder: &Path) -> Self {
        let mut authorities = RootCertStore::empty();
        authorities
            .add(CertificateDer::from_pem_file(folder.join("ca.pem")).unwrap())
            .unwrap();
        let certificate = CertificateDer::from_pem_file(folder.join("cert.pem")).unwrap();
        #[allow(deprecated, reason = "ring is the provider that bollard is built with")]
        let provider = Arc::new(ring::default_provider());
        let clients =
            WebPkiClientVerifier::builder_with_provider(authorities.into(), provider.clone());
        let config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_client_cert_verifier(clients.build().unwrap())
            .with_single_cert(
                vec![certificate],
                PrivateKeyDer::from_pem_file(folder.join("key.pem")).unwrap(),
            );
        let acceptor = TlsAcceptor::from(Arc::new(config.unwrap()));

        let socket = engine_socket();
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let listener = runtime
            .block_on(tokio::net::TcpListener::bind("127.0.0.1:0"))
            .unwrap();
        let relay = Self {
            address: format!("tcp://{}", listener.local_addr().unwrap()),
            ..Self::default()
        };
        let connections = relay.connections.clone();
        thread::spawn(move || {
            while let Ok((client, _)) = runtime.block_on(listener.accept()) {
                connections.fetch_add(1, Ordering::Relaxed);
                let (handshake, socket) = (acceptor.accept(client), socket.clone());
                runtime.spawn(async move {
                    let mut client = handshake.await?;
                    let mut engine = tokio::net::UnixStream::connect(socket).await?;
                    tokio::io::copy_bidirectional(&mut client, &mut engine).await
                });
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

    /// Starts a thread that copies one direction of a connection, unless the relay is silenced.
    fn pump(&self, mut from: impl Stream, mut to: impl Stream) {
        let gate = self.gate.clone();
        thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(count @ 1..) = from.read(&mut buffer) {
                drop(gate.read());
                if to.write_all(&buffer[..count]).is_err() {
                    break;
                }
            }
            let _ = to.end_writing();
        });
    }
}
