//! Files that let a trainer be stopped at any moment and resumed.

use crate::progress;
use anyhow::{Context, Result};
use rayon::prelude::*;
use std::fs::{self, OpenOptions};
use std::io::{Read, Write};
use std::path::Path;

/// Records made between two writes, for each thread.
const CHUNK: usize = 64;

/// Makes the checkpoint folder if it is missing.
pub fn folder(path: &Path) -> Result<&Path> {
    fs::create_dir_all(path).with_context(|| format!("cannot make {}", path.display()))?;
    Ok(path)
}

/// Replaces a file in one step, so that a kill leaves the old contents or the new.
pub fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let partial = path.with_extension("partial");
    fs::write(&partial, contents)
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// The text in `path`; if there is no such file, `make` gives it and it is saved.
pub fn text(path: &Path, make: impl FnOnce() -> Result<String>) -> Result<String> {
    if path.exists() {
        return fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()));
    }
    let made = make()?;
    save(path, &made)?;
    Ok(made)
}

/// Records number `0..count`, such as self-play games. Those already in `path` are read,
/// and the rest are made on all threads and appended. `make` gets a record's number and
/// some scratch space, and its result must depend on the number alone.
pub fn records<S>(
    path: &Path,
    count: usize,
    scratch: impl Fn() -> S + Sync,
    make: impl Fn(&mut S, usize) -> Vec<u8> + Sync,
) -> Result<Vec<Vec<u8>>> {
    let failure = || format!("cannot use the checkpoint {}", path.display());
    let mut file = (OpenOptions::new().read(true).append(true).create(true))
        .open(path)
        .with_context(failure)?;
    let mut stored = Vec::new();
    file.read_to_end(&mut stored).with_context(failure)?;
    let (mut records, whole_bytes) = split_records(&stored);
    file.set_len(whole_bytes as u64).with_context(failure)?;
    records.truncate(count);

    let bar = progress::bar(&path.display().to_string(), count).with_position(records.len() as u64);
    bar.reset_eta();
    while records.len() < count {
        let end = count.min(records.len() + CHUNK * rayon::current_num_threads());
        let numbers = (records.len()..end).into_par_iter().with_min_len(CHUNK / 8);
        let mut bytes = Vec::new();
        for record in numbers.map_init(&scratch, &make).collect::<Vec<_>>() {
            bytes.extend(u32::try_from(record.len())?.to_le_bytes());
            bytes.extend(&record);
            records.push(record);
        }
        file.write_all(&bytes).with_context(failure)?;
        bar.set_position(end as u64);
    }
    bar.finish_and_clear();
    Ok(records)
}

/// The whole records in a file, each stored after its length, and the bytes that they take.
fn split_records(stored: &[u8]) -> (Vec<Vec<u8>>, usize) {
    let (mut records, mut rest) = (Vec::new(), stored);
    while let Some((record, after)) = rest
        .split_first_chunk()
        .and_then(|(length, body)| body.split_at_checked(u32::from_le_bytes(*length) as usize))
    {
        records.push(record.to_vec());
        rest = after;
    }
    (records, stored.len() - rest.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_torn_file_resumes_without_making_a_whole_record_again() {
        let path = std::env::temp_dir().join(format!("plyground-records-{}", std::process::id()));
        records(&path, 5, || (), |(), n| vec![n as u8; 3]).unwrap();
        let stored = fs::read(&path).unwrap();
        fs::write(&path, &stored[..stored.len() - 1]).unwrap();

        let resumed = records(&path, 6, || (), |(), n| vec![10 * n as u8]).unwrap();
        let firsts: Vec<u8> = resumed.iter().map(|record| record[0]).collect();
        assert_eq!(firsts, [0, 1, 2, 3, 40, 50]);
        assert_eq!(records(&path, 6, || (), |(), _| vec![]).unwrap(), resumed);
        fs::remove_file(&path).unwrap();
    }
}
