/// The start of every HTTP client: the system's certificates, and its proxy settings and variables.
pub fn http_client() -> reqwest::ClientBuilder {
    // reqwest needs a provider of cryptography in place. This installs the one that rustls was built with, ring.
    drop(rustls::ClientConfig::builder());
    reqwest::Client::builder().user_agent(concat!("listwright/", env!("CARGO_PKG_VERSION")))
}
