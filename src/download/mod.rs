//! Getting files from the web: politely, within limits, and only when the user has asked.

mod guard;
mod pace;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use std::io::{Read, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use ureq::http::{Response, StatusCode};
use ureq::unversioned::transport::DefaultConnector;
use ureq::{Agent, Body};
use url::Url;

use crate::model::{Error, ErrorKind, Progress, Result, Text, bail, error, limits, web_link};
use guard::{GuardedResolver, PrivateAddress};
use pace::Pace;

const USER_AGENT: &str = concat!("Shoebox/", env!("CARGO_PKG_VERSION"));
/// How often a request is made again for a host that says it is busy.
const RETRIES: u32 = 3;
/// A host that asks for a longer pause is left for another day.
const LONGEST_PAUSE: Duration = Duration::from_secs(120);
/// In bytes a second. A download that averages less is given up.
const SLOWEST: u64 = 4_000;

/// What downloads may reach, and how fast.
#[derive(Debug, Clone, PartialEq)]
pub struct Access {
    /// The only hosts that may have private addresses.
    allowed_hosts: Vec<String>,
    /// To one host. With 0, there is no limit.
    requests_per_second: u32,
    /// How long a host may say nothing.
    patience: Duration,
}

impl Access {
    pub const USUAL_RATE: u32 = 5;

    pub fn at_rate(requests_per_second: u32) -> Self {
        Self { allowed_hosts: Vec::new(), requests_per_second, patience: Duration::from_secs(15) }
    }

    /// Each host may be given with its port, or as a whole link.
    pub fn allowing<'a>(mut self, hosts: impl IntoIterator<Item = &'a str>) -> Self {
        for host in hosts {
            let forms = [host.to_owned(), format!("http://{host}"), format!("http://[{host}]")];
            let link = forms.iter().find_map(|form| web_link(form));
            self.allowed_hosts.extend(link.as_ref().and_then(Url::host_str).map(str::to_owned));
        }
        self
    }
}

/// Several threads may use one, and then share its pace.
pub struct Client<'a> {
    agent: Agent,
    pace: Pace,
    patience: Duration,
    progress: &'a Progress,
}

fn host_of(link: &Url) -> &str {
    link.host_str().unwrap_or_default()
}

fn header<'a>(response: &'a Response<Body>, name: &str) -> Option<&'a str> {
    str::from_utf8(response.headers().get(name)?.as_bytes()).ok()
}

/// `Retry-After` is a number of seconds, or a date.
fn pause_asked_for(response: &Response<Body>) -> Option<Duration> {
    let value = header(response, "retry-after")?.trim();
    if let Ok(seconds) = value.parse() {
        return Some(Duration::from_secs(seconds));
    }
    let until = jiff::fmt::rfc2822::parse(value).ok()?.timestamp();
    until.duration_since(jiff::Timestamp::now()).try_into().ok()
}

fn explained(cause: ureq::Error, host: &str) -> Error {
    use std::io::ErrorKind::{ConnectionRefused, ConnectionReset, UnexpectedEof};
    match cause {
        ureq::Error::Other(cause) if cause.is::<PrivateAddress>() => {
            error!("download.private", host = host).of_kind(ErrorKind::PrivateHost)
        }
        ureq::Error::Timeout(_) | ureq::Error::BodyStalled => {
            error!("download.too-slow", host = host)
        }
        ureq::Error::Io(cause) if matches!(cause.kind(), UnexpectedEof | ConnectionReset) => {
            error!("download.cut-short", host = host)
        }
        ureq::Error::Io(cause) if cause.kind() == ConnectionRefused => {
            error!("download.refused", host = host)
        }
        cause => error!("download.unreachable", host = host, cause = cause.to_string()),
    }
}

