//! What a program does before `main`, as one list for all its sources.
//!
//! GCC puts all of a file's initialisers in one function, whose registers and stack depend on
//! the whole file. So that function is listed by its operations, numbers and symbols alone.

use crate::c::check::assembly::{operands, tokens, Kind, PieceId, Program};
use crate::c::check::symbols::{is_guard, shown};
use crate::c::text::lines::is_among;
use std::collections::{BTreeSet, HashSet};

/// Each source that includes `<iostream>` has this, and only the first of them does anything.
const STREAMS: &str = "_ZStL8__ioinit";
/// Besides moves, the instructions that come and go with the choice of registers.
const CARRIERS: &str = "leaq leal addq pushq popq testb testl testq cmpb cmpl cmpq nop \
    add cmp ldr str ldp stp";
const FRAME_REGISTERS: &str = "%rbp %rsp sp x29";

/// A line, and the object whose names it has.
pub struct Action {
    pub object: usize,
    pub line: String,
}

pub fn actions(program: &Program) -> Vec<Action> {
    let objects = program.objects.iter().enumerate();
    let hooks = objects.flat_map(|(object, it)| it.hooks.iter().map(move |hook| (object, hook)));
    let mut hooks = Vec::from_iter(hooks);
    // A section's name ends in its priority, and those without one come last.
    hooks.sort_by_key(|(_, (section, _))| (!section.ends_with(char::is_numeric), section));
    let mut lister = Lister {
        program,
        guards: HashSet::new(),
        actions: Vec::new(),
    };
    for (object, (section, function)) in hooks {
        lister.call(object, section, function);
    }
    lister.actions
}

struct Lister<'a> {
    program: &'a Program,
    /// The shared variables that have been initialised, by their guards.
    guards: HashSet<&'a str>,
    actions: Vec<Action>,
}

impl<'a> Lister<'a> {
    fn call(&mut self, object: usize, section: &str, function: &str) {
        let Some((id, _)) = self.program.find(object, function) else {
            return;
        };
        let lines = &self.program.piece(id).lines;
        let mut names = lines.iter().flat_map(|line| operands(line));
        if function.starts_with("_GLOBAL__") {
            let is_other =
                |name: &&str| self.program.find(object, name).is_some_and(|it| it.0 != id);
            let callees = Vec::from_iter(names.filter(is_other));
            callees.iter().for_each(|it| self.call(object, section, it));
        } else if function.contains("__static_initialization_and_destruction") {
            self.merged(id);
        } else if !function.starts_with("__cxx_global_var_init")
            || !names.clone().any(|name| name == STREAMS)
                && (names.find(|it| is_guard(it))).is_none_or(|guard| self.guards.insert(guard))
        {
            let line = format!("{section} {function}");
            self.actions.push(Action { object, line });
        }
    }

    /// Lists GCC's function of initialisers.
    fn merged(&mut self, id: PieceId) {
        let piece = self.program.piece(id);
        let is_jump = |at: &usize| self.jump(id, *at).is_some();
        let mut path = self.normal_path(id);
        // Before version 13, it starts by testing two arguments.
        if piece.name.ends_with("ii") {
            let second = path.iter().copied().filter(is_jump).nth(1);
            path.retain(|&at| Some(at) > second);
        }
        let mut skipped = 0;
        for at in path {
            let line = &piece.lines[at];
            if at < skipped {
                continue;
            }
            let mut later = at..piece.lines.len();
            let guard = operands(line).find(|name| is_guard(name));
            let end = if operands(line).any(|name| name == STREAMS) {
                later
                    .find(|&at| piece.lines[at].contains("atexit"))
                    .map(|at| at + 1)
            } else {
                guard.and_then(|guard| self.idle_block(id, at, guard))
            };
            match (end, self.jump(id, at)) {
                (Some(end), _) => skipped = end,
                (None, Some(_)) if is_unconditional(line) => {}
                (None, Some(_)) => self.add(id, tokens(line).next().map(String::from)),
                (None, None) => self.add(id, essence(line)),
            }
        }
    }

