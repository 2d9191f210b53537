//! One WebSocket: it bounds what a client sends, and carries letters to its room and back.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};

use tokio::sync::{Semaphore, mpsc};
use tokio::time::{Instant, timeout};

use super::guard::{Allowance, MESSAGE_BYTES};
use super::letters::Letter;
use super::services::Backend;
use crate::model::defs::Lang;
use crate::model::diag::{Sentence, words};
use crate::play::host::Refusal;
use crate::play::host::protocol;
use crate::play::host::room::ClientId;

/// Messages that may wait for a client. One that falls further behind is dropped, and can come back.
const BACKLOG: usize = 512;
/// Messages of one client that may wait for its room.
const UNREAD: usize = 16;
/// How long a client may take to say who it is, to take a message, or to answer a ping.
const PATIENCE: Duration = Duration::from_secs(30);

/// How long a client may take to agree that the socket is closed.
const FAREWELL: Duration = Duration::from_secs(2);

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(PATIENCE, socket.send(message)).await.ok()?.ok()
}

async fn refuse(socket: &mut WebSocket, reason: impl Into<Refusal>, lang: Lang) -> Option<()> {
    send(socket, reason.into().message(lang).to_json().into()).await
}

fn too_large() -> Sentence {
    words::message_too_large(MESSAGE_BYTES)
}

pub(super) async fn serve(server: Arc<Backend>, room: String, mut socket: WebSocket) {
    static CLIENTS: AtomicU64 = AtomicU64::new(0);
    let Ok(Some(first)) = timeout(PATIENCE, first_message(&mut socket)).await else {
        return close(socket).await;
    };
    let (outbox, mut mail) = mpsc::channel(BACKLOG);
    let id = ClientId(CLIENTS.fetch_add(1, Ordering::Relaxed));
    let (lang, joined) = match serde_json::from_slice(&first.into_data()) {
        Ok(protocol::Hello::Join(join)) => (join.lang, server.post(&room, Letter::Join(id, join, outbox))),
        Err(error) => (Lang::En, Err(Refusal::Invalid(words::join_first(error)))),
    };
    match joined {
        Ok(room) => {
            relay(&mut socket, &mut mail, lang, |message, turn| {
                room.send(Letter::Said(id, message, turn)).ok()
            })
            .await;
            let _ = room.send(Letter::Leave(id));
        }
        Err(refusal) => drop(refuse(&mut socket, refusal, lang).await),
    }
    close(socket).await;
}

async fn first_message(socket: &mut WebSocket) -> Option<Message> {
    loop {
        match socket.recv().await?.ok()? {
            Message::Ping(_) | Message::Pong(_) => {}
            Message::Close(_) => return None,
            message => return Some(message),
        }
    }
}

/// Reading to the end sends the reply to a client's own farewell, or waits for its reply to ours.
async fn close(mut socket: WebSocket) {
    send(
        &mut socket,
        Message::Close(Some(CloseFrame { code: close_code::NORMAL, reason: Default::default() })),
    )
    .await;
    let _ = timeout(FAREWELL, async { while let Some(Ok(_)) = socket.recv().await {} }).await;
}

/// Returns when either side has gone.
async fn relay(
    socket: &mut WebSocket,
    mail: &mut mpsc::Receiver<String>,
    lang: Lang,
    post: impl Fn(serde_json::Value, tokio::sync::OwnedSemaphorePermit) -> Option<()>,
) -> Option<()> {
    let (mut allowance, unread) = (Allowance::new(200), Arc::new(Semaphore::new(UNREAD)));
    let mut pulse = tokio::time::interval_at(Instant::now() + PATIENCE, PATIENCE);
    let mut alive = true;
    loop {
        tokio::select! {
            letter = mail.recv() => send(socket, letter?.into()).await?,
            _ = pulse.tick() => {
                std::mem::take(&mut alive).then_some(())?;
                send(socket, Message::Ping(Default::default())).await?;
            }
            heard = socket.recv() => {
                alive = true;
                let text = match heard? {
                    Ok(message @ (Message::Text(_) | Message::Binary(_))) => message.into_data(),
                    Ok(Message::Ping(_) | Message::Pong(_)) => continue,
                    Ok(Message::Close(_)) => return None,
                    // What is left of a broken or a huge message cannot be told from the next one.
                    Err(_) => return refuse(socket, too_large(), lang).await,
                };
                let turn = unread.clone().try_acquire_owned().ok().filter(|_| allowance.spend(1));
                let refusal = match turn {
                    None => words::too_many_messages(),
                    Some(_) if text.len() > MESSAGE_BYTES => too_large(),
                    Some(turn) => match serde_json::from_slice::<serde_json::Value>(&text) {
                        // A browser cannot see the socket's own pings, and the room may be busy.
                        Ok(message) if message["type"] == "ping" => {
                            send(socket, r#"{"type":"pong"}"#.into()).await?;
                            continue;
                        }
                        Ok(message) => {
                            post(message, turn)?;
                            continue;
                        }
                        Err(error) => words::not_json(error),
                    },
                };
                refuse(socket, refusal, lang).await?;
            }
        }
    }
}
