//! Files of JSON Lines that are appended to, and that a kill may cut at any byte.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Context;
use serde::de::DeserializeOwned;
use serde::Serialize;

use plyground_text::bad_input;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
/// A power cut loses at most this much; a killed referee loses nothing.
const SYNC_EVERY: Duration = Duration::from_secs(5);
const LOCK_TRIES: u32 = 5;
const LOCK_PAUSE: Duration = Duration::from_millis(20);

/// Reads one object a line. It passes over blank lines and a byte-order mark.
pub struct LineReader {
    path: PathBuf,
    file: BufReader<File>,
    line: Vec<u8>,
    lines_read: u64,
    bytes_read: u64,
    /// The length of the file up to the end of the last object read.
    sound_bytes: u64,
    sound_lines: u64,
    ends_in_newline: bool,
    torn: bool,
}

impl LineReader {
    pub fn open(path: &Path) -> anyhow::Result<LineReader> {
        let file = File::open(path).map_err(|error| unreadable(path, &error))?;
        Ok(LineReader {
            path: path.into(),
            file: BufReader::new(file),
            line: Vec::new(),
            lines_read: 0,
            bytes_read: 0,
            sound_bytes: 0,
            sound_lines: 0,
            ends_in_newline: true,
            torn: false,
        })
    }

    /// The next line, of up to `longest` bytes. `expected` names it in an error: "a game".
    pub fn next_with<T>(
        &mut self,
        longest: u64,
        expected: &str,
        parse: impl FnOnce(&[u8]) -> serde_json::Result<T>,
    ) -> anyhow::Result<Option<T>> {
        if self.torn || !self.read_line(longest)? {
            return Ok(None);
        }
        let whole = self.line.ends_with(b"\n");
        // A power cut can leave zeros in place of the last bytes.
        let written = self.line.iter().rposition(|&byte| byte != 0);
        let text = &self.line[..written.map_or(0, |last| last + 1)];
        match parse(text) {
            Ok(value) => {
                self.sound_bytes = self.bytes_read - (self.line.len() - text.len()) as u64;
                self.sound_lines = self.lines_read - u64::from(!whole);
                self.ends_in_newline = whole;
                Ok(Some(value))
            }
            // Only what could grow into a whole line is taken for a torn one, and may be dropped.
            Err(error) if !whole && error.is_eof() => {
                self.torn = true;
                Ok(None)
            }
            Err(error) => Err(self.damage(&format!("expected {expected}: {error}"))),
        }
    }

    pub fn next<T: DeserializeOwned>(
        &mut self,
        longest: u64,
        expected: &str,
    ) -> anyhow::Result<Option<T>> {
        self.next_with(longest, expected, |line| serde_json::from_slice(line))
    }

