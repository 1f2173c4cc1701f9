//! Which requests an exercise's code may make.

use oxiri::Iri;
use serde::Deserialize;

/// A request as the code made it. Nothing in it can be trusted.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct HttpRequest {
    pub origin: String,
    pub path: String,
    pub method: String,
    pub headers: Vec<(String, String)>,
    /// Base64.
    pub body: String,
}

/// Headers that `http.client` adds and the browser sets itself. Passing them on would need a preflight.
const BROWSERS_OWN: [&str; 5] = ["host", "user-agent", "accept-encoding", "connection", "content-length"];

impl HttpRequest {
    /// The URL to fetch, or why there is none. It starts with the author's text, never the code's.
    pub fn url(&self, allowed_origins: &[String]) -> Result<String, String> {
        let wanted = origin(&self.origin);
        match allowed_origins
            .iter()
            .filter_map(|allowed| origin(allowed))
            .find(|allowed| Some(allowed) == wanted.as_ref())
        {
            Some(allowed) if self.path.starts_with('/') => Ok(allowed + &self.path),
            _ => Err(format!("this exercise may not reach {}", wanted.as_ref().unwrap_or(&self.origin))),
        }
    }

    pub fn headers_to_send(&self) -> impl Iterator<Item = &(String, String)> {
        self.headers.iter().filter(|(name, _)| !BROWSERS_OWN.iter().any(|own| name.eq_ignore_ascii_case(own)))
    }
}

/// The usual spelling of an `http` or `https` origin; `None` for any other text.
pub fn origin(text: &str) -> Option<String> {
    let url = Iri::parse(text.trim().to_ascii_lowercase()).ok()?;
    let default_port = match url.scheme() {
        "http" => ":80",
        "https" => ":443",
        _ => return None,
    };
    let host = url.authority().filter(|host| !host.is_empty() && !host.contains(['@', '*']))?;
    let is_bare = matches!(url.path(), "" | "/") && url.query().is_none() && url.fragment().is_none();
    is_bare.then(|| format!("{}://{}", url.scheme(), host.strip_suffix(default_port).unwrap_or(host)))
}

/// A response as `http.client` reads one. The browser has already undone any compression.
pub fn http_response(status: u16, reason: &str, headers: &[(String, String)], body: &[u8]) -> Vec<u8> {
    let is_stale =
        |name: &str| matches!(name, "content-length" | "content-encoding" | "transfer-encoding" | "connection");
    let mut head = format!("HTTP/1.1 {status} {reason}\r\ncontent-length: {}\r\nconnection: close\r\n", body.len());
    for (name, value) in headers.iter().filter(|(name, _)| !is_stale(name)) {
        head += &format!("{name}: {value}\r\n");
    }
    [head.as_bytes(), b"\r\n", body].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(origin: &str, path: &str) -> Option<String> {
        let request = HttpRequest {
            origin: origin.into(),
            path: path.into(),
            method: "GET".into(),
            headers: Vec::new(),
            body: String::new(),
        };
        request.url(&["https://API.example.org/".into()]).ok()
    }

    #[test]
    fn a_listed_origin_is_reached_however_it_is_spelt() {
        assert_eq!(url("https://api.example.org:443", "/a?b").as_deref(), Some("https://api.example.org/a?b"));
    }

    #[test]
    fn near_misses_of_a_listed_origin_are_refused() {
        for origin in [
            "http://api.example.org:80",
            "https://api.example.org:444",
            "https://api.example.org.test",
            "https://api.example.org@x.test",
        ] {
            assert_eq!(url(origin, "/"), None, "{origin}");
        }
        for path in ["@x.test/", ".x.test/", ":444/", ""] {
            assert_eq!(url("https://api.example.org", path), None, "{path}");
        }
    }
}
