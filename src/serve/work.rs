//! Runs one request on a thread of its own, streams its progress, and stops it when the client leaves.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::rejection::BytesRejection;
use axum::extract::{Path, State};
use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use ferz_model::InputError;
use ferz_solve::{Error, OnProgress, Run, Settings};
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

use super::routes::{self, Ask};
use super::{MAX_QUESTIONS_AT_ONCE, Server};

const LINES: &str = "application/x-ndjson";
const TIME_LIMIT: Duration = Duration::from_secs(600);
const MEMORY_LIMIT: u64 = 1 << 30;
/// A cancelled question takes a moment to give up its seat.
const WAIT_FOR_SEAT: Duration = Duration::from_millis(500);

/// Lives as long as the client waits.
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

fn reply(status: StatusCode, body: &Value) -> Response {
    (status, [(CONTENT_TYPE, "application/json")], body.to_string()).into_response()
}

pub(super) fn refusal(status: StatusCode, message: &str) -> Response {
    reply(status, &json!({ "error": message }))
}

fn outcome(result: Result<Value, Error>) -> (StatusCode, Value) {
    let (status, kind) = match &result {
        Ok(_) => (StatusCode::OK, ""),
        Err(Error::Input(_)) => (StatusCode::BAD_REQUEST, "input"),
        Err(Error::Internal(_)) => (StatusCode::INTERNAL_SERVER_ERROR, "fault"),
        Err(_) => (StatusCode::UNPROCESSABLE_ENTITY, "limit"),
    };
    (status, result.unwrap_or_else(|error| json!({ "error": error.to_string(), "kind": kind })))
}

pub(super) async fn answer(
    State(server): State<Arc<Server>>,
    Path(route): Path<String>,
    headers: HeaderMap,
    body: Result<Bytes, BytesRejection>,
) -> Response {
    let Some(handler) = routes::named(&route) else { return refusal(StatusCode::NOT_FOUND, "there is no such route") };
    let mut ask: Ask = match body.map(|body| serde_json::from_slice(&body)) {
        Ok(Ok(ask)) => ask,
        Ok(Err(error)) => {
            return refusal(StatusCode::BAD_REQUEST, &InputError::in_json("bad request", &error, 0).to_string());
        }
        Err(rejection) => return refusal(rejection.status(), &rejection.body_text()),
    };
    ask.lang.get_or_insert(server.language);
    let Ok(Ok(seat)) = tokio::time::timeout(WAIT_FOR_SEAT, Arc::clone(&server.seats).acquire_owned()).await else {
        return refusal(
            StatusCode::TOO_MANY_REQUESTS,
            &format!("ferz is already working on {MAX_QUESTIONS_AT_ONCE} questions"),
        );
    };

    let (sender, mut receiver) = mpsc::channel(4);
    let (cancelled, streams) =
        (Arc::new(AtomicBool::new(false)), headers.get(ACCEPT).is_some_and(|accept| accept == LINES));
    let (guard, reporter) = (CancelOnDrop(Arc::clone(&cancelled)), sender.clone());
    let on_progress: OnProgress = Arc::new(move |progress| {
        _ = reporter.try_send((
            StatusCode::OK,
            json!({ "progress": { "fraction": progress.fraction, "seconds_left": progress.seconds_left } }),
        ));
    });
    let (longest, asked) = (
        server.settings.time_limit.unwrap_or(TIME_LIMIT),
        ask.seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
    );
    let settings = Settings {
        time_limit: Some(asked.map_or(longest, |asked| asked.min(longest))),
        memory_limit: server.settings.memory_limit.or(Some(MEMORY_LIMIT)),
        on_progress: streams.then_some(on_progress),
        cancelled,
        ..server.settings.clone()
    };
    tokio::task::spawn_blocking(move || {
        let result = Run::new(settings).and_then(|run| ask.answer(handler, &run));
        drop(seat);
        _ = sender.blocking_send(outcome(result));
    });
    if !streams {
        let (status, body) = receiver
            .recv()
            .await
            .unwrap_or_else(|| outcome(Err(Error::Internal("the question ended without an answer".into()))));
        return reply(status, &body);
    }
    let lines = ReceiverStream::new(receiver).map(move |(_, line)| {
        let _held_by_the_stream = &guard;
        Ok::<_, Infallible>(format!("{line}\n"))
    });
    ([(CONTENT_TYPE, LINES)], Body::from_stream(lines)).into_response()
}
