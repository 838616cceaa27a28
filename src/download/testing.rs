//! A web server on loopback, which can misbehave in every way that a real one does.
#![allow(
    dead_code,
    reason = "the unit tests, the program's tests and a benchmark each use part of it"
)]

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

#[derive(Debug, Clone)]
pub enum Answer {
    File(Vec<u8>),
    /// A status, with any headers, and no body.
    Status(u16, String),
    /// Promises twice as much as it sends.
    CutShort(Vec<u8>),
    Endless,
    /// A byte now and then, for ever.
    Drip,
    Silence,
}

impl Answer {
    pub fn redirect(to: &str) -> Self {
        Self::Status(302, format!("Location: {to}\r\n"))
    }

    pub fn busy(retry_after: &str) -> Self {
        Self::Status(429, format!("Retry-After: {retry_after}\r\n"))
    }
}

#[derive(Debug, Clone)]
pub struct Visit {
    pub path: String,
    pub user_agent: String,
    pub at: Instant,
}

#[derive(Default)]
struct Site {
    /// Each is given once, but the last for ever.
    answers: HashMap<String, Vec<Answer>>,
    /// Where any other path is looked for.
    folder: Option<PathBuf>,
    visits: Vec<Visit>,
}

pub struct Server {
    pub port: u16,
    site: Arc<Mutex<Site>>,
}

impl Server {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { port: listener.local_addr().unwrap().port(), site: Arc::default() };
        let site = server.site.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let site = site.clone();
                std::thread::spawn(move || {
                    while answer_one(&stream, &site).is_ok_and(|stays_open| stays_open) {}
                });
            }
        });
        server
    }

    pub fn link(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}/{path}", self.port)
    }

    pub fn serve(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        self.answer(path, [Answer::File(bytes.as_ref().into())])
    }

    pub fn answer(&self, path: &str, answers: impl IntoIterator<Item = Answer>) -> &Self {
        self.site.lock().unwrap().answers.insert(path.into(), answers.into_iter().collect());
        self
    }

    pub fn serve_folder(&self, folder: impl Into<PathBuf>) -> &Self {
        self.site.lock().unwrap().folder = Some(folder.into());
        self
    }

    /// Those since this was last asked.
    pub fn visits(&self) -> Vec<Visit> {
        std::mem::take(&mut self.site.lock().unwrap().visits)
    }

    pub fn paths_visited(&self) -> Vec<String> {
        self.visits().into_iter().map(|visit| visit.path).collect()
    }
}

fn answer_for(visit: Visit, site: &Mutex<Site>) -> Answer {
    let mut site = site.lock().unwrap();
    let path = visit.path.clone();
    site.visits.push(visit);
    match site.answers.get_mut(&path) {
        Some(answers) if answers.len() > 1 => answers.remove(0),
        Some(answers) => answers[0].clone(),
        None => {
            let file =
                site.folder.as_ref().map(|folder| folder.join(path.split('?').next().unwrap()));
            drop(site);
            file.and_then(|file| std::fs::read(file).ok())
                .map_or(Answer::Status(404, String::new()), Answer::File)
        }
    }
}

/// Says whether the connection stays open.
fn answer_one(mut stream: &TcpStream, site: &Mutex<Site>) -> std::io::Result<bool> {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let lines: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let Some(path) = lines.first().and_then(|line| line.split(' ').nth(1)) else {
        return Ok(false);
    };
    let path = percent_encoding::percent_decode_str(&path[1..]).decode_utf8_lossy().into_owned();
    let user_agent =
        lines.iter().find_map(|line| line.strip_prefix("user-agent: ")).unwrap_or_default().into();
    let file = |length: usize, bytes: &[u8]| {
        [format!("HTTP/1.1 200 OK\r\nContent-Length: {length}\r\n\r\n").as_bytes(), bytes].concat()
    };
    let mut send_for_ever = |piece: &[u8], pause| {
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
        loop {
            stream.write_all(piece)?;
            std::thread::sleep(pause);
        }
    };
    match answer_for(Visit { path, user_agent, at: Instant::now() }, site) {
        Answer::Endless => send_for_ever(&[b'x'; 1 << 16], Duration::ZERO),
        Answer::Drip => send_for_ever(b"x", Duration::from_millis(20)),
        Answer::File(bytes) => stream.write_all(&file(bytes.len(), &bytes)).map(|()| true),
        Answer::CutShort(bytes) => stream.write_all(&file(bytes.len() * 2, &bytes)).map(|()| false),
        Answer::Status(status, headers) => {
            let head = format!("HTTP/1.1 {status} X\r\n{headers}Content-Length: 0\r\n\r\n");
            stream.write_all(head.as_bytes()).map(|()| true)
        }
        // The next request is waited for, and this one never answered.
        Answer::Silence => Ok(true),
    }
}
