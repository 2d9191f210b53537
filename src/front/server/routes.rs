//! The HTTP routes.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, FromRequest, Path, Query, Request, State, WebSocketUpgrade};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use tower_http::services::ServeFile;

use super::choices::Choices;
use super::connections::REQUEST_TIME;
use super::driver::blocking;
use super::guard::{self, MESSAGE_BYTES, refuse};
use super::results::Results;
use super::services::Backend;
use super::{broken, lock, socket};
use crate::model::defs::{Lang, Seat};
use crate::model::diag::words;
use crate::play::host::{Finished, Plan, Refusal, room};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/page");

type Shared = State<Arc<Backend>>;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Wishes {
    lang: Lang,
    /// Ids, with commas between them.
    packs: Option<String>,
    /// Likewise, the ids of some rooms.
    rooms: String,
    /// A seat's number, or 0 for a spectator. With none, everything is shown.
    seat: Option<Seat>,
}

pub(super) fn all(server: Arc<Backend>) -> Router {
    Router::new()
        .route("/api/games", get(games))
        .route("/api/games/{id}", get(game))
        .route("/api/rooms", post(create))
        .route("/api/rooms/{id}/socket", get(connect))
        .route("/api/results", get(results))
        .route("/api/results/{number}/replay", get(replay))
        .route("/api/results/{number}/record", get(record))
        .route("/api/status", get(status))
        .route("/files/{id}", get(file))
        .fallback(get(page))
        .layer(DefaultBodyLimit::max(MESSAGE_BYTES))
        .layer(axum::middleware::from_fn_with_state((server.clone(), Arc::default()), guard::check))
        .with_state(server)
}

/// Does work that may compile rules or touch the disk, away from the threads that carry messages.
async fn aside<T: IntoResponse + Send + 'static>(
    lang: Lang,
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Response {
    blocking(work).await.map_or_else(|refusal| refused(&refusal, lang), IntoResponse::into_response)
}

fn refused(refusal: &Refusal, lang: Lang) -> Response {
    let status = match refusal {
        Refusal::NotFound => StatusCode::NOT_FOUND,
        Refusal::Full => StatusCode::SERVICE_UNAVAILABLE,
        Refusal::Invalid(_) | Refusal::Mistakes(_) | Refusal::BadOption(..) => StatusCode::BAD_REQUEST,
        Refusal::Broken | Refusal::Crashed => StatusCode::INTERNAL_SERVER_ERROR,
    };
    refuse(status, refusal.reason(lang))
}

/// Sends a file, or the range of it that is asked for, without holding it in memory.
async fn send_file(path: &std::path::Path, media_type: &'static str, request: Request) -> Response {
    let Ok(mut response) = ServeFile::new(path).try_call(request).await else {
        return refused(&Refusal::Broken, Lang::En);
    };
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(media_type));
    response.into_response()
}

fn choices(server: &Backend, id: &str, wishes: &Wishes) -> Result<Choices, Refusal> {
    let packs = wishes.packs.as_ref().map(|ids| ids.split_terminator(',').map(str::to_owned).collect());
    let (rules, _) =
        server.catalog.rules(&Plan { game: id.to_owned(), packs, ..Plan::default() }, &server.store)?;
    Ok(Choices::new(id, &rules, &server.catalog, wishes.lang))
}

async fn games(State(server): Shared, Query(wishes): Query<Wishes>) -> Response {
    aside(wishes.lang, move || {
        // A game whose files are broken for now must not take the others off the list.
        let (games, refusals): (Vec<_>, Vec<_>) =
            server.catalog.games.keys().map(|id| choices(&server, id, &wishes)).partition(Result::is_ok);
        let listed = if games.is_empty() { refusals } else { games };
        listed.into_iter().collect::<Result<Vec<_>, _>>().map(Json)
    })
    .await
}

