/// The start of every HTTP client: the system's certificates, and its proxy settings and variables.
#[expect(deprecated, reason = "ring has no post-quantum key exchange, but is small and needs only a C compiler")]
pub fn http_client() -> reqwest::ClientBuilder {
    // This fails only when a provider is already in place, which is as good.
    rustls::crypto::ring::default_provider().install_default().ok();
    reqwest::Client::builder().user_agent(concat!("listwright/", env!("CARGO_PKG_VERSION")))
}
