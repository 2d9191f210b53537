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

use super::connections::REQUEST_TIME;
use super::driver::blocking;
use super::guard::{self, MESSAGE_BYTES, refuse};

use super::services::Backend;
use super::{broken, lock, socket};
use crate::front::console::style::lang;
use crate::model::defs::{Lang, Seat, limits};
use crate::model::diag::{Error, words};
use crate::play::host::media::media_type;
use crate::play::host::replay::Replay;
use crate::play::host::room::{self, NewRoom};
use crate::play::host::{Finished, Refusal, Results};
use crate::play::studio;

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
    // A zip or a record comes as one text.
    let studio = post(studio).layer(DefaultBodyLimit::max(limits::RECORD_BYTES));
    let is_studio = server.config.studio_token.is_some();
    if is_studio { Router::new().route("/api/studio", studio) } else { Router::new() }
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

async fn games(State(server): Shared, Query(Wishes { lang, packs, .. }): Query<Wishes>) -> Response {
    aside(lang, move || server.catalog.all_choices(packs.as_deref(), lang).map(Json)).await
}

async fn game(
    State(server): Shared,
    Path(id): Path<String>,
    Query(Wishes { lang, packs, .. }): Query<Wishes>,
) -> Response {
    aside(lang, move || server.catalog.choices(&id, packs.as_deref(), lang).map(Json)).await
}

async fn studio(
    State(server): Shared,
    Query(wishes): Query<Wishes>,
    Json(request): Json<serde_json::Value>,
) -> Response {
    aside(wishes.lang, move || studio::answer(&*server, request, wishes.lang).map(Json)).await
}

async fn create(State(server): Shared, Query(wishes): Query<Wishes>, request: Request) -> Response {
    let NewRoom { name, table } =
        match tokio::time::timeout(REQUEST_TIME, Json::from_request(request, &())).await {
            Ok(Ok(Json(room))) => room,
            Ok(Err(rejection)) => return refuse(rejection.status(), rejection.body_text()),
            Err(_) => return refuse(StatusCode::REQUEST_TIMEOUT, words::body_late().say(wishes.lang)),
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
        let (stored, _) = server.read_room(&result.room)?;
        let file = tempfile::NamedTempFile::new()
            .map_err(|error| broken(Error::plain(words::cannot_spool(error))))?;
        let replay = Replay { services: &*server, seats: &result.seats, eyes: wishes.seat, lang };
        let written = replay
            .write(&mut std::io::BufWriter::new(&file), |after_step| stored.game(&*server, Some(after_step)));
        written.map(|()| file).map_err(broken)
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

async fn file(State(server): Shared, Path(id): Path<String>, request: Request) -> Response {
    let Some(file) = lock(&server.media).get(&id).cloned() else {
        return refused(&Refusal::NotFound, Lang::En);
    };
    // A pack's SVG, opened by itself, must not run as a page of this site.
    let policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'";
    let headers = [(header::CONTENT_SECURITY_POLICY, policy), (header::CACHE_CONTROL, "max-age=3600")];
    if file.archive().is_some() {
        let kind = [(header::CONTENT_TYPE, media_type(&id))];
        return aside(Lang::En, move || {
            Ok((headers, kind, file.bytes(limits::MEDIA_BYTES).map_err(broken)?))
        })
        .await;
    }
    (headers, send_file(&file.path, media_type(&id), request).await).into_response()
}

async fn page(address: Uri) -> Response {
    let name =
        Some(address.path().trim_start_matches('/')).filter(|name| !name.is_empty()).unwrap_or("index.html");
    match PAGE.get_file(name) {
        Some(file) => ([(header::CONTENT_TYPE, media_type(name))], file.contents()).into_response(),
        None => refuse(StatusCode::NOT_FOUND, words::no_such_page().say(lang())),
    }
}
