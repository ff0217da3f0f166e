//! A web server on loopback that misbehaves to order, and records what it is asked.

use std::collections::{HashMap, VecDeque};
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_64;

const MODIFIED: &str = "Mon, 12 Oct 2015 07:28:00 GMT";

#[derive(Clone)]
pub enum Reply {
    /// The server sends this body with an ETag.
    Body(Vec<u8>),
    /// The server sends this body with a Last-Modified header.
    Dated(Vec<u8>),
    /// The server sends this body with neither an ETag nor Last-Modified.
    Bare(Vec<u8>),
    /// The server sends this body with an ETag but no length, and ends it by closing the
    /// connection.
    Unframed(Vec<u8>),
    /// The server sends this body one byte at a time.
    Slow(Vec<u8>),
    /// The server answers with this status and these header lines.
    Status(u16, String),
    /// The server sends these bytes and then closes the connection.
    Cut(&'static str),
    /// The server sends these bytes and then stays silent.
    Stall(&'static str),
}

#[derive(Clone)]
pub struct Seen {
    pub path: String,
    pub headers: HashMap<String, String>,
    pub status: u16,
    pub at: Instant,
}

#[derive(Default)]
pub struct State {
    replies: HashMap<String, VecDeque<Reply>>,
    /// The Authorization header without which every answer is 401.
    pub login: Option<String>,
    pub seen: Vec<Seen>,
    open: usize,
    pub most_open: usize,
}

#[derive(Clone)]
pub struct Server {
    pub host: String,
    state: Arc<Mutex<State>>,
}

impl Server {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server =
            Self { host: listener.local_addr().unwrap().to_string(), state: Arc::default() };
        let accepting = server.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let server = accepting.clone();
                thread::spawn(move || {
                    let mut state = server.state();
                    state.open += 1;
                    state.most_open = state.most_open.max(state.open);
                    drop(state);
                    let _ = server.converse(&stream);
                    server.state().open -= 1;
                });
            }
        });
        server
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.host)
    }

    /// Gives these replies in turn, and the last one from then on.
    pub fn script(&self, path: &str, replies: impl IntoIterator<Item = Reply>) {
        self.state().replies.insert(path.into(), replies.into_iter().collect());
    }

    pub fn serve(&self, path: &str, body: impl Into<Vec<u8>>) {
        self.script(path, [Reply::Body(body.into())]);
    }

    pub fn redirect(&self, path: &str, to: &str) {
        self.script(path, [Reply::Status(301, format!("Location: {to}\r\n"))]);
    }

    pub fn statuses(&self, path: &str) -> Vec<u16> {
        self.state().seen.iter().filter(|seen| seen.path == path).map(|seen| seen.status).collect()
    }

    fn converse(&self, mut stream: &TcpStream) -> io::Result<()> {
        stream.set_nodelay(true)?;
        let mut lines = BufReader::new(stream).lines().map_while(Result::ok);
        while let Some(first) = lines.next() {
            let headers = (lines.by_ref().take_while(|line| !line.is_empty()))
                .filter_map(|line| line.split_once(": ").map(|(k, v)| (k.to_lowercase(), v.into())))
                .collect();
            let head = |extra: &str, body: &[u8]| {
                format!("HTTP/1.1 200 OK\r\n{extra}Content-Length: {}\r\n\r\n", body.len())
            };
            let tag = |body: &[u8]| format!("ETag: {}\r\n", etag(body));
            let (head, body) = match self
                .choose(first.split([' ', '?']).nth(1).unwrap_or(""), headers)
            {
                Reply::Body(body) => (head(&tag(&body), &body), body),
                Reply::Dated(body) => {
                    (head(&format!("Last-Modified: {MODIFIED}\r\n"), &body), body)
                }
                Reply::Bare(body) => (head("", &body), body),
                Reply::Status(code, extra) => {
                    (format!("HTTP/1.1 {code} X\r\n{extra}Content-Length: 0\r\n\r\n"), Vec::new())
                }
                Reply::Stall(start) => (start.into(), Vec::new()),
                Reply::Cut(start) => return stream.write_all(start.as_bytes()),
                Reply::Unframed(body) => {
                    write!(stream, "HTTP/1.1 200 OK\r\nConnection: close\r\n{}\r\n", tag(&body))?;
                    return stream.write_all(&body);
                }
                Reply::Slow(body) => {
                    stream.write_all(head("", &body).as_bytes())?;
                    for byte in body {
                        thread::sleep(Duration::from_millis(20));
                        stream.write_all(&[byte])?;
                    }
                    continue;
                }
            };
            stream.write_all(&[head.as_bytes(), &body].concat())?;
        }
        Ok(())
    }

    fn choose(&self, path: &str, headers: HashMap<String, String>) -> Reply {
        let mut state = self.state();
        let locked =
            state.login.as_ref().is_some_and(|login| headers.get("authorization") != Some(login));
        let scripted = state.replies.get_mut(path).and_then(|replies| match replies.len() {
            1 => replies.front().cloned(),
            _ => replies.pop_front(),
        });
        let reply = match scripted {
            _ if locked => Reply::Status(401, "WWW-Authenticate: Basic realm=\"x\"\r\n".into()),
            Some(Reply::Body(body) | Reply::Unframed(body))
                if headers.get("if-none-match") == Some(&etag(&body)) =>
            {
                status(304)
            }
            Some(Reply::Dated(_))
                if headers.get("if-modified-since").is_some_and(|date| date == MODIFIED) =>
            {
                status(304)
            }
            other => other.unwrap_or(status(404)),
        };
        let status = if let Reply::Status(code, _) = reply { code } else { 200 };
        state.seen.push(Seen { path: path.into(), headers, status, at: Instant::now() });
        reply
    }
}

pub fn status(code: u16) -> Reply {
    Reply::Status(code, String::new())
}

fn etag(body: &[u8]) -> String {
    format!("\"{:x}\"", xxh3_64(body))
}
