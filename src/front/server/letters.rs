//! What a room in memory is sent.

use crate::play::host::protocol::Join;
use crate::play::host::room::ClientId;
use std::collections::HashMap;
use tokio::sync::OwnedSemaphorePermit;
use tokio::sync::mpsc::{Sender, UnboundedSender};

pub(super) enum Letter {
    Join(ClientId, Join, Sender<String>),
    /// A client's message, with the right to send another.
    Said(ClientId, serde_json::Value, OwnedSemaphorePermit),
    Leave(ClientId),
    /// The rule files have been saved.
    Reload,
}

pub(super) type Mailboxes = HashMap<String, UnboundedSender<Letter>>;
