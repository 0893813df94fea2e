//! A tuning run's file: JSON Lines, a header and then one line a step.

use std::path::Path;

use super::tuning::{Design, Step, Tuning};
use plyground_journal::header::Kind;
use plyground_journal::lines::{LineReader, LineWriter};
use plyground_journal::Plan;
use plyground_text::bad_input;

pub const TUNING: Kind = Kind {
    format: "plyground-tuning",
    noun: "tuning run",
    version: 1,
};
const LONGEST_STEP: u64 = 1024 * 1024;

/// Reads a run, which may be going on. `visit` sees it at its start and after each step.
pub fn read(path: &Path, visit: impl FnMut(&Tuning)) -> anyhow::Result<Tuning> {
    let mut lines = LineReader::open(path)?;
    read_steps(TUNING.read(&mut lines)?, &mut lines, visit)
}

/// The plan of the run in a file, unless the file is missing or no run has started in it, and
/// whether it has a step.
pub fn stored_plan(path: &Path) -> anyhow::Result<Option<(Plan, bool)>> {
    if !path.exists() {
        return Ok(None);
    }
    let mut lines = LineReader::open(path)?;
    let Some(design) = TUNING.read_if_started::<Design>(&mut lines)? else {
        return Ok(None);
    };
    Ok(Some((
        design.plan,
        lines.next::<Step>(LONGEST_STEP, "a step")?.is_some(),
    )))
}

fn read_steps(
    design: Design,
    lines: &mut LineReader,
    mut visit: impl FnMut(&Tuning),
) -> anyhow::Result<Tuning> {
    check(&design).map_err(|why| lines.error(&why))?;
    let mut tuning = Tuning::new(design);
    visit(&tuning);
    while let Some(step) = lines.next::<Step>(LONGEST_STEP, "a step")? {
        if !tuning.admits(&step) {
            let expected = tuning.steps_done + 1;
            return Err(lines.error(&format!("this is not step {expected} of this run")));
        }
        tuning.take(step);
        visit(&tuning);
    }
    Ok(tuning)
}

fn check(design: &Design) -> Result<(), String> {
    design.params.iter().try_for_each(|param| param.check())?;
    let mut gains = design.gains.iter().zip(&design.params);
    let is_whole = design.plan.contest.has_seats()
        && design.plan.players.len() == 1
        && design.gains.len() == design.params.len()
        && gains.all(|(it, param)| param.is_frozen() || it.c_end.min(it.r_end) > 0.0)
        && design.steps().min(design.lag) > 0;
    match is_whole {
        true => Ok(()),
        false => Err("the header's settings do not fit together".into()),
    }
}

/// Starts a file where there is none.
pub fn create(path: &Path, design: Design) -> anyhow::Result<(Tuning, LineWriter)> {
    let mut writer = LineWriter::create(path)?;
    writer.append(&TUNING.header(&design))?;
    Ok((Tuning::new(design), writer))
}

/// Leaves a file with only a header.
pub fn restart(writer: &mut LineWriter, design: &Design) -> anyhow::Result<()> {
    writer.cut_to(0)?;
    writer.append(&TUNING.header(design))
}

/// Continues a file that holds the same run, or starts it anew if it holds no step.
pub fn resume(path: &Path, design: Design) -> anyhow::Result<(Tuning, LineWriter)> {
    let mut writer = LineWriter::open(path)?;
    let mut lines = LineReader::open(path)?;
    let stored = TUNING.read_if_started(&mut lines)?;
    let tuning = stored.map(|stored| read_steps(stored, &mut lines, |_| {}));
    let Some(tuning) = tuning.transpose()?.filter(|tuning| tuning.steps_done > 0) else {
        restart(&mut writer, &design)?;
        return Ok((Tuning::new(design), writer));
    };
    let differences = differences(&tuning.design, &design);
    if !differences.is_empty() {
        let (path, differences) = (path.display(), differences.join("\n  "));
        return Err(bad_input!(
            "cannot resume: {path} differs from this command in\n  {differences}"
        ));
    }
    writer.continue_after(&lines)?;
    Ok((tuning, writer))
}

fn differences(stored: &Design, asked: &Design) -> Vec<String> {
    let mut found = stored.plan.differences(&asked.plan);
    if stored.games() != asked.games() {
        let (stored, asked) = (stored.games(), asked.games());
        found.push(format!(
            "games: {stored} against {asked}, which sizes every step"
        ));
    }
    let (old, new) = (&stored.params, &asked.params);
    if old.len() != new.len() {
        found.push(format!("parameters: {} against {}", old.len(), new.len()));
    } else {
        let changed = old.iter().zip(new).filter(|(old, new)| old != new);
        found.extend(changed.map(|(old, _)| format!("the line of the parameter {}", old.name)));
    }
    found
}
