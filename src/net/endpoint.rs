//! The transport: iroh, on a thread of its own.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::JoinHandle;
use std::time::Duration;

use iroh::dns::DnsResolver;
use iroh::endpoint::{QuicTransportConfig, RecvStream, SendStream, presets};
use iroh::{Endpoint, EndpointAddr, NetReportConfig, RelayMode, SecretKey, TransportAddr};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::{MissedTickBehavior, sleep, timeout};

use super::{ConnectionId, HostAddress, Listen, NetEvent, PrivateKey, PublicKey, Relay};
use crate::model::{Error, Result, error};

const ALPN: &[u8] = b"shoebox/play";
/// A computer that says nothing for so long, though asked every second, is taken to be gone.
const SILENCE: Duration = Duration::from_secs(6);
const TO_CONNECT: Duration = Duration::from_secs(10);
const TO_CLOSE: Duration = Duration::from_secs(1);
const BETWEEN_TRIES: Duration = Duration::from_millis(500);
const MOST_CONNECTIONS: usize = 40;
/// A sender is made to wait if it is quicker than this, or if so many of its frames are not dealt with.
const BETWEEN_FRAMES: Duration = Duration::from_millis(4);
const MOST_UNREAD: usize = 8;
/// A connection whose other end leaves more unread is closed.
const MOST_UNSENT: usize = 512;

type EventSink = Arc<dyn Fn(NetEvent) + Send + Sync>;

pub struct Frame {
    pub bytes: Vec<u8>,
    _room: OwnedSemaphorePermit,
}

/// Dropping it closes the connection, once what was sent has gone.
pub struct Connection {
    pub id: ConnectionId,
    frames: mpsc::Sender<Vec<u8>>,
}

impl Connection {
    /// Says whether the connection is still of use.
    pub fn send(&self, frame: Vec<u8>) -> bool {
        self.frames.try_send(frame).is_ok()
    }
}

impl PrivateKey {
    pub fn fresh() -> Self {
        Self(rand::random())
    }

    pub fn public(self) -> PublicKey {
        PublicKey(*SecretKey::from_bytes(&self.0).public().as_bytes())
    }
}

/// Listens or connects until it is dropped.
pub struct Network {
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Drop for Network {
    fn drop(&mut self) {
        self.stop.take();
        self.thread.take().map(JoinHandle::join);
    }
}

fn failure(cause: impl std::fmt::Display) -> Error {
    error!("online.no-network", cause = format!("{cause:#}"))
}

/// With no address look-up and no port mapping, it contacts only the relay and the other computer.
async fn bind(key: PrivateKey, listen: Listen, relay: Option<Relay>) -> Result<Endpoint> {
    let transport = QuicTransportConfig::builder()
        .max_idle_timeout(SILENCE.try_into().ok())
        .keep_alive_interval(Duration::from_secs(1))
        .max_concurrent_bidi_streams(1_u8.into())
        .max_concurrent_uni_streams(0_u8.into());
    // A relay is used only once it has answered such a probe, or one over UDP, which some networks block.
    let mut probes = NetReportConfig::minimal();
    probes.https_probes = true;
    let builder = Endpoint::builder(presets::Minimal)
        .secret_key(SecretKey::from_bytes(&key.0))
        .transport_config(transport.build())
        .net_report_config(probes)
        .dns_resolver(DnsResolver::builder().with_system_defaults().disable_fallback().build())
        .relay_mode(match relay {
            None => RelayMode::Disabled,
            Some(Relay::Public) => RelayMode::Default,
            Some(Relay::At(url)) => RelayMode::custom([url.into()]),
        })
        .clear_ip_transports();
    let builder = match listen {
        Listen::At(socket) => builder.bind_addr(socket).map_err(failure)?,
        Listen::Nowhere => builder,
    };
    builder.bind().await.map_err(failure)
}

impl Network {
    /// `longest` is the size of the largest frame that is taken.
    pub fn listen(
        key: PrivateKey,
        listen: Listen,
        relay: Option<Relay>,
        longest: usize,
        sink: impl Fn(NetEvent) + Send + Sync + 'static,
    ) -> Self {
        Self::start(
            key,
            listen,
            relay.clone(),
            Arc::new(sink),
            async move |endpoint, connections, sink| {
                endpoint.set_alpns(vec![ALPN.into()]);
                sink(announce(endpoint, key, listen, relay).await?);
                while let Some(incoming) = endpoint.accept().await {
                    while connections.try_join_next().is_some() {}
                    if connections.len() < MOST_CONNECTIONS {
                        let sink = Arc::clone(sink);
                        connections.spawn(async move {
                            let opening = async {
                                let connection = incoming.await.ok()?;
                                Some((connection.accept_bi().await.ok()?, connection))
                            };
                            if let Ok(Some((streams, connection))) =
                                timeout(TO_CONNECT, opening).await
                            {
                                carry(connection, streams, longest, sink).await;
                            }
                        });
                    }
                }
                Ok(())
            },
        )
    }

    /// Connects again whenever the connection is lost.
    pub fn connect(
        key: PrivateKey,
        listen: Listen,
        host: HostAddress,
        longest: usize,
        sink: impl Fn(NetEvent) + Send + Sync + 'static,
    ) -> Self {
        Self::start(
            key,
            listen,
            host.relay.clone().map(Relay::At),
            Arc::new(sink),
            async move |endpoint, connections, sink| {
                let id = iroh::PublicKey::from_bytes(&host.key.0).map_err(failure)?;
                let relay = host.relay.map(|url| TransportAddr::Relay(url.into()));
                let address = EndpointAddr::from_parts(
                    id,
                    host.sockets.into_iter().map(TransportAddr::Ip).chain(relay),
                );
                loop {
                    let opening = async {
                        let connection = endpoint.connect(address.clone(), ALPN).await.ok()?;
                        Some((connection.open_bi().await.ok()?, connection))
                    };
                    if let Ok(Some((streams, connection))) = timeout(SILENCE, opening).await {
                        connections.spawn(carry(connection, streams, longest, Arc::clone(sink)));
                        connections.join_next().await;
                    }
                    sleep(BETWEEN_TRIES).await;
                }
            },
        )
    }

