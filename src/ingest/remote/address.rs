//! What kind of remote a source names, and how to write it without its secrets.

use super::garbled;
use super::secret::is_secret;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use percent_encoding::percent_decode_str;
use regex::Regex;
use ring::pbkdf2::{self, PBKDF2_HMAC_SHA256};
use typomine_text::pattern;
use url::Url;

static SCHEME: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[A-Za-z][A-Za-z0-9+._-]*(://|::)"));
/// Matches the form `user@host:path`. That form takes no password, but if one is given it must not
/// be mistaken for the host.
static SCP: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)^([^/]+)@([^/@:]+:.*)$"));

const MISTYPED: &str = "not a valid URL as it was given (what may be a secret is not shown); \
    write the URL alone, with %20 for a space";

const SEPARATORS: [char; 2] = ['&', ';'];

/// The rounds of hashing in a fingerprint, which take some milliseconds. Databases store
/// fingerprints, so this never changes.
const ROUNDS: NonZeroU32 = NonZeroU32::new(50_000).unwrap();

pub enum Address {
    /// An http or https URL. Only its server can tell whether it is an archive or a git remote.
    Web(Url),
    Git(Remote),
    File(PathBuf),
}

/// A git remote.
pub struct Remote {
    pub location: String,
    /// The URL that git is given. It has no password, and a user name only for ssh.
    pub argument: String,
    pub login: Option<Login>,
}

/// The credentials in a URL.
#[derive(Clone)]
pub struct Login {
    /// The scheme, host and port to which alone the credentials may be sent.
    pub origin: String,
    pub user: String,
    pub password: String,
}

/// Whether `source` is written like a remote, even a mistyped one or one of a kind that `fetch`
/// refuses.
pub fn is_remote(source: &str) -> bool {
    SCHEME.is_match(source) || SCP.is_match(source) || garbled::resembles_url(source)
}

fn is_garbled(source: &str) -> bool {
    match (SCHEME.is_match(source), SCP.captures(source)) {
        (true, _) => garbled::is_misread(source),
        (false, Some(parts)) => {
            parts[2].contains(char::is_whitespace) || garbled::resembles_url(&parts[2])
        }
        (false, None) => garbled::resembles_url(source),
    }
}

/// The URL as it may be stored and printed: no credentials and no fragment.
///
/// `index.html` is dropped too, so that an index has the location of its folder.
pub fn location(source: &str) -> String {
    // Git's `helper::address` has an address of any kind after the helper's name.
    if let Some(helper) = SCHEME.find(source).filter(|scheme| scheme.as_str().ends_with("::")) {
        let address = source[helper.end()..].rsplit("::").next().unwrap_or_default();
        return format!("{}{}", helper.as_str(), location(address));
    }
    if is_garbled(source) {
        return garbled::location(source);
    }
    let anonymous = match (Url::parse(source), SCP.captures(source)) {
        (Ok(url), _) if url.has_authority() => without_login(&url).into(),
        (_, Some(parts)) if !SCHEME.is_match(source) => parts[2].to_owned(),
        // This is a path, or git's `host:path` with no user name.
        _ => source.to_owned(),
    };
    let whole = anonymous.split('#').next().unwrap_or_default();
    let (path, query) = whole.split_once('?').unwrap_or((whole, ""));
    let path = path.strip_suffix("index.html").filter(|rest| rest.ends_with('/')).unwrap_or(path);
    let public: String =
        query.split_inclusive(SEPARATORS).filter(|field| !is_secret(field)).collect();
    match public.trim_end_matches(SEPARATORS) {
        "" => path.to_owned(),
        query => format!("{path}?{query}"),
    }
}

/// A hash of the secret query fields that [`location`] leaves out, or an empty text if there are
/// none. It tells sources apart where such a field also selects the content, as in
/// `?key=first-list`. The hash is salted and slow, so that it gives no secret away.
pub fn fingerprint(source: &str) -> String {
    let Some(url) = Url::parse(source).ok().filter(|_| !is_garbled(source)) else {
        return String::new();
    };
    let fields = url.query().unwrap_or_default().split(SEPARATORS);
    let mut secrets: Vec<&str> = fields.filter(|field| is_secret(field)).collect();
    if secrets.is_empty() {
        return String::new();
    }
    secrets.sort_unstable();
    let salt = location(source);
    let secrets = secrets.join("&");
    let mut hash = [0; 8];
    pbkdf2::derive(PBKDF2_HMAC_SHA256, ROUNDS, salt.as_bytes(), secrets.as_bytes(), &mut hash);
    data_encoding::HEXLOWER.encode(&hash)
}

