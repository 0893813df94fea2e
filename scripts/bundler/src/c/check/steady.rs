//! Takes out of preprocessed text what would make a compiler write equal programs differently.
//!
//! Even without `-O`, a compiler uses what it sees of other sources in the bundle. The same
//! changes are made to the sources and to the bundle, and only for the comparison.

use crate::c::check::compiler::Compiler;
use crate::c::check::preprocessed::Preprocessed;
use crate::c::text::expansion::{code, list};
use crate::c::text::lines::{lex, Kind, Line, Token};
use crate::c::text::options::Options;
use crate::c::text::statements::{statements, Linkage, Sort};
use crate::c::Language;
use crate::syntax::tokens::Span;
use std::collections::{BTreeSet, HashSet};

/// What changed code calls, so that the compiler knows nothing of its value.
const UNKNOWN: &str = "bool bundle_check_unknown() noexcept;\n\
    struct bundle_check_any { template <class T> operator T&() const { throw (T*)0; } };\n";

type Edits = Vec<(Span, String)>;

pub struct Steadying {
    /// Every `#pragma GCC target` of the program, as flags for all of it.
    targets: BTreeSet<String>,
    /// Some programs do not compile with their code changed, and are compared without that.
    pub rewrites_code: bool,
}

impl Steadying {
    pub fn of(sources: &[Preprocessed]) -> Self {
        let lines = sources.iter().flat_map(|source| source.own.lines());
        let pragmas = lines
            .filter(|line| line.starts_with("#pragma"))
            .flat_map(lex);
        let mut targets = BTreeSet::new();
        for pragma in pragmas {
            let options = Options::of(&pragma).filter(|options| options.is_target);
            let names = options.into_iter().flat_map(|options| options.names);
            let names = names.filter(|name| !name.starts_with("no-"));
            targets.extend(names.map(|name| format!("-m{name}")));
        }
        Self {
            targets,
            rewrites_code: true,
        }
    }

    /// The text to compile, and the flags that it needs.
    pub fn apply(&self, text: &Preprocessed, compiler: &Compiler) -> (String, Vec<String>) {
        let (lines, mut edits, mut flags) = (lex(&text.own), Edits::new(), Vec::new());
        let (code, is_cpp) = (code(&lines), compiler.language == Language::Cpp);
        if self.rewrites_code {
            hide_constants(&code, compiler.is_clang || !is_cpp, &mut edits);
        }
        // Clang leaves out the cleanup after a call of what it has seen to throw nothing.
        if self.rewrites_code && is_cpp && compiler.is_clang {
            flags.push("-fignore-exceptions".to_owned());
            expose_handlers(&code, &mut edits);
        }
        let opening = if is_cpp && !edits.is_empty() {
            UNKNOWN
        } else {
            ""
        };
        if !compiler.is_clang {
            let mut had_ofast = false;
            flags.extend(self.targets.iter().cloned());
            edits.extend(
                lines
                    .iter()
                    .filter_map(|line| without_optimiser(line, &text.own, &mut had_ofast)),
            );
        }
        edits.sort_by_key(|(span, _)| span.start);
        let (mut own, mut copied) = (String::new(), 0);
        for (span, text_of_edit) in edits {
            own += &text.own[copied..span.start];
            own += &text_of_edit;
            copied = span.end;
        }
        own += &text.own[copied..];
        (opening.to_owned() + &text.with_own(&own), flags)
    }
}

/// An optimiser would inline across sources. Options that change results stay, and `float-store`
/// makes them show in each function that has floating-point numbers.
fn without_optimiser(line: &Line, text: &str, had_ofast: &mut bool) -> Option<(Span, String)> {
    let options = Options::of(line)?;
    let meaningful = options.meaningful().join(",").replace("Ofast", "fast-math");
    let pragma = |names: &str| format!("#pragma GCC optimize(\"{names}\")");
    let kept = match (options.is_target, meaningful.is_empty()) {
        (true, true) => return None,
        (true, false) => format!("{}\n{}", &text[line.span()], pragma("float-store")),
        (false, true) if *had_ofast && options.undoes_ofast() => {
            pragma("O0,no-fast-math,no-float-store")
        }
        (false, true) => pragma("O0"),
        (false, false) => pragma(&format!("{meaningful},float-store")),
    };
    *had_ofast |= options.names.contains(&"Ofast");
    Some((line.span(), kept))
}

