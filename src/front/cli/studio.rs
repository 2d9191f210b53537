//! `paiju studio`

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::CommandResult;
use super::watch::Watch;
use crate::front::console::style::say;
use crate::front::server::{Config, Server, Store, secret};
use crate::load::Location;
use crate::model::defs::Lang;
use crate::model::diag::{Error, words};
use crate::play::host::Catalog;

const HOST: &str = "127.0.0.1";

/// Where its tables are kept, inside its folder.
const DATA: &str = ".paiju/tables";

#[derive(Args)]
pub(super) struct Studio {
    /// The folder of your own files, which is made if it is not there
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// The port; 0 takes any that is free [default: 7270, or the next that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

impl Studio {
    pub fn run(&self, lang: Lang) -> CommandResult {
        std::fs::create_dir_all(&self.folder)
            .and_then(|()| std::env::set_current_dir(&self.folder))
            .map_err(|error| Error::plain(words::cannot_use(self.folder.display(), error)))?;
        let (store, (listener, address)) =
            (Store::open(Path::new(DATA))?, super::serve::listen(HOST, self.port)?);
        let token = secret::<16>();
        let config = Config {
            host: HOST.into(),
            allowed: Vec::new(),
            rooms: 1000,
            idle: Duration::from_secs(60),
            seed: None,
            studio_token: Some(token.clone()),
        };
        let server = Server::new(config, Catalog::of_folder(Location::disk(".")), store);
        // The files may be saved from another editor too.
        let (mut watch, watched) = (Watch::new(vec![Location::disk(".")])?, server.clone());
        std::thread::spawn(move || {
            loop {
                watch.wait();
                watched.take_on_edits();
            }
        });
        let _ = ctrlc::set_handler(|| std::process::exit(0));
        say!("{} http://{address}/?token={token}#/studio", words::label_open().say(lang));
        Ok(server.run(listener)?)
    }
}
