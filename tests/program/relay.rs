//! A relay on loopback, behind a proxy that can cut every connection to it.

use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex};

use iroh_relay::server::{RelayConfig, Server, ServerConfig};

pub struct Relay {
    pub url: String,
    connections: Arc<Mutex<Vec<TcpStream>>>,
}

fn serve() -> SocketAddr {
    let (tell, told) = channel();
    std::thread::spawn(move || {
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(
            async {
                let mut config = ServerConfig::default();
                config.relay = Some(RelayConfig::new((Ipv4Addr::LOCALHOST, 0)));
                let server = Server::spawn(config).await.unwrap();
                tell.send(server.http_addr().unwrap()).unwrap();
                std::future::pending::<()>().await;
            },
        );
    });
    told.recv().unwrap()
}

fn forward(from: &TcpStream, to: &TcpStream) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    to.set_nodelay(true).ok();
    std::thread::spawn(move || {
        std::io::copy(&mut from, &mut to).ok();
        to.shutdown(Shutdown::Both).ok();
    });
}

impl Relay {
    pub fn start() -> Self {
        let server = serve();
        let proxy = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let relay = Self {
            url: format!("http://{}", proxy.local_addr().unwrap()),
            connections: Arc::default(),
        };
        let connections = Arc::clone(&relay.connections);
        std::thread::spawn(move || {
            for client in proxy.incoming().flatten() {
                let upstream = TcpStream::connect(server).unwrap();
                forward(&client, &upstream);
                forward(&upstream, &client);
                connections.lock().unwrap().push(client);
            }
        });
        relay
    }

    pub fn cut(&self) {
        for connection in self.connections.lock().unwrap().drain(..) {
            connection.shutdown(Shutdown::Both).ok();
        }
    }
}
