//! The first line of a stored file, which names its format and that format's version.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::Serialize;
use serde_json::Value;

use crate::lines::LineReader;
use plyground_text::bad_input;

const LONGEST_HEADER: u64 = 1 << 20;

/// A kind of stored file.
pub struct Kind {
    pub format: &'static str,
    /// Its name in messages.
    pub noun: &'static str,
    /// The latest. This release reads that and all earlier ones.
    pub version: u64,
}

#[derive(Serialize)]
struct Header<'a, T> {
    format: &'static str,
    version: u64,
    #[serde(flatten)]
    rest: &'a T,
}

impl Kind {
    /// The header of a new file, with the keys of `rest`.
    pub fn header<'a>(&self, rest: &'a impl Serialize) -> impl Serialize + 'a {
        Header {
            format: self.format,
            version: self.version,
            rest,
        }
    }

    pub fn read<T: DeserializeOwned>(&self, lines: &mut LineReader) -> anyhow::Result<T> {
        let header = self.read_if_started(lines)?;
        let path = lines.path().display();
        header.ok_or_else(|| bad_input!("{path} is empty, or ends within its header"))
    }

    /// `None` is a file that holds no more than the start of a header.
    pub fn read_if_started<T: DeserializeOwned>(
        &self,
        lines: &mut LineReader,
    ) -> anyhow::Result<Option<T>> {
        let expected = format!("the header of a {}", self.noun);
        let foreign = format!("this is not {expected}");
        let parse = |line: &[u8]| match line.starts_with(b"{") || line.starts_with(b"\xff\xfe") {
            true => serde_json::from_slice(line),
            false => Ok(Value::Null),
        };
        let Some(json) = lines.next_with(LONGEST_HEADER, &expected, parse)? else {
            let (start, found) = (self.start(), lines.line());
            let ours = found.starts_with(&start) || start.starts_with(found);
            return ours.then_some(None).ok_or_else(|| lines.error(&foreign));
        };
        if json["format"] != self.format {
            return Err(lines.error(&foreign));
        }
        let (noun, latest) = (self.noun, self.version);
        if let Some(newer) = json["version"].as_u64().filter(|&it| it > latest) {
            return Err(lines.error(&format!(
                "the {noun} has version {newer}; this referee reads up to {latest}"
            )));
        }
        let header = serde_json::from_value(json);
        header.map_err(|error| lines.error(&format!("a bad header: {error}")))
    }

    /// Whether a file begins as this kind does, however it goes on.
    pub fn begins(&self, path: &Path) -> bool {
        LineReader::open(path).is_ok_and(|mut lines| {
            let _ = lines.next_with(LONGEST_HEADER, "", |_| Ok(()));
            lines.line().starts_with(&self.start())
        })
    }

    fn start(&self) -> Vec<u8> {
        format!(r#"{{"format":"{}""#, self.format).into()
    }
}
