//! Reads the proxy variables, much as curl does.
//!
//! ureq parses a proxy's URL and tunnels through it. This module adds what ureq lacks: a variable
//! for each scheme, and subdomains, ports and networks in `no_proxy`.

use std::net::IpAddr;

use anyhow::{Context, Result};
use ureq::{Proxy, ProxyProtocol};
use url::Url;

#[derive(Debug, Clone, Default)]
pub struct Proxies {
    http: Option<String>,
    https: Option<String>,
    exempt: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Route {
    Direct,
    /// The proxy makes the request itself, as it does for plain HTTP.
    Forward(Proxy),
    /// The proxy only passes bytes on after a `CONNECT`, as it does for TLS.
    Tunnel(Proxy),
}

impl Proxies {
    pub fn read(variable: impl Fn(&str) -> Option<String>) -> Self {
        let either = |name: &str| variable(name).or_else(|| variable(&name.to_uppercase()));
        Self {
            http: either("http_proxy").or_else(|| either("all_proxy")),
            https: either("https_proxy").or_else(|| either("all_proxy")),
            exempt: either("no_proxy").unwrap_or_default().to_lowercase(),
        }
    }

    pub fn choose(&self, url: &Url) -> Result<Route> {
        let (proxy, route): (_, fn(Proxy) -> Route) = match url.scheme() {
            "https" => (&self.https, Route::Tunnel),
            _ => (&self.http, Route::Forward),
        };
        let Some(proxy) = proxy.as_ref().filter(|_| !self.exempts(url)) else {
            return Ok(Route::Direct);
        };
        let usable =
            |proxy: &Proxy| matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https);
        // The value stays out of the message, since it may hold a password.
        Proxy::new(proxy).ok().filter(usable).map(route).with_context(|| {
            format!("{}_proxy or all_proxy is not an http:// or https:// URL", url.scheme())
        })
    }

    /// The variables that make git reach `url` the way we do. By itself, git ignores `HTTP_PROXY`
    /// and some forms of `no_proxy`.
    pub fn git_variables(&self, url: &Url) -> Vec<(&'static str, String)> {
        let host = url.host_str().filter(|_| self.exempts(url) && self.exempt != "*");
        let exempt = host.map(|host| format!("{},{}", self.exempt, host.trim_matches(['[', ']'])));
        [
            ("http_proxy", self.http.clone()),
            ("https_proxy", self.https.clone()),
            ("no_proxy", exempt),
        ]
        .into_iter()
        .filter_map(|(name, value)| Some((name, value?)))
        .collect()
    }

    fn exempts(&self, url: &Url) -> bool {
        let host = url.host_str().unwrap_or_default();
        let port = format!(":{}", url.port_or_known_default().unwrap_or_default());
        let address = host.trim_matches(['[', ']']);
        self.exempt.split([',', ' ']).filter(|entry| !entry.is_empty()).any(|entry| {
            let name = entry.strip_suffix(&port).unwrap_or(entry).trim_start_matches(['*', '.']);
            entry == "*"
                || name == host
                || name == address
                || host.strip_suffix(name).is_some_and(|rest| rest.ends_with('.'))
                || is_in_network(address, entry) == Some(true)
        })
    }
}

fn is_in_network(address: &str, network: &str) -> Option<bool> {
    let (first, length) = network.split_once('/')?;
    let (differing, bits): (u128, u32) = match (address.parse().ok()?, first.parse().ok()?) {
        (IpAddr::V4(a), IpAddr::V4(b)) => ((a.to_bits() ^ b.to_bits()).into(), 32),
        (IpAddr::V6(a), IpAddr::V6(b)) => (a.to_bits() ^ b.to_bits(), 128),
        _ => return None,
    };
    Some(differing.checked_shr(bits.checked_sub(length.parse().ok()?)?).unwrap_or(0) == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(variables: &[(&str, &str)], url: &str) -> Result<Option<u16>> {
        let proxies = Proxies::read(|name| {
            variables.iter().find(|(key, _)| *key == name).map(|(_, value)| value.to_string())
        });
        Ok(match proxies.choose(&url.parse()?)? {
            Route::Direct => None,
            Route::Forward(proxy) | Route::Tunnel(proxy) => Some(proxy.port()),
        })
    }

    #[test]
    fn each_scheme_has_its_variable() {
        let variables = [("HTTPS_PROXY", "http://localhost:1"), ("all_proxy", "localhost:2")];
        assert_eq!(chosen(&variables, "https://example.org/").unwrap(), Some(1));
        assert_eq!(chosen(&variables, "http://example.org/").unwrap(), Some(2));
        assert_eq!(chosen(&variables[..1], "http://example.org/").unwrap(), None);
    }

    #[test]
    fn no_proxy_exempts_domains_ports_and_networks() {
        let exempt = "Example.org, localhost:81,127.0.0.0/8,::1";
        let variables = [("http_proxy", "localhost:1"), ("NO_PROXY", exempt)];
        for host in ["example.org", "lists.example.org", "localhost:81", "127.0.0.9", "[::1]"] {
            assert_eq!(chosen(&variables, &format!("http://{host}/")).unwrap(), None, "{host}");
        }
        for host in ["notexample.org", "localhost:82", "192.0.2.1"] {
            assert_eq!(chosen(&variables, &format!("http://{host}/")).unwrap(), Some(1), "{host}");
        }
    }

    #[test]
    fn a_socks_proxy_is_refused_rather_than_bypassed() {
        let error = chosen(&[("all_proxy", "socks5://u:s3cret@localhost")], "http://example.org/");
        assert!(!error.unwrap_err().to_string().contains("s3cret"));
    }
}
