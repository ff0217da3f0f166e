//! The settings for downloads, from the environment: the cache, timeouts, proxies and certificates.

use std::env;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::proxy::Proxies;

#[derive(Debug, Clone)]
pub struct Settings {
    pub cache: PathBuf,
    /// How long a connection may take to open, or stay silent.
    pub stall: Duration,
    /// The wait before the first retry. It doubles each time.
    pub back_off: Duration,
    /// How much time one download may lose to stalls and waits.
    pub patience: Duration,
    pub proxies: Proxies,
    /// The value of `SSL_CERT_FILE`, which git does not read itself. It is `None` if git has its
    /// own `GIT_SSL_CAINFO`.
    pub certificates_for_git: Option<String>,
    /// Further environment variables to run git with.
    pub git_variables: Vec<(&'static str, String)>,
}

impl Settings {
    pub fn from_environment() -> Result<Self> {
        let variable = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
        let cache = typomine_check::default_cache_folder().context(
            "this system names no cache folder for downloads; set TYPOMINE_CACHE to a folder",
        )?;
        let stall = match variable("TYPOMINE_TIMEOUT") {
            Some(seconds) => timeout(&seconds)?,
            None => Duration::from_secs(20),
        };
        Ok(Self {
            cache: path::absolute(cache).context("cannot find the cache folder")?,
            stall,
            back_off: Duration::from_secs(1),
            patience: Duration::from_secs(90).max(stall * 2),
            proxies: Proxies::read(variable),
            certificates_for_git: variable("SSL_CERT_FILE")
                .filter(|file| variable("GIT_SSL_CAINFO").is_none() && Path::new(file).is_file()),
            git_variables: Vec::new(),
        })
    }
}

fn timeout(seconds: &str) -> Result<Duration> {
    let parsed = seconds.trim().parse::<f64>().ok();
    parsed.filter(|s| (0.001..=86_400.0).contains(s)).map(Duration::from_secs_f64).with_context(
        || format!("TYPOMINE_TIMEOUT is {seconds:?}: expected seconds, above 0 and up to 86400"),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timeout_is_a_positive_number_of_seconds() {
        assert_eq!(timeout("0.5").unwrap(), Duration::from_millis(500));
        for bad in ["0", "-1", "NaN", "1e99", "soon"] {
            assert!(timeout(bad).is_err(), "{bad}");
        }
    }
}