/// A constant that one source defines for the others would be put in place of their reads of it.
/// Making it weak prevents that, except in GCC's C++.
fn hide_constants(code: &[&Token], heeds_weak: bool, edits: &mut Edits) {
    let (statements, mut announced) = (statements(code), HashSet::new());
    for statement in &statements {
        let from = code.partition_point(|token| token.span.start < statement.span.start);
        let to = code.partition_point(|token| token.span.start < statement.span.end);
        let (tokens, mut is_weak) = (&code[from..to], false);
        for it in statement
            .declarations
            .iter()
            .filter(|it| it.sort == Sort::Constant)
        {
            let is_announced = !announced.insert((&it.scope, &it.name));
            let is_shared = it.linkage == Linkage::External || is_announced;
            let is_fixed = tokens
                .iter()
                .any(|it| matches!(&*it.text, "constexpr" | "template"));
            let Some(value) = first_value(tokens, &it.name).filter(|_| is_shared && !is_fixed)
            else {
                continue;
            };
            let insert = |at: usize, text: &str| (at..at, text.to_owned());
            if !heeds_weak {
                edits.push(insert(value.start, "(bundle_check_unknown(), "));
                edits.push(insert(value.end, ")"));
            } else if !std::mem::replace(&mut is_weak, true) {
                edits.push(insert(statement.span.start, "__attribute__((weak)) "));
            }
        }
    }
}

/// The first single value in a variable's initialiser, unless it is the text of an array.
fn first_value(statement: &[&Token], name: &str) -> Option<Span> {
    let after = statement.iter().skip_while(|token| token.text != name);
    let value = after.skip_while(|token| !matches!(&*token.text, "=" | "{"));
    let (mut depth, value) = (0, value.skip_while(|it| matches!(&*it.text, "=" | "{")));
    let value = Vec::from_iter(value.take_while(|token| {
        depth += i32::from(matches!(&*token.text, "(" | "[" | "{"));
        depth -= i32::from(matches!(&*token.text, ")" | "]" | "}"));
        depth > 0 || (depth == 0 && !matches!(&*token.text, "," | ";"))
    }));
    let is_pointer = statement.iter().any(|token| token.text == "*");
    let first = value
        .first()
        .filter(|it| it.text != "." && (is_pointer || !it.text.ends_with('"')));
    Some(first?.span.start..value.last()?.span.end)
}

/// Without exceptions Clang would drop each `catch`, so those become branches of an `if`.
fn expose_handlers(code: &[&Token], edits: &mut Edits) {
    for (at, token) in code.iter().enumerate() {
        if token.text == "try" {
            edits.push((token.span.clone(), "if (bundle_check_unknown())".into()));
        }
        let caught = (token.text == "catch")
            .then(|| list(&code[at + 1..]))
            .flatten();
        let Some((_, length)) = caught.filter(|(_, length)| *length > 2) else {
            continue;
        };
        let [before, last, closing] = [2, 1, 0].map(|back| code[at + length - back]);
        let has_name = last.kind == Kind::Word && !matches!(&*before.text, "(" | ":" | "const");
        let (start, name) = match &*last.text {
            "." => (code[at + 1].span.end, "bool caught"),
            _ if has_name => (closing.span.start, ""),
            _ => (closing.span.start, " caught"),
        };
        let ending = format!("{name} = bundle_check_any(); bundle_check_unknown()");
        edits.extend([
            (token.span.clone(), "else if".into()),
            (start..closing.span.start, ending),
        ]);
    }
}
