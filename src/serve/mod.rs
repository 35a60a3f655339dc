//! `ferz serve`: the page and its JSON routes, on this machine only. `docs/page.md` describes them.

mod routes;
mod work;

use std::net::TcpListener;
use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::{get, post};
use ferz_show::Language;
use ferz_solve::Settings;
use tokio::sync::Semaphore;

const MAX_BODY_BYTES: usize = 1 << 20;
const MAX_QUESTIONS_AT_ONCE: usize = 8;
const POLICY: &str =
    "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'; form-action 'none'; base-uri 'none'";

macro_rules! assets {
    ($($path:literal: $file:literal as $type:literal,)*) => { [$(($path, concat!($type, "; charset=utf-8"), include_str!(concat!("../../web/", $file)))),*] };
}

const ASSETS: [(&str, &str, &str); 10] = assets! {
    "/": "index.html" as "text/html",
    "/style.css": "style.css" as "text/css",
    "/api.js": "api.js" as "text/javascript",
    "/board.js": "board.js" as "text/javascript",
    "/edit.js": "edit.js" as "text/javascript",
    "/main.js": "main.js" as "text/javascript",
    "/questions.js": "questions.js" as "text/javascript",
    "/refresh.js": "refresh.js" as "text/javascript",
    "/state.js": "state.js" as "text/javascript",
    "/view.js": "view.js" as "text/javascript",
};

struct Server {
    port: u16,
    /// The limits for every question.
    settings: Settings,
    /// For a question that names no language.
    language: Language,
    seats: Arc<Semaphore>,
}

/// Serves until the process ends.
pub(crate) fn serve(listener: TcpListener, settings: Settings, language: Language) -> std::io::Result<()> {
    let server = Arc::new(Server {
        port: listener.local_addr()?.port(),
        settings,
        language,
        seats: Arc::new(Semaphore::new(MAX_QUESTIONS_AT_ONCE)),
    });
    let pages = ASSETS.into_iter().fold(Router::new(), |router, (path, kind, text)| {
        router.route(path, get(move || async move { ([(CONTENT_TYPE, kind)], text) }))
    });
    let router = pages
        .route("/api/{route}", post(work::answer))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::clone(&server), guard))
        .with_state(server);
    listener.set_nonblocking(true)?;
    // Questions run on threads of their own, so one thread is enough for the connections.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let listener = axum::serve::ListenerExt::tap_io(tokio::net::TcpListener::from_std(listener)?, |stream| {
            _ = stream.set_nodelay(true)
        });
        axum::serve(listener, router).await
    })
}

/// Any web page can make a browser call this port, by its address or by a name that it controls.
async fn guard(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    let is_own = |host: &str| {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && port.parse() == Ok(server.port)
    };
    let [host, origin] =
        [HOST, ORIGIN].map(|name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default()));
    if !host.is_some_and(is_own) || !origin.is_none_or(|origin| origin.strip_prefix("http://").is_some_and(is_own)) {
        return work::refusal(StatusCode::FORBIDDEN, "ferz answers only its own page, at 127.0.0.1 or localhost");
    }
    let mut response = next.run(request).await;
    let headers = [(CONTENT_SECURITY_POLICY, POLICY), (X_CONTENT_TYPE_OPTIONS, "nosniff"), (CACHE_CONTROL, "no-cache")];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