impl<'a> Client<'a> {
    /// Cancelling `progress` stops its downloads.
    pub fn new(access: &Access, progress: &'a Progress) -> Self {
        let patience = Some(access.patience);
        #[expect(
            deprecated,
            reason = "ring has no post-quantum key exchange, but builds everywhere without cmake"
        )]
        let tls = ureq::tls::TlsConfig::builder()
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .user_agent(USER_AGENT)
            .tls_config(tls.build())
            // A proxy would look the host up itself, where the guard cannot see its address.
            .proxy(None)
            // Each step of a redirect waits for its own host's turn.
            .max_redirects(0)
            .http_status_as_error(false)
            .max_idle_connections_per_host(8)
            .timeout_resolve(patience)
            .timeout_connect(patience)
            .timeout_recv_response(patience)
            .timeout_per_read(patience)
            .timeout_per_write(patience);
        let resolver = GuardedResolver { allowed_hosts: access.allowed_hosts.clone() };
        Self {
            agent: Agent::with_parts(config.build(), DefaultConnector::new(), resolver),
            pace: Pace::new(access.requests_per_second),
            patience: access.patience,
            progress,
        }
    }

    /// Every host that it has asked for anything.
    pub fn hosts(&self) -> Vec<String> {
        self.pace.hosts()
    }

    /// A file of at most `limit` bytes.
    pub fn get(&self, link: &Url, limit: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.copy(link, limit, &mut bytes, |_| ())?;
        Ok(bytes)
    }

    /// Writes a file as it comes, and gives the link at which it was found after any redirects.
    /// `arrived` is told the share that has come, if the host says how much there is.
    pub fn copy(
        &self,
        link: &Url,
        limit: u64,
        into: &mut impl Write,
        mut arrived: impl FnMut(f64),
    ) -> Result<Url> {
        let (link, body) = self.follow_redirects(link)?;
        let host = host_of(&link);
        let length = body.content_length();
        let too_large = || error!("import.too-large", limit = limit >> 20);
        if length > Some(limit) {
            return Err(too_large());
        }

        let start = Instant::now();
        let mut reader = body.into_reader();
        let mut buffer = vec![0; 64 << 10];
        let mut total = 0;
        loop {
            self.progress.advance(0)?;
            let read = reader.read(&mut buffer).map_err(|cause| explained(cause.into(), host))?;
            total += read as u64;
            if read == 0 {
                return Ok(link);
            } else if total > limit {
                return Err(too_large());
            } else if start.elapsed() > self.patience + Duration::from_secs(total / SLOWEST) {
                bail!("download.too-slow", host = host);
            }
            into.write_all(&buffer[..read]).map_err(|cause| Text::from(cause.to_string()))?;
            if let Some(length) = length {
                arrived(total as f64 / length as f64);
            }
        }
    }

    fn follow_redirects(&self, link: &Url) -> Result<(Url, Body)> {
        let mut link = link.clone();
        for _ in 0..=limits::REDIRECTS {
            let response = self.ask_until_not_busy(&link)?;
            let status = response.status();
            let host = host_of(&link);
            match header(&response, "location") {
                Some(next) if status.is_redirection() => {
                    let next = link.join(next).ok().and_then(|next| web_link(next.as_str()));
                    link = next.ok_or_else(|| error!("download.bad-redirect", host = host))?;
                }
                _ if status == StatusCode::OK => return Ok((link, response.into_body())),
                _ if matches!(status, StatusCode::NOT_FOUND | StatusCode::GONE) => {
                    bail!("download.not-found", host = host, status = u32::from(status.as_u16()));
                }
                _ => bail!("download.status", host = host, status = status.to_string()),
            }
        }
        bail!("download.redirects", limit = limits::REDIRECTS)
    }

    fn ask_until_not_busy(&self, link: &Url) -> Result<Response<Body>> {
        let host = host_of(link);
        let mut retries = 0;
        loop {
            let response = self.ask(link)?;
            if !matches!(
                response.status(),
                StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE
            ) {
                self.pace.note_answer(host);
                return Ok(response);
            }
            let pause = pause_asked_for(&response).unwrap_or(Duration::from_secs(1 << retries));
            if pause > LONGEST_PAUSE {
                let why = error!(
                    "download.come-back",
                    host = host,
                    minutes = pause.as_secs().div_ceil(60)
                );
                self.pace.give_up(host, &why);
                return Err(why);
            }
            self.pace.pause(host, pause);
            if retries == RETRIES {
                let why =
                    error!("download.busy", host = host, status = response.status().to_string());
                self.pace.note_silence(host, &why);
                return Err(why);
            }
            retries += 1;
        }
    }

    fn ask(&self, link: &Url) -> Result<Response<Body>> {
        let host = host_of(link);
        self.pace.wait_for_turn(host, self.progress)?;
        self.agent.get(link.as_str()).call().map_err(|cause| {
            let why = explained(cause, host);
            if why.kind() == ErrorKind::PrivateHost {
                self.pace.give_up(host, &why);
            }
            self.pace.note_silence(host, &why);
            why
        })
    }
}