/// Removes the user name, password and fragment from a URL.
pub fn without_login(url: &Url) -> Url {
    let mut url = url.clone();
    // These fail only for a URL that cannot hold a login.
    let _ = url.set_password(None);
    let _ = url.set_username("");
    url.set_fragment(None);
    url
}

pub fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

pub fn basic_authorization(user: &str, password: &str) -> String {
    format!("Basic {}", data_encoding::BASE64.encode(format!("{user}:{password}").as_bytes()))
}

impl Address {
    pub fn parse(source: &str) -> Result<Self> {
        ensure!(!source.contains(char::is_control), "a URL cannot hold control characters");
        refuse_option(source)?;
        let Some(scheme) = SCHEME.find(source) else {
            ensure!(!is_garbled(source), "it is no path that exists, and {MISTYPED}");
            return Remote::of_scp(source).map(Self::Git);
        };
        let url = || Url::parse(source).ok().filter(|_| !is_garbled(source)).context(MISTYPED);
        match scheme.as_str().to_ascii_lowercase().as_str() {
            "http://" | "https://" => Ok(Self::Web(url()?)),
            "git://" | "ssh://" => Remote::of_url(&url()?).map(Self::Git),
            "file://" => match url()?.to_file_path() {
                Ok(path) if path.is_file() => Ok(Self::File(path)),
                Ok(_) => Remote::of_url(&url()?).map(Self::Git),
                Err(()) => bail!("a file:// URL must name a path on this machine"),
            },
            other => bail!(
                "{other} is not supported: use http://, https://, git://, ssh://, file:// or \
                 user@host:path"
            ),
        }
    }
}

impl Remote {
    pub fn of_url(url: &Url) -> Result<Self> {
        refuse_option(&decoded(url.username()))?;
        refuse_option(&decoded(url.host_str().unwrap_or_default()))?;
        let mut given = without_login(url);
        given.set_query(None);
        if url.scheme() == "ssh" {
            let _ = given.set_username(url.username());
        }
        Ok(Self {
            location: location(url.as_str()).trim_end_matches('/').to_owned(),
            argument: given.into(),
            login: Login::of(url)?,
        })
    }

    fn of_scp(source: &str) -> Result<Self> {
        let parts = SCP.captures(source).context("not a URL")?;
        let (user, password) = parts[1].split_once(':').unwrap_or((&parts[1], ""));
        parts[2].splitn(2, ':').try_for_each(refuse_option)?;
        Ok(Self {
            location: location(source),
            argument: format!("{user}@{}", &parts[2]),
            login: Some(Login {
                origin: String::new(),
                user: user.into(),
                password: password.into(),
            }),
        })
    }
}

impl Login {
    pub fn of(url: &Url) -> Result<Option<Self>> {
        let user = decoded(url.username());
        let password = decoded(url.password().unwrap_or(""));
        ensure!(
            !user.contains(char::is_control) && !password.contains(char::is_control),
            "a user name or password cannot hold control characters"
        );
        let given = !user.is_empty() || !password.is_empty();
        Ok(given.then(|| Self { origin: url.origin().ascii_serialization(), user, password }))
    }

    /// Takes these credentials out of another program's message.
    pub fn hide(&self, message: &str) -> String {
        // A user name with no password may be a token, so hide it too. A short one such as `git` is
        // not hidden, since it may be an ordinary word of the message.
        let alone = self.password.is_empty() && self.user.len() >= 8;
        let secret = if alone { &self.user } else { &self.password };
        let message = message.replace(&format!("{}@", self.user), "");
        if secret.is_empty() { message } else { message.replace(secret, "***") }
    }
}

fn refuse_option(part: &str) -> Result<()> {
    ensure!(
        !part.starts_with('-'),
        "no part of a remote may start with '-', since to git it would look like an option"
    );
    Ok(())
}
