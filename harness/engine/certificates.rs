//! Checks the TLS files for a remote engine before they are used.
//!
//! bollard, the Docker client, skips a file that it cannot use. The handshake then fails with a
//! message that does not name the file.

use std::path::Path;

use rustls_pki_types::pem::PemObject;
use rustls_pki_types::{CertificateDer, PrivateKeyDer};

use crate::error::{Error, Result};

/// The certificate of the authority that signed the engine's own.
pub const AUTHORITY: &str = "ca.pem";
const CLIENT_CERTIFICATE: &str = "cert.pem";
const CLIENT_KEY: &str = "key.pem";

/// The error says which file in the folder is of no use, and why.
pub fn check(folder: &Path) -> Result<()> {
    check_file::<CertificateDer>(&folder.join(AUTHORITY), "certificate")?;
    let certificate = folder.join(CLIENT_CERTIFICATE);
    let key = folder.join(CLIENT_KEY);
    // An engine need not ask who its client is, so these two may both be absent.
    if certificate.exists() || key.exists() {
        check_file::<CertificateDer>(&certificate, "certificate")?;
        check_file::<PrivateKeyDer>(&key, "unencrypted private key")?;
    }
    Ok(())
}

fn check_file<Content: PemObject>(file: &Path, content: &str) -> Result<()> {
    let name = file.display();
    let text = std::fs::read(file)
        .map_err(|cause| Error::machine(format!("cannot read {name}: {cause}")).caused_by(cause))?;
    Content::from_pem_slice(&text).map_err(|cause| {
        Error::machine(format!("{name} holds no {content} in PEM format")).caused_by(cause)
    })?;
    Ok(())
}
