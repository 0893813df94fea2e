//! Keeps other sites out. The Host shuts out a name that was pointed at this machine, and the
//! Origin shuts out another site's scripts and forms.

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{header, HeaderMap, HeaderName, HeaderValue, Method, StatusCode, Uri};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::http::{Answer, Refusal};
use super::{cpu_think, Shared};
use plyground_text::quoted;

const LOOPBACK_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

/// The origin of an `http` or `https` address, as a browser writes it.
pub fn origin_of(url: &str) -> Result<String, String> {
    let expected = || "expected an address such as http://localhost:3000".to_string();
    let uri: Uri = url.to_lowercase().parse().map_err(|_| expected())?;
    let (scheme, usual_port) = match uri.scheme_str() {
        Some("http") => ("http", 80),
        Some("https") => ("https", 443),
        _ => return Err(expected()),
    };
    let in_name = |sign: char| sign.is_ascii_alphanumeric() || "-_.[:]".contains(sign);
    let is_name = |host: &&str| !host.is_empty() && host.chars().all(in_name);
    let host = uri.host().filter(is_name).ok_or_else(expected)?;
    Ok(match uri.port_u16().filter(|&port| port != usual_port) {
        Some(port) => format!("{scheme}://{host}:{port}"),
        None => format!("{scheme}://{host}"),
    })
}

/// Whether `origin` leads to this server on `port`.
pub(super) fn is_own(origin: &str, port: u16) -> bool {
    let own = |name| origin_of(&format!("http://{name}:{port}"));
    LOOPBACK_NAMES
        .iter()
        .any(|name| own(name).as_deref() == Ok(origin))
}

fn text<'a>(headers: &'a HeaderMap, name: &HeaderName) -> Option<&'a str> {
    Some(headers.get(name)?.to_str().unwrap_or_default())
}

/// The Host, if it names this machine. Any port will do, since a tunnel may change it.
pub(super) fn loopback_host(headers: &HeaderMap) -> Result<Authority, Refusal> {
    let host = text(headers, &header::HOST).unwrap_or_default();
    let authority = host.to_lowercase().parse::<Authority>().ok();
    let local = authority.filter(|it| LOOPBACK_NAMES.contains(&it.host()) && !host.contains('@'));
    local.ok_or_else(|| {
        let host = quoted(host);
        Refusal::forbidden(format!("the Host {host} is not localhost or 127.0.0.1"))
    })
}

pub(super) async fn check(State(server): Shared, request: Request, next: Next) -> Answer {
    let own = format!("http://{}", loopback_host(request.headers())?);
    // A sandboxed frame may still load a route as its own next page, and sends no Origin then.
    let is_framed = request
        .headers()
        .get("sec-fetch-dest")
        .is_some_and(|it| it == "iframe");
    if is_framed && request.uri().path().starts_with("/api/") {
        return Err(Refusal::forbidden("a frame may not load this route"));
    }
    let foreign = text(request.headers(), &header::ORIGIN).filter(|origin| *origin != own);
    let mut response = match foreign {
        None => next.run(request).await,
        Some(origin) => {
            let invited = server.allowed_origins.iter().any(|guest| guest == origin);
            if !invited || request.uri().path() != cpu_think::PATH {
                return Err(Refusal::forbidden(format!(
                    "the Origin {} is foreign; --allow-origin opens {} alone",
                    quoted(origin),
                    cpu_think::PATH
                )));
            }
            serve_allowed_origin(request, next).await
        }
    };
    for (name, value) in [
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        let value = HeaderValue::from_static(value);
        response.headers_mut().insert(name, value);
    }
    Ok(response)
}

async fn serve_allowed_origin(request: Request, next: Next) -> Response {
    let mut granted = HeaderMap::new();
    for (asked, answered) in [
        (header::ORIGIN, header::ACCESS_CONTROL_ALLOW_ORIGIN),
        (
            header::ACCESS_CONTROL_REQUEST_HEADERS,
            header::ACCESS_CONTROL_ALLOW_HEADERS,
        ),
    ] {
        if let Some(value) = request.headers().get(asked) {
            granted.insert(answered, value.clone());
        }
    }
    if request.method() != Method::OPTIONS {
        return (granted, next.run(request).await).into_response();
    }
    let preflight = [
        ("access-control-allow-methods", "POST"),
        ("access-control-allow-private-network", "true"),
    ];
    (StatusCode::NO_CONTENT, granted, preflight).into_response()
}
