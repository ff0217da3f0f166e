//! Which certificates are trusted: the system's, and Mozilla's for a system that has none.
//!
//! As in curl, `SSL_CERT_FILE` and `SSL_CERT_DIR` take the place of the system's.

use std::sync::{Arc, LazyLock};

use rustls_native_certs::{CertificateResult, load_native_certs};
use ureq::tls::{Certificate, TlsConfig};
use webpki_root_certs::TLS_SERVER_ROOT_CERTS;

static SYSTEM: LazyLock<CertificateResult> = LazyLock::new(load_native_certs);

pub fn tls_config() -> TlsConfig {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds quickly")]
    let ring = Arc::new(rustls::crypto::ring::default_provider());
    let roots = SYSTEM.certs.iter().chain(TLS_SERVER_ROOT_CERTS);
    TlsConfig::builder()
        .unversioned_rustls_crypto_provider(ring)
        .root_certs(roots.map(|root| Certificate::from_der(root)).into())
        .build()
}

/// Turns a TLS error into a message, with the remedy if it is about the certificate's signer.
pub fn explain(error: &str) -> String {
    if error.contains("CaUsedAsEndEntity") {
        return "the server's certificate is marked as an authority's (CA:TRUE), which cannot \
                serve a site; make it with basicConstraints=CA:FALSE"
            .to_owned();
    }
    if !error.contains("UnknownIssuer") {
        return error.to_owned();
    }
    let unread = SYSTEM.errors.first().map(|error| format!(" ({error})")).unwrap_or_default();
    format!(
        "the server's certificate is from an unknown authority; to trust that authority, add its \
         certificate to the system's store, or name a PEM file of it in SSL_CERT_FILE{unread}"
    )
}