async fn game(State(server): Shared, Path(id): Path<String>, Query(wishes): Query<Wishes>) -> Response {
    aside(wishes.lang, move || choices(&server, &id, &wishes).map(Json)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewRoom {
    /// The host's.
    name: String,
    table: Plan,
}

async fn create(State(server): Shared, Query(wishes): Query<Wishes>, request: Request) -> Response {
    let NewRoom { name, table } =
        match tokio::time::timeout(REQUEST_TIME, Json::from_request(request, &())).await {
            Ok(Ok(Json(room))) => room,
            Ok(Err(rejection)) => return refuse(rejection.status(), rejection.body_text()),
            Err(_) => return refuse(StatusCode::REQUEST_TIMEOUT, words::body_late().english()),
        };
    aside(wishes.lang, move || Ok((StatusCode::CREATED, Json(room::create(&*server, table, &name)?)))).await
}

async fn connect(State(server): Shared, Path(room): Path<String>, upgrade: WebSocketUpgrade) -> Response {
    // A message that is only somewhat too large is read, so that it can be refused without hanging up.
    let upgrade = upgrade
        .read_buffer_size(MESSAGE_BYTES / 2)
        .max_message_size(8 * MESSAGE_BYTES)
        .max_frame_size(8 * MESSAGE_BYTES);
    upgrade.on_upgrade(|connection| socket::serve(server, room, connection))
}

async fn results(State(server): Shared, Query(wishes): Query<Wishes>) -> Response {
    aside(wishes.lang, move || {
        Ok(Json(server.store.results(|all| Results::new(all, &wishes.rooms, wishes.lang))))
    })
    .await
}

fn finished(server: &Backend, number: usize) -> Result<Finished, Refusal> {
    server.store.results(|all| all.get(number.wrapping_sub(1)).cloned().flatten()).ok_or(Refusal::NotFound)
}

async fn replay(State(server): Shared, Path(number): Path<usize>, Query(wishes): Query<Wishes>) -> Response {
    let lang = wishes.lang;
    let written = blocking(move || {
        let result = finished(&server, number)?;
        let eyes =
            wishes.seat.map(|seat| if seat.index() < result.seats.len() { seat } else { Seat::NOBODY });
        super::replay::write(&server, &result, eyes, lang)
    });
    match written.await {
        Ok(file) => send_file(file.path(), "application/json", Request::default()).await,
        Err(refusal) => refused(&refusal, lang),
    }
}

async fn record(State(server): Shared, Path(number): Path<usize>) -> Response {
    aside(Lang::En, move || {
        let (stored, _) = server.read_room(&finished(&server, number)?.room)?;
        let record = stored.game(&*server, None).map_err(broken)?.record();
        Ok(([(header::CONTENT_DISPOSITION, format!("attachment; filename=\"paiju-{number}.ron\""))], record))
    })
    .await
}

#[derive(Serialize)]
struct Status {
    version: &'static str,
    rooms: usize,
}

async fn status(State(server): Shared) -> Json<Status> {
    Json(Status { version: env!("CARGO_PKG_VERSION"), rooms: lock(&server.rooms).len() })
}

fn media_type(name: &str) -> &'static str {
    let page = [("html", "text/html; charset=utf-8"), ("css", "text/css"), ("js", "text/javascript")];
    let mut all = page.iter().chain(crate::model::defs::IMAGES).chain(crate::model::defs::SOUNDS);
    all.find(|known| name.rsplit('.').next() == Some(known.0))
        .map_or("application/octet-stream", |known| known.1)
}

async fn file(State(server): Shared, Path(id): Path<String>, request: Request) -> Response {
    let Some(path) = server.catalog.file(&id) else { return refused(&Refusal::NotFound, Lang::En) };
    // A pack's SVG, opened by itself, must not run as a page of this site.
    let policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'";
    let headers = [(header::CONTENT_SECURITY_POLICY, policy), (header::CACHE_CONTROL, "max-age=3600")];
    (headers, send_file(&path, media_type(&id), request).await).into_response()
}

async fn page(address: Uri) -> Response {
    let name =
        Some(address.path().trim_start_matches('/')).filter(|name| !name.is_empty()).unwrap_or("index.html");
    match PAGE.get_file(name) {
        Some(file) => ([(header::CONTENT_TYPE, media_type(name))], file.contents()).into_response(),
        None => refuse(StatusCode::NOT_FOUND, words::no_such_page().english()),
    }
}
