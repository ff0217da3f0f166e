//! One HTTP request: timeouts, proxies, credentials, and redirects that stay in bounds.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

use data_encoding::BASE64;
use ureq::tls::TlsConfig;
use ureq::{Agent, Body, Error, Proxy};
use url::Url;

use super::address::{Login, location, without_login};
use super::cache::Version;
use super::links::Folder;
use super::retry::{Failure, retry_after};
use super::settings::Settings;

pub const CONNECTIONS: usize = 2;
pub const CUT_SHORT: &str = "the answer was cut short";
const REDIRECTS: usize = 10;

pub type Response = ureq::http::Response<Body>;

pub struct Client {
    pub settings: Settings,
    login: Option<Login>,
    /// One for each proxy in use.
    agents: Mutex<Vec<Agent>>,
    /// `Retry-After` holds back both connections.
    quiet_until: Mutex<Instant>,
    closed: AtomicBool,
}

impl Client {
    pub fn new(settings: &Settings, login: Option<Login>) -> Self {
        Self {
            settings: settings.clone(),
            login,
            agents: Mutex::default(),
            quiet_until: Mutex::new(Instant::now()),
            closed: AtomicBool::new(false),
        }
    }

    /// Returns a 200 or, if `known` is still current, a 304, with the URL that gave it.
    ///
    /// Redirects must stay `within` the folder, if there is one.
    pub fn get(
        &self,
        url: &Url,
        within: Option<&Folder>,
        known: Option<&Version>,
    ) -> Result<(Url, Response), Failure> {
        let mut url = without_login(url);
        for _ in 0..=REDIRECTS {
            let known = known.filter(|known| known.location == location(url.as_str()));
            let response = self.send(&url, known)?;
            match response.status().as_u16() {
                200 | 203 => return Ok((url, response)),
                304 if known.is_some() => return Ok((url, response)),
                301..=303 | 307 | 308 => url = redirect(&url, &response, within)?,
                _ => return Err(self.refusal(&response)),
            }
        }
        Err(Failure::lasting("too many redirects"))
    }

    /// Drops every connection, and fails all requests from now on.
    pub fn close(&self) {
        self.closed.store(true, Ordering::Relaxed);
        locked(&self.agents).drain(..).for_each(Agent::shutdown);
    }

    pub fn is_closed(&self) -> bool {
        self.closed.load(Ordering::Relaxed)
    }

    /// Words a transport error for the user.
    pub fn explain(&self, error: Error) -> Failure {
        match error {
            Error::Timeout(_) => Failure::passing(format_args!(
                "timed out: no answer for {} s",
                self.settings.stall.as_secs_f64()
            )),
            Error::Io(error) => match error.kind() {
                io::ErrorKind::UnexpectedEof => Failure::passing(CUT_SHORT),
                // A bad certificate arrives as invalid data.
                io::ErrorKind::InvalidData => Failure::lasting(error),
                _ => Failure::passing(error),
            },
            Error::BadUri(_) | Error::Http(_) => Failure::lasting("not a valid URL"),
            Error::Tls(_) | Error::Rustls(_) => Failure::lasting(error),
            _ => Failure::passing(error),
        }
    }

    fn send(&self, url: &Url, known: Option<&Version>) -> Result<Response, Failure> {
        let quiet = locked(&self.quiet_until).saturating_duration_since(Instant::now());
        thread::sleep(quiet);
        if self.is_closed() {
            return Err(Failure::lasting("stopped"));
        }
        let mut request = self.agent(self.settings.proxies.choose(url)?).get(url.as_str());
        let origin = url.origin().ascii_serialization();
        if let Some(login) = self.login.as_ref().filter(|login| login.origin == origin) {
            let pair = BASE64.encode(format!("{}:{}", login.user, login.password).as_bytes());
            request = request.header("Authorization", format!("Basic {pair}"));
        }
        if let Some(tag) = known.and_then(|known| known.etag.as_ref()) {
            request = request.header("If-None-Match", tag);
        }
        if let Some(date) = known.and_then(|known| known.modified.as_ref()) {
            request = request.header("If-Modified-Since", date);
        }
        request.call().map_err(|error| self.explain(error))
    }

    fn refusal(&self, response: &Response) -> Failure {
        let status = response.status();
        let passing = matches!(status.as_u16(), 408 | 425 | 429 | 500 | 502..=504 | 520..=524);
        let retry_after = header(response, "retry-after")
            .and_then(|value| retry_after(value, header(response, "date")));
        if let Some(wait) = retry_after.filter(|&wait| passing && wait <= self.settings.patience) {
            let mut until = locked(&self.quiet_until);
            *until = (*until).max(Instant::now() + wait);
        }
        Failure {
            cause: format!("HTTP {status}"),
            status: Some(status.as_u16()),
            passing,
            retry_after,
        }
    }

    fn agent(&self, proxy: Option<Proxy>) -> Agent {
        let mut agents = locked(&self.agents);
        if let Some(agent) = agents.iter().find(|agent| agent.config().proxy() == proxy.as_ref()) {
            return agent.clone();
        }
        let stall = Some(self.settings.stall);
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds quickly")]
        let ring = Arc::new(rustls::crypto::ring::default_provider());
        let agent = Agent::config_builder()
            .user_agent(concat!("typomine/", env!("CARGO_PKG_VERSION")))
            .accept_encoding("identity")
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ring).build())
            .proxy(proxy)
            .http_status_as_error(false)
            .max_redirects(0)
            .max_idle_connections_per_host(CONNECTIONS)
            .timeout_resolve(stall)
            .timeout_connect(stall)
            .timeout_recv_response(stall)
            .timeout_per_read(stall)
            .timeout_per_write(stall)
            .build()
            .new_agent();
        agents.push(agent.clone());
        agent
    }
}

pub fn header<'a>(response: &'a Response, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

fn redirect(from: &Url, response: &Response, within: Option<&Folder>) -> Result<Url, Failure> {
    let to = header(response, "location")
        .and_then(|target| from.join(target).ok())
        .filter(|to| matches!(to.scheme(), "http" | "https"))
        .ok_or_else(|| Failure::lasting("redirected to something that is not a web address"))?;
    if within.is_some_and(|folder| folder.name_of(&to).is_none()) {
        let to = location(to.as_str());
        return Err(Failure::lasting(format_args!("redirected outside the archive, to {to}")));
    }
    Ok(without_login(&to))
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
