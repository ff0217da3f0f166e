//! One HTTP request: timeouts, proxies, credentials, and limits on where redirects may lead.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Instant;

use ureq::{Agent, Body, Error};
use url::Url;

use super::address::{Login, basic_authorization, location, without_login};
use super::busy::{self, locked};
use super::cache::Version;
use super::links::Folder;
use super::proxy::Route;
use super::retry::{Failure, retry_after};
use super::settings::Settings;
use super::{forward, trust};

pub const CONNECTIONS: usize = 2;
pub const CUT_SHORT: &str = "the answer was cut short";
const REDIRECTS: usize = 10;

pub type Response = ureq::http::Response<Body>;

pub struct Client {
    pub settings: Settings,
    login: Option<Login>,
    agents: Mutex<Vec<(Route, Agent)>>,
    /// The time before which no request is sent. A `Retry-After` on either connection holds back
    /// both.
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
                _ => return Err(self.refusal(&url, &response)),
            }
        }
        Err(Failure::lasting("too many redirects"))
    }

    /// Drops every connection, and fails all requests from now on.
    pub fn close(&self) {
        self.closed.store(true, Ordering::Relaxed);
        locked(&self.agents).drain(..).for_each(|(_, agent)| agent.shutdown());
    }

    pub fn is_closed(&self) -> bool {
        self.closed.load(Ordering::Relaxed)
    }

    /// Turns a transport error into a message for the user.
    pub fn explain(&self, error: Error) -> Failure {
        match error {
            Error::Timeout(_) => Failure::passing(format_args!(
                "timed out: no answer for {} s",
                self.settings.stall.as_secs_f64()
            )),
            Error::Io(error) => match error.kind() {
                io::ErrorKind::UnexpectedEof => Failure::passing(CUT_SHORT),
                // A bad certificate arrives as invalid data.
                io::ErrorKind::InvalidData => Failure::lasting(trust::explain(&error.to_string())),
                _ => Failure::passing(error),
            },
            Error::BadUri(_) | Error::Http(_) => Failure::lasting("not a valid URL"),
            Error::Tls(_) | Error::Rustls(_) => {
                Failure::lasting(trust::explain(&error.to_string()))
            }
            _ => Failure::passing(error),
        }
    }

    fn send(&self, url: &Url, known: Option<&Version>) -> Result<Response, Failure> {
        let quiet = locked(&self.quiet_until).saturating_duration_since(Instant::now());
        thread::sleep(quiet);
        if self.is_closed() {
            return Err(Failure::lasting("stopped"));
        }
        busy::check(url)?;
        let route = self.settings.proxies.choose(url)?;
        let agent = self.agent(&route);
        let mut request = match &route {
            Route::Forward(proxy) => forward::get(&agent, proxy, url),
            Route::Direct | Route::Tunnel(_) => agent.get(url.as_str()),
        };
        let origin = url.origin().ascii_serialization();
        if let Some(login) = self.login.as_ref().filter(|login| login.origin == origin) {
            request =
                request.header("Authorization", basic_authorization(&login.user, &login.password));
        }
        if let Some(tag) = known.and_then(|known| known.etag.as_ref()) {
            request = request.header("If-None-Match", tag);
        }
        if let Some(date) = known.and_then(|known| known.modified.as_ref()) {
            request = request.header("If-Modified-Since", date);
        }
        request.call().map_err(|error| {
            let mut failure = self.explain(error);
            if let Route::Forward(proxy) | Route::Tunnel(proxy) = route {
                failure.cause += &format!(" (through the proxy {}:{})", proxy.host(), proxy.port());
            }
            failure
        })
    }

    fn refusal(&self, url: &Url, response: &Response) -> Failure {
        let status = response.status();
        let passing = matches!(status.as_u16(), 408 | 425 | 429 | 500 | 502..=504 | 520..=524);
        let retry_after = header(response, "retry-after")
            .and_then(|value| retry_after(value, header(response, "date")));
        match retry_after.filter(|_| passing) {
            Some(wait) if wait > self.settings.patience => busy::leave_alone(url, wait),
            Some(wait) => {
                let mut until = locked(&self.quiet_until);
                *until = (*until).max(Instant::now() + wait);
            }
            None => {}
        }
        Failure {
            cause: format!("HTTP {status}"),
            status: Some(status.as_u16()),
            passing,
            retry_after,
        }
    }

    fn agent(&self, route: &Route) -> Agent {
        let mut agents = locked(&self.agents);
        if let Some((_, agent)) = agents.iter().find(|(known, _)| known == route) {
            return agent.clone();
        }
        let stall = Some(self.settings.stall);
        let config = Agent::config_builder()
            .user_agent(concat!("typomine/", env!("CARGO_PKG_VERSION")))
            .accept_encoding("identity")
            .tls_config(trust::tls_config())
            .proxy(if let Route::Tunnel(proxy) = route { Some(proxy.clone()) } else { None })
            .http_status_as_error(false)
            .max_redirects(0)
            .max_idle_connections_per_host(CONNECTIONS)
            .timeout_resolve(stall)
            .timeout_connect(stall)
            .timeout_recv_response(stall)
            .timeout_per_read(stall)
            .timeout_per_write(stall)
            .build();
        let agent = match route {
            Route::Forward(_) => forward::agent(config),
            Route::Direct | Route::Tunnel(_) => config.new_agent(),
        };
        agents.push((route.clone(), agent.clone()));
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