    fn start(
        key: PrivateKey,
        listen: Listen,
        relay: Option<Relay>,
        sink: EventSink,
        work: impl AsyncFnOnce(&Endpoint, &mut JoinSet<()>, &EventSink) -> Result<()> + Send + 'static,
    ) -> Self {
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::spawn(move || {
            let running = async {
                let mut bound = bind(key, listen, relay.clone()).await;
                if bound.is_err() {
                    // The same game may only just have been left, and still hold its port.
                    sleep(3 * TO_CLOSE).await;
                    bound = bind(key, listen, relay).await;
                }
                let endpoint = bound?;
                let mut connections = JoinSet::new();
                let outcome = tokio::select! {
                    outcome = work(&endpoint, &mut connections, &sink) => outcome,
                    _ = stopped => Ok(()),
                };
                timeout(TO_CLOSE, connections.join_all()).await.ok();
                timeout(TO_CLOSE, endpoint.close()).await.ok();
                outcome
            };
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            if let Err(error) =
                runtime.map_err(failure).and_then(|runtime| runtime.block_on(running))
            {
                sink(NetEvent::Failed(error));
            }
        });
        Self { stop: Some(stop), thread: Some(thread) }
    }
}

/// The address for an invitation. One that names a relay names no interface unless one was chosen.
async fn announce(
    endpoint: &Endpoint,
    key: PrivateKey,
    listen: Listen,
    relay: Option<Relay>,
) -> Result<NetEvent> {
    let relay = match relay {
        None => None,
        Some(Relay::At(url)) => {
            // A relay that is down now is tried again and again, like a lost connection.
            timeout(SILENCE, endpoint.online()).await.ok();
            Some(url)
        }
        Some(Relay::Public) => {
            timeout(2 * TO_CONNECT, endpoint.online()).await.ok();
            let nearest = endpoint.addr().relay_urls().next().cloned();
            Some(nearest.ok_or_else(|| error!("online.no-relay"))?.into())
        }
    };
    let bound = endpoint.bound_sockets().first().copied();
    let sockets = match bound {
        Some(socket) if !socket.ip().is_unspecified() => vec![socket],
        Some(socket) if relay.is_none() => interfaces(endpoint, socket.port()).await,
        _ => Vec::new(),
    };
    // With a relay, the port may as well be another next time.
    let listen = bound.filter(|_| !sockets.is_empty()).map_or(listen, Listen::At);
    Ok(NetEvent::Listening(HostAddress { key: key.public(), relay, sockets }, listen))
}

/// Loopback, if the computer is on no network.
async fn interfaces(endpoint: &Endpoint, port: u16) -> Vec<SocketAddr> {
    for _ in 0..20 {
        let sockets: Vec<_> = endpoint.addr().ip_addrs().copied().collect();
        if !sockets.is_empty() {
            return sockets;
        }
        sleep(Duration::from_millis(50)).await;
    }
    vec![([127, 0, 0, 1], port).into()]
}

/// Passes frames both ways until either side is done.
async fn carry(
    connection: iroh::endpoint::Connection,
    (out, incoming): (SendStream, RecvStream),
    longest: usize,
    sink: EventSink,
) {
    static OPENED: AtomicU64 = AtomicU64::new(1);
    let id = ConnectionId(OPENED.fetch_add(1, Ordering::Relaxed));
    let (frames, unsent) = mpsc::channel(MOST_UNSENT);
    sink(NetEvent::Opened(
        Connection { id, frames },
        PublicKey(*connection.remote_id().as_bytes()),
    ));
    tokio::select! {
        _ = write_frames(out, unsent) => {}
        _ = read_frames(incoming, longest, |frame| sink(NetEvent::Frame(id, frame))) => {}
    }
    connection.close(0_u8.into(), b"");
    sink(NetEvent::Closed(id));
}

async fn write_frames(mut out: SendStream, mut unsent: mpsc::Receiver<Vec<u8>>) -> Option<()> {
    while let Some(frame) = unsent.recv().await {
        let framed = [&u32::try_from(frame.len()).ok()?.to_be_bytes()[..], &frame].concat();
        timeout(10 * SILENCE, out.write_all(&framed)).await.ok()?.ok()?;
    }
    out.finish().ok()?;
    timeout(TO_CLOSE, out.stopped()).await.ok().map(drop)
}

async fn read_frames(
    mut incoming: RecvStream,
    longest: usize,
    deliver: impl Fn(Frame),
) -> Option<()> {
    let room = Arc::new(Semaphore::new(MOST_UNREAD));
    let mut pace = tokio::time::interval(BETWEEN_FRAMES);
    pace.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let mut length = [0; 4];
        incoming.read_exact(&mut length).await.ok()?;
        let mut bytes = vec![
            0;
            usize::try_from(u32::from_be_bytes(length))
                .ok()
                .filter(|&length| length <= longest)?
        ];
        incoming.read_exact(&mut bytes).await.ok()?;
        pace.tick().await;
        deliver(Frame { bytes, _room: Arc::clone(&room).acquire_owned().await.ok()? });
    }
}
