//! Taking HTTP connections, and dropping those that fall silent.

use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio_io_timeout::TimeoutStream;

/// How long a client may take over the head of a request, or over its body, or to send the next.
pub(super) const REQUEST_TIME: Duration = Duration::from_secs(10);

/// How long a client may leave what it is sent unread.
const READING_TIME: Duration = Duration::from_secs(30);

/// `axum::serve` would do this, but gives hyper no timer, and so waits for ever.
pub(super) async fn serve(mut listener: TcpListener, routes: Router) -> ! {
    let routes = TowerToHyperService::new(routes);
    loop {
        // This waits out a shortage of descriptors.
        let (stream, from) = axum::serve::Listener::accept(&mut listener).await;
        let _ = stream.set_nodelay(true);
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(READING_TIME));
        let routes = routes.clone();
        let service = hyper::service::service_fn(move |mut request| {
            request.extensions_mut().insert(ConnectInfo(from));
            hyper::service::Service::call(&routes, request)
        });
        let mut http = hyper::server::conn::http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(REQUEST_TIME);
        tokio::spawn(http.serve_connection(TokioIo::new(Box::pin(stream)), service).with_upgrades());
    }
}