    /// The end of the block that tests a guard at a line, if that block does nothing.
    fn idle_block(&mut self, id: PieceId, at: usize, guard: &'a str) -> Option<usize> {
        let lines = &self.program.piece(id).lines;
        let (test, end) = (at..lines.len()).find_map(|at| Some((at, self.jump(id, at)?)))?;
        let uses_guard = |line: &String| operands(line).any(|name| name == guard);
        // The block sets the guard just after the test, and that mention opens no block.
        lines.get(test..end)?.iter().find(|line| uses_guard(line))?;
        let is_empty = lines[test..end].iter().all(|line| {
            let mut names = operands(line).filter(|&name| name != guard);
            !names.any(|name| {
                name.starts_with('_') || self.program.find(id.0, name).is_some_and(|it| it.0 != id)
            })
        });
        (!self.guards.insert(guard) || is_empty).then_some(end)
    }

    fn add(&mut self, (object, _): PieceId, line: Option<String>) {
        self.actions
            .extend(line.map(|line| Action { object, line }));
    }

    /// The line that a line of a function may jump to.
    fn jump(&self, id: PieceId, at: usize) -> Option<usize> {
        let places = operands(&self.program.piece(id).lines[at]);
        let mut places = places.filter_map(|name| self.program.find(id.0, name));
        places.find(|place| place.0 == id).map(|place| place.1)
    }

    /// The lines that run unless something throws, which ends the program here.
    fn normal_path(&self, id: PieceId) -> BTreeSet<usize> {
        let lines = &self.program.piece(id).lines;
        let (mut path, mut pending) = (BTreeSet::new(), vec![0]);
        while let Some(at) = pending.pop() {
            if lines.get(at).is_some_and(|line| !line.starts_with("ret")) && path.insert(at) {
                pending.extend(self.jump(id, at));
                pending.extend((!is_unconditional(&lines[at])).then_some(at + 1));
            }
        }
        path
    }
}

fn is_unconditional(line: &str) -> bool {
    matches!(tokens(line).next(), Some("jmp" | "b"))
}

/// An instruction without its registers and its places on the stack, if anything is left.
fn essence(line: &str) -> Option<String> {
    let all = Vec::from_iter(tokens(line));
    let is_frame = |at: usize| all.get(at).is_some_and(|it| is_among(it, FRAME_REGISTERS));
    let moves_frame = (1..all.len()).any(|at| is_frame(at) && all[at - 1] != "(");
    if moves_frame || all[0].starts_with('.') || is_among(all[0], "leave endbr64 vzeroupper") {
        return None;
    }
    let is_register = |token: &str| {
        let number = token.strip_prefix(['w', 'x', 'v', 'q', 'd', 's']);
        token.starts_with('%') || number.is_some_and(|it| it.parse::<u8>().is_ok())
    };
    let is_value = |&at: &usize| {
        let at_number = at + usize::from(all[at] == "-");
        let is_mark = all[at].len() == 1 && is_among(all[at], ", ( ) [ ] $ #");
        let is_offset = all.get(at_number + 1) == Some(&"(") && is_frame(at_number + 2);
        !(is_mark || is_register(all[at]) || is_offset)
    };
    let values = Vec::from_iter((1..all.len()).filter(is_value).map(|at| all[at])).join(" ");
    match all[0].trim_start_matches('v').starts_with("mov") || is_among(all[0], CARRIERS) {
        true if values.is_empty() || (all[0].starts_with("cmp") && values == "0") => None,
        true => Some(format!("with {values}")),
        false => Some(format!("{} {values}", all[0])),
    }
}

/// Each variable that an initialiser may use before a later source has initialised it, with the
/// names of those two sources.
pub fn early_uses(program: &Program) -> Vec<([String; 2], String)> {
    let mut direct = vec![BTreeSet::new(); program.objects.len()];
    for Action { object, line } in actions(program) {
        for (id, _) in operands(&line).filter_map(|name| program.find(object, name)) {
            let is_initialiser = program.piece(id).name.starts_with("__cxx_global_var_init");
            direct[object].extend(program.uses(id).filter(|_| is_initialiser).chain([id]));
        }
    }
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for (object, used) in direct.iter().enumerate() {
        let mut pending = Vec::from_iter(used.iter().copied());
        while let Some(id) = pending.pop() {
            let piece = program.piece(id);
            // A destructor runs when all has been initialised.
            if !seen.insert(id) || (piece.kind == Kind::Code && shown(&piece.name).contains("::~"))
            {
                continue;
            } else if piece.kind == Kind::Code {
                pending.extend(program.uses(id));
            } else if piece.kind == Kind::Variable && id.0 > object && direct[id.0].contains(&id) {
                let sources = [object, id.0].map(|it| program.objects[it].source.clone());
                found.push((sources, shown(&piece.name)));
            }
        }
    }
    found
}