    /// Goes back to the end of the last object, to read what has been written since.
    pub fn look_again(&mut self) -> anyhow::Result<()> {
        let failure = |error| unreadable(&self.path, &error);
        let mut file = File::open(&self.path).map_err(failure)?;
        if file.metadata().map_err(failure)?.len() < self.sound_bytes {
            return Err(bad_input!("{} has shrunk", self.path.display()));
        }
        file.seek(SeekFrom::Start(self.sound_bytes))
            .map_err(failure)?;
        (self.file, self.torn) = (BufReader::new(file), false);
        (self.bytes_read, self.lines_read) = (self.sound_bytes, self.sound_lines);
        Ok(())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether reading ended at a last line that was cut short.
    pub fn is_torn(&self) -> bool {
        self.torn
    }

    /// The line last read, as it stands in the file.
    pub fn line(&self) -> &[u8] {
        &self.line
    }

    /// The length of the file up to the end of the last object read.
    pub fn sound_bytes(&self) -> u64 {
        self.sound_bytes
    }

    /// Bad input in the line last read.
    pub fn error(&self, why: &str) -> anyhow::Error {
        bad_input!("{}, line {}: {why}", self.path.display(), self.lines_read)
    }

    /// As `error`, unless the file's line breaks or encoding are the real cause.
    fn damage(&self, why: &str) -> anyhow::Error {
        self.error(if self.line.windows(3).any(|three| three == b"}\r{") {
            "its lines end in CR alone; save the file with LF or CRLF"
        } else if matches!(self.line[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            "it is UTF-16; save the file as UTF-8"
        } else {
            why
        })
    }

    /// Reads up to the next line that is not blank, and says whether there is one.
    fn read_line(&mut self, longest: u64) -> anyhow::Result<bool> {
        loop {
            self.line.clear();
            let mut allowed = self.file.by_ref().take(longest + 1);
            let read = allowed.read_until(b'\n', &mut self.line);
            let length = read.map_err(|error| unreadable(&self.path, &error))? as u64;
            if length == 0 {
                return Ok(false);
            }
            self.lines_read += 1;
            self.bytes_read += length;
            if length > longest {
                return Err(self.damage(&format!("the line is over {} MB", longest >> 20)));
            }
            if self.lines_read == 1 && self.line.starts_with(BYTE_ORDER_MARK) {
                self.line.drain(..BYTE_ORDER_MARK.len());
            }
            if !self.line.trim_ascii().is_empty() {
                return Ok(true);
            }
        }
    }
}

fn unreadable(path: &Path, error: &std::io::Error) -> anyhow::Error {
    bad_input!("cannot read {}: {error}", path.display())
}

/// Appends to a file, which it keeps locked unless it is `shared`.
pub struct LineWriter {
    path: PathBuf,
    file: File,
    /// A file that was replaced stays locked, against a referee that had opened it already.
    replaced: Option<File>,
    synced: Instant,
    /// Follows the message of a failed write.
    advice: &'static str,
}

impl LineWriter {
    /// Starts a file where there is none.
    pub fn create(path: &Path) -> anyhow::Result<LineWriter> {
        Self::lock(path, OpenOptions::new().create_new(true))
    }

    /// Opens a file, or starts it. Call `continue_after` or `cut_to` before `append`.
    pub fn open(path: &Path) -> anyhow::Result<LineWriter> {
        Self::lock(path, OpenOptions::new().create(true).truncate(false))
    }

    /// Opens a file whose writers take turns by a lock of their own.
    pub fn shared(path: &Path) -> anyhow::Result<LineWriter> {
        Self::unlocked(path, &mut OpenOptions::new())
    }

    /// Drops what follows the last object of a file that `reader` has read to its end.
    pub fn continue_after(&mut self, reader: &LineReader) -> anyhow::Result<()> {
        self.cut_to(reader.sound_bytes)?;
        if !reader.ends_in_newline {
            self.write(b"\n")?;
        }
        Ok(())
    }

    /// Keeps the first `length` bytes, and goes on from there.
    pub fn cut_to(&mut self, length: u64) -> anyhow::Result<()> {
        let cut = self.file.set_len(length);
        let moved = cut.and_then(|()| self.file.seek(SeekFrom::Start(length)));
        moved.map(drop).with_context(|| self.failure())
    }

    /// Puts a line in place of the first `length` bytes. A whole copy takes the file's
    /// place, so a kill leaves either the old file or the new one.
    pub fn replace_start(&mut self, length: u64, value: &impl Serialize) -> anyhow::Result<()> {
        let copy = self.copy_with_start(length, &line_of(value)?);
        let copy = copy.with_context(|| self.failure())?;
        self.replaced = Some(std::mem::replace(&mut self.file, copy));
        Ok(())
    }

    pub fn append(&mut self, value: &impl Serialize) -> anyhow::Result<()> {
        self.write(&line_of(value)?)?;
        if self.synced.elapsed() > SYNC_EVERY {
            self.sync()?;
        }
        Ok(())
    }

    pub fn sync(&mut self) -> anyhow::Result<()> {
        self.synced = Instant::now();
        self.file.sync_data().with_context(|| self.failure())
    }

    fn lock(path: &Path, options: &mut OpenOptions) -> anyhow::Result<LineWriter> {
        let writer = Self::unlocked(path, options)?;
        match take_lock(&writer.file) {
            true => Ok(LineWriter {
                advice: " (--resume continues it)",
                ..writer
            }),
            false => Err(bad_input!("another referee is writing {}", path.display())),
        }
    }

    fn unlocked(path: &Path, options: &mut OpenOptions) -> anyhow::Result<LineWriter> {
        let shown = path.display();
        let opened = options.read(true).write(true).open(path);
        let file = opened.map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => {
                bad_input!("{shown} exists; add --resume to continue it, or name another file")
            }
            ErrorKind::StorageFull => anyhow::anyhow!("cannot write {shown}: {error}"),
            _ => bad_input!("cannot write {shown}: {error}"),
        })?;
        Ok(LineWriter {
            path: path.into(),
            file,
            replaced: None,
            synced: Instant::now(),
            advice: "",
        })
    }

    fn copy_with_start(&mut self, length: u64, start: &[u8]) -> std::io::Result<File> {
        let path = self.path.canonicalize()?;
        let mut copy = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        let file = copy.as_file_mut();
        file.set_permissions(self.file.metadata()?.permissions())?;
        file.write_all(start)?;
        self.file.seek(SeekFrom::Start(length))?;
        std::io::copy(&mut self.file, file)?;
        file.sync_data()?;
        take_lock(file);
        match copy.persist(&path) {
            // Windows replaces no file that is open, and so none that another referee has.
            Err(refused) if refused.error.kind() == ErrorKind::PermissionDenied => {
                self.file = refused.file.as_file().try_clone()?;
                Ok(refused.file.persist(path)?)
            }
            replaced => Ok(replaced?),
        }
    }

    fn write(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.file.write_all(bytes).with_context(|| self.failure())
    }

    fn failure(&self) -> String {
        let path = self.path.display();
        format!("cannot write {path}{}", self.advice)
    }
}

/// False if another process keeps it. A file system without locks still takes journals.
fn take_lock(file: &File) -> bool {
    // `is_being_written` holds the lock for a moment, and must not turn a writer away.
    (0..LOCK_TRIES).any(|tries| {
        std::thread::sleep(LOCK_PAUSE * tries);
        let taken = plyground_process::try_lock(file);
        !matches!(taken, Err(TryLockError::WouldBlock))
    })
}

/// Whether a `LineWriter` has the file locked. `None` if its file system cannot tell.
pub fn is_being_written(path: &Path) -> Option<bool> {
    // Two threads that asked at once would take each other for a writer.
    static ASKING: Mutex<()> = Mutex::new(());
    let _alone = ASKING.lock();
    let file = File::open(path).ok()?;
    match plyground_process::try_lock(&file) {
        Ok(()) => Some(false),
        Err(TryLockError::WouldBlock) => Some(true),
        Err(TryLockError::Error(_)) => None,
    }
}

fn line_of(value: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(line)
}
