//! Checks the TLS files for a remote engine before they are used.
//!
//! bollard passes over a file that it cannot use, and the handshake then fails without naming it.

use std::fmt::Display;
use std::path::Path;

use rustls_pki_types::pem::PemObject;
use rustls_pki_types::{CertificateDer, PrivateKeyDer};

/// The certificate of the authority that signed the engine's own.
pub const AUTHORITY: &str = "ca.pem";
const CLIENT_CERTIFICATE: &str = "cert.pem";
const CLIENT_KEY: &str = "key.pem";

/// Says which file in the folder is of no use, and why.
pub fn check(folder: &Path) -> Result<(), String> {
    check_file::<CertificateDer>(&folder.join(AUTHORITY), "certificate")?;
    let (certificate, key) = (folder.join(CLIENT_CERTIFICATE), folder.join(CLIENT_KEY));
    // An engine need not ask who its client is, so these two may both be absent.
    if certificate.exists() || key.exists() {
        check_file::<CertificateDer>(&certificate, "certificate")?;
        check_file::<PrivateKeyDer>(&key, "unencrypted private key")?;
    }
    Ok(())
}

fn check_file<Content: PemObject>(file: &Path, content: impl Display) -> Result<(), String> {
    let text =
        std::fs::read(file).map_err(|cause| format!("cannot read {}: {cause}", file.display()))?;
    match Content::from_pem_slice(&text) {
        Ok(_) => Ok(()),
        Err(_) => Err(format!(
            "{} holds no {content} in PEM format",
            file.display()
        )),
    }
}
