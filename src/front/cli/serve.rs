//! `paiju serve`

use std::net::{IpAddr, SocketAddr, TcpListener, UdpSocket};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::watch::Watch;
use super::{CommandResult, Failure, RulesArgs};
use crate::front::console::style::{complain, say};
use crate::front::server::{Config, HostName, Server, Store};
use crate::load::Location;
use crate::model::defs::Lang;
use crate::model::diag::{Error, words};
use crate::play::host::Catalog;

/// The ports that are tried in turn. A browser keeps its seats by address, so the first is much the best.
const PORTS: std::ops::Range<u16> = 7270..7290;

#[derive(Args)]
pub(super) struct Serve {
    /// The games to offer: ids of built-in ones, or paths [default: all the built-in ones]
    #[arg(value_name = "GAME")]
    games: Vec<String>,
    #[command(flatten)]
    rules: RulesArgs,
    /// Give the next seat this hero, unless a table says otherwise; repeatable
    #[arg(long = "hero", value_name = "ID")]
    heroes: Vec<String>,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port; 0 takes any that is free [default: 7270, or the next that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The folder in which tables and results are kept
    #[arg(long, value_name = "DIR", default_value = "paiju-data")]
    data: PathBuf,
    /// A name under which the server may be reached, besides its addresses and localhost; repeatable
    #[arg(long, value_name = "NAME[:PORT]")]
    allow_host: Vec<HostName>,
    /// The most tables in memory at once
    #[arg(long, value_name = "N", default_value_t = 1000)]
    rooms: usize,
    /// How long a table with nobody at it stays in memory
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    idle: u32,
    /// Deal every game from this seed, which is for testing: whoever knows it knows the cards
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Take on each saved edit of the rules in the running games
    #[arg(long)]
    watch: bool,
}

pub(super) fn listen(host: &str, wanted: Option<u16>) -> Result<(TcpListener, SocketAddr), Error> {
    let host = host.trim_matches(['[', ']']);
    let bind = |port| {
        TcpListener::bind((host, port)).and_then(|listener| listener.local_addr().map(|at| (listener, at)))
    };
    let port = wanted.unwrap_or(PORTS.start);
    let others = || PORTS.filter(|_| wanted.is_none()).find_map(|port| bind(port).ok());
    bind(port).or_else(|error| others().ok_or(Error::plain(words::cannot_listen(host, port, error))))
}

impl Serve {
    pub fn run(&self, lang: Lang) -> CommandResult {
        let catalog = Catalog::new(
            Location::disk("."),
            &self.games,
            &self.rules.packs,
            self.rules.options.clone(),
            self.heroes.clone(),
        );
        let catalog = catalog.map_err(Failure::of_loading)?;
        complain(&catalog.verify().map_err(Failure::of_loading)?);
        let watch = self.watch.then(|| Watch::new(catalog.places())).transpose()?;
        let (store, (listener, address)) = (Store::open(&self.data)?, listen(&self.host, self.port)?);
        let config = Config {
            host: self.host.clone(),
            allowed: self.allow_host.clone(),
            rooms: self.rooms,
            idle: Duration::from_secs(self.idle.into()),
            seed: self.seed,
            studio_token: None,
        };
        let server = Server::new(config, catalog, store);
        if let Some(mut watch) = watch {
            let server = server.clone();
            std::thread::spawn(move || {
                loop {
                    watch.wait();
                    match crate::engine::with_stack(|| server.reload()) {
                        Ok(warnings) => {
                            complain(&warnings);
                            say!("{}", words::rules_reloaded().say(lang));
                        }
                        Err(error) => complain(&error),
                    }
                }
            });
        }
        // Whatever has been acknowledged is on disk, so there is nothing to tidy.
        let _ = ctrlc::set_handler(|| std::process::exit(0));
        let own = if address.ip().is_unspecified() {
            SocketAddr::new([127, 0, 0, 1].into(), address.port())
        } else {
            address
        };
        say!("{} http://{own}/", words::label_open().say(lang));
        if let Some(ip) = address.ip().is_unspecified().then(outward_address).flatten() {
            say!("{} http://{}/", words::label_network().say(lang), SocketAddr::new(ip, address.port()));
        }
        say!("{} {}", words::label_tables_kept().say(lang), self.data.display());
        Ok(server.run(listener)?)
    }
}

/// The address that other machines would reach this one by. Choosing a route sends nothing.
fn outward_address() -> Option<IpAddr> {
    let socket = UdpSocket::bind("0.0.0.0:0").ok()?;
    socket.connect("192.0.2.1:9").ok()?;
    socket.local_addr().ok().map(|address| address.ip())
}
