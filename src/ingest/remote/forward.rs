//! Plain HTTP through a proxy: `GET http://host/path`, since proxies keep `CONNECT` for TLS.
//!
//! ureq writes only targets that start with a slash. So it is told to ask the proxy for
//! `/http://host/path`, and that slash is dropped on the way out.

use ureq::config::Config;
use ureq::typestate::WithoutBody;
use ureq::unversioned::resolver::DefaultResolver;
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, DefaultConnector, NextTimeout, Transport,
};
use ureq::{Agent, Error, Proxy, RequestBuilder};
use url::Url;

use super::address::basic_authorization;

const START: &[u8] = b"GET /";

pub fn agent(config: Config) -> Agent {
    Agent::with_parts(config, DefaultConnector::new().chain(Forwarding), DefaultResolver::default())
}

/// Starts a request through a forwarding proxy. `agent` must come from [`agent`], and `url` must
/// have no login.
pub fn get(agent: &Agent, proxy: &Proxy, url: &Url) -> RequestBuilder<WithoutBody> {
    let scheme = proxy.uri().scheme_str().unwrap_or("http");
    let target = format!("{scheme}://{}:{}/{url}", proxy.host(), proxy.port());
    let request = agent.get(target).header("Host", url.authority());
    let Some(user) = proxy.username() else { return request };
    let login = basic_authorization(user, proxy.password().unwrap_or_default());
    request.header("Proxy-Authorization", login)
}

#[derive(Debug)]
struct Forwarding;

impl<T: Transport> Connector<T> for Forwarding {
    type Out = WithoutSlash<T>;

    fn connect(&self, _: &ConnectionDetails, to: Option<T>) -> Result<Option<Self::Out>, Error> {
        Ok(to.map(WithoutSlash))
    }
}

#[derive(Debug)]
struct WithoutSlash<T>(T);

impl<T: Transport> Transport for WithoutSlash<T> {
    fn transmit_output(&mut self, mut amount: usize, timeout: NextTimeout) -> Result<(), Error> {
        let output = &mut self.0.buffers().output()[..amount];
        if output.starts_with(START) {
            output.copy_within(START.len().., START.len() - 1);
            amount -= 1;
        }
        self.0.transmit_output(amount, timeout)
    }

    fn buffers(&mut self) -> &mut dyn Buffers {
        self.0.buffers()
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, Error> {
        self.0.await_input(timeout)
    }

    fn is_open(&mut self) -> bool {
        self.0.is_open()
    }

    fn is_tls(&self) -> bool {
        self.0.is_tls()
    }
}
