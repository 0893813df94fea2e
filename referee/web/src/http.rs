//! JSON in and out, and refusals that name their cause.

use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::{header, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use serde::Serialize;
use serde_json::json;

/// The most bytes in a request or a message, unless it is a journal.
pub(super) const SMALL_BODY: usize = 4096;
const BODY_TIME: Duration = Duration::from_secs(60);

/// A status, and the cause that goes out as `{"error": cause}`.
pub(super) struct Refusal(pub StatusCode, pub String);

pub(super) type Answer = Result<Response, Refusal>;

impl Refusal {
    pub fn bad(cause: impl Into<String>) -> Refusal {
        Refusal(StatusCode::BAD_REQUEST, cause.into())
    }

    pub fn missing(cause: impl Into<String>) -> Refusal {
        Refusal(StatusCode::NOT_FOUND, cause.into())
    }

    pub fn forbidden(cause: impl Into<String>) -> Refusal {
        Refusal(StatusCode::FORBIDDEN, cause.into())
    }
}

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Refusal {
        let status = match error.is::<plyground_text::BadInput>() {
            true => StatusCode::BAD_REQUEST,
            false => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Refusal(status, format!("{error:#}"))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, json_response(&json!({"error": self.1}))).into_response()
    }
}

pub(super) fn json_response(value: &impl Serialize) -> Response {
    json_text(serde_json::to_string(value).unwrap_or_default())
}

pub(super) fn json_text(text: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], text).into_response()
}

/// `advice` says what to do with a file that is too large.
pub(super) async fn read_file(body: Body, limit: usize, advice: &str) -> Result<Bytes, Refusal> {
    let too_large = format!("the file is over {} MB; {advice}", limit >> 20);
    read_body(body, limit, too_large).await
}

async fn read_body(body: Body, limit: usize, too_large: String) -> Result<Bytes, Refusal> {
    let read = tokio::time::timeout(BODY_TIME, axum::body::to_bytes(body, limit)).await;
    let slow = |_| {
        Refusal(
            StatusCode::REQUEST_TIMEOUT,
            "the body did not arrive".into(),
        )
    };
    read.map_err(slow)?
        .map_err(|_| Refusal(StatusCode::PAYLOAD_TOO_LARGE, too_large))
}

/// The content type is not looked at: old pages send JSON under any.
pub(super) async fn read_json<T: DeserializeOwned>(body: Body) -> Result<T, Refusal> {
    let too_large = format!("the body is over {SMALL_BODY} bytes, or was cut short");
    let bytes = read_body(body, SMALL_BODY, too_large).await?;
    let text = plyground_text::decode(&bytes, "the body")?;
    serde_json::from_str(&text).map_err(|why| Refusal::bad(format!("bad JSON: {why}")))
}

pub(super) async fn wrong_method(method: Method, uri: Uri) -> Refusal {
    let cause = format!("{} does not take {method}", uri.path());
    Refusal(StatusCode::METHOD_NOT_ALLOWED, cause)
}
