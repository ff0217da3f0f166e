//! Serves a workspace's folder `site` on loopback, plainly or over TLS, and as a proxy does.

use crate::support::Workspace;
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::{fs, thread};

pub struct Site {
    /// `127.0.0.1:PORT`
    pub server: String,
    scheme: &'static str,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    root: PathBuf,
    /// `STATUS TARGET` for each request.
    log: Vec<String>,
    busy_at: Option<&'static str>,
    omits_lengths: bool,
    /// The one server to which `CONNECT` is allowed.
    tunnel_to: Option<String>,
}

impl Site {
    pub fn plain(workspace: &Workspace) -> Self {
        Self::start(workspace, None)
    }

    /// With a certificate from a new authority, whose own is written to `authority`.
    pub fn secure(workspace: &Workspace, authority: &str) -> Self {
        let mut root = CertificateParams::default();
        root.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        root.distinguished_name.push(DnType::CommonName, authority);
        let root = CertifiedIssuer::self_signed(root, KeyPair::generate().unwrap()).unwrap();
        let text = data_encoding::BASE64_MIME.encode(root.der());
        let pem = format!("-----BEGIN CERTIFICATE-----\n{text}-----END CERTIFICATE-----\n");
        workspace.write(authority, pem);

        let key = KeyPair::generate().unwrap();
        let own = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap().signed_by(&key, &root);
        let key = PrivatePkcs8KeyDer::from(key.serialize_der()).into();
        #[allow(deprecated, reason = "the product has no other provider")]
        let ring = Arc::new(rustls::crypto::ring::default_provider());
        let config =
            ServerConfig::builder_with_provider(ring).with_safe_default_protocol_versions();
        let config = config.unwrap().with_no_client_auth();
        let config = config.with_single_cert(vec![own.unwrap().into()], key).unwrap();
        Self::start(workspace, Some(Arc::new(config)))
    }

    fn start(workspace: &Workspace, tls: Option<Arc<ServerConfig>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let site = Self {
            server: listener.local_addr().unwrap().to_string(),
            scheme: if tls.is_some() { "https" } else { "http" },
            state: Arc::new(Mutex::new(State { root: workspace.path("site"), ..State::default() })),
        };
        let state = Arc::clone(&site.state);
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let state = Arc::clone(&state);
                let tls = tls.clone();
                thread::spawn(move || converse(&state, stream, tls));
            }
        });
        site
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}://{}{path}", self.scheme, self.server)
    }

    /// `STATUS TARGET`, sorted, for those requests since the last call that hold `text`.
    pub fn requests(&self, text: &str) -> Vec<String> {
        let mut log = std::mem::take(&mut self.state.lock().unwrap().log);
        log.retain(|request| request.contains(text));
        log.sort();
        log
    }

    pub fn ask_for_an_hour_at(&self, part_of_path: &'static str) {
        self.state.lock().unwrap().busy_at = Some(part_of_path);
    }

    pub fn send_lengths(&self, sends: bool) {
        self.state.lock().unwrap().omits_lengths = !sends;
    }

    pub fn tunnel_to(&self, other: &Self) {
        self.state.lock().unwrap().tunnel_to = Some(other.server.clone());
    }
}

fn converse(
    state: &Mutex<State>,
    mut stream: TcpStream,
    tls: Option<Arc<ServerConfig>>,
) -> io::Result<()> {
    if let Some(config) = tls {
        let mut stream = StreamOwned::new(ServerConnection::new(config).unwrap(), stream);
        answer(state, &mut stream)?;
        stream.conn.send_close_notify();
        return stream.flush();
    }
    let Some(server) = answer(state, &mut stream)? else { return Ok(()) };
    let mut far = TcpStream::connect(server)?;
    let mut near_copy = stream.try_clone()?;
    let mut far_copy = far.try_clone()?;
    thread::spawn(move || io::copy(&mut near_copy, &mut far_copy));
    io::copy(&mut far, &mut stream).map(drop)
}

/// Answers one request, and gives the server to tunnel to if it was a welcome `CONNECT`.
fn answer(state: &Mutex<State>, stream: &mut (impl Read + Write)) -> io::Result<Option<String>> {
    let lines = BufReader::new(&mut *stream).lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let Some(target) = head.first().and_then(|line| line.split([' ', '?']).nth(1)) else {
        return Ok(None);
    };
    let mut state = state.lock().unwrap();
    if state.tunnel_to.as_deref() == Some(target) {
        state.log.push(format!("200 {target}"));
        return stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").map(|()| state.tunnel_to.clone());
    }
    // As a proxy, it plays the far end too.
    let path = target.strip_prefix("http://").unwrap_or(target).split_once('/');
    let file = state.root.join(path.unwrap_or_default().1);
    // A file named like `list.txt?key=1` answers that query alone.
    let query = head[0].split(' ').nth(1).and_then(|target| target.split_once('?'));
    let variant = query.map(|(_, query)| PathBuf::from(format!("{}?{query}", file.display())));
    let file = variant.filter(|variant| variant.is_file()).unwrap_or(file);
    let body = fs::read(&file).or_else(|_| fs::read(file.join("index.html")));
    let tag = format!("\"{}\"", body.as_ref().map_or(0, Vec::len));
    let (status, body) = match body {
        _ if head[0].starts_with("CONNECT") => (403, Vec::new()),
        _ if state.busy_at.is_some_and(|part| target.contains(part)) => (429, Vec::new()),
        Ok(_) if head.iter().any(|line| line.ends_with(&tag)) => (304, Vec::new()),
        Ok(body) => (200, body),
        Err(_) => (404, Vec::new()),
    };
    state.log.push(format!("{status} {target}"));
    let mut head = format!("HTTP/1.1 {status} X\r\nETag: {tag}\r\nConnection: close\r\n");
    if status == 429 {
        head += "Retry-After: 3600\r\n";
    }
    if !state.omits_lengths {
        head += &format!("Content-Length: {}\r\n", body.len());
    }
    stream.write_all(&[head.as_bytes(), b"\r\n", &body].concat()).map(|()| None)
}
