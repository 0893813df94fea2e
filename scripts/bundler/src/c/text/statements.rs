//! What a C or C++ file declares outside its functions and classes, as far as tokens show it.

use crate::c::text::lines::{is_among, words, Kind, Token};
use crate::inputs::NESTING_LIMIT;
use crate::syntax::tokens::Span;
use std::collections::HashSet;

/// The name that every operator is declared under.
pub const OPERATOR: &str = "operator";
const TYPE_KEYWORDS: &str = "struct class union enum";
/// Words that name nothing, though a bracket follows them.
const NOT_NAMES: &str = "__attribute__ __declspec alignas _Alignas decltype static_assert \
    _Static_assert asm __asm__ noexcept requires final void bool char short int long float \
    double unsigned auto const";

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Function,
    Variable,
    Constant,
    /// A type with a body, or one of its enumerators.
    Type,
    Alias,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Linkage {
    /// Each source that has it has its own.
    Internal,
    /// Any source may define it: a type, a template or something inline.
    Repeatable,
    External,
}

pub struct Declaration {
    pub name: String,
    /// The namespaces and the class before its name, each with `::`.
    pub scope: String,
    pub sort: Sort,
    pub linkage: Linkage,
    pub is_definition: bool,
    /// The types of a function's parameters.
    pub signature: String,
}

/// A declaration or definition that stands directly in a namespace.
#[derive(Default)]
pub struct Statement {
    pub span: Span,
    /// What opens each namespace around it.
    pub openings: Vec<String>,
    /// Where its names are looked up: its namespaces, and the class of a member.
    pub scope: String,
    pub declarations: Vec<Declaration>,
    /// The namespace that it is a `using` of, with `::`.
    pub used_scope: Option<String>,
    /// Whether it is a function with a static variable.
    pub keeps_state: bool,
}

/// A token outside all brackets, with what it holds if it opens a pair.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub token: &'a Token,
    pub inner: &'a [&'a Token],
    end: usize,
}

impl<'a> Group<'a> {
    pub fn text(&self) -> &'a str {
        &self.token.text
    }

    pub fn span(&self) -> Span {
        self.token.span.start..self.end
    }

    fn is_word(&self) -> bool {
        self.token.kind == Kind::Word
    }
}

#[derive(Clone, Default)]
struct Namespace {
    openings: Vec<String>,
    scope: String,
    is_anonymous: bool,
}

/// The statements in their order. Those that one call of a macro makes count as one.
pub fn statements(tokens: &[&Token]) -> Vec<Statement> {
    let mut found = Vec::new();
    read_namespace(tokens, &Namespace::default(), &mut found);
    // `static` on a function's first declaration holds for its definition.
    let mut internal = HashSet::new();
    let all = found.iter_mut().flat_map(|found| &mut found.declarations);
    for function in all.filter(|declaration| declaration.sort == Sort::Function) {
        let key = [&*function.scope, &function.name, "(", &function.signature].concat();
        if function.linkage == Linkage::Internal {
            internal.insert(key);
        } else if internal.contains(&key) {
            function.linkage = Linkage::Internal;
        }
    }
    found
}

fn read_namespace(tokens: &[&Token], namespace: &Namespace, found: &mut Vec<Statement>) {
    let groups = groups(tokens);
    let mut start = 0;
    for (end, last) in groups.iter().enumerate() {
        let (statement, is_block) = (&groups[start..=end], last.text() == "{");
        if last.text() != ";" && !is_block {
            continue;
        }
        if let Some(inner) = namespace.entered_by(statement) {
            if inner.openings.len() < NESTING_LIMIT {
                read_namespace(last.inner, &inner, found);
            }
        } else if is_block && !ends_function(statement, groups.get(end + 1)) {
            continue;
        } else {
            add(read_statement(statement, namespace), found);
        }
        start = end + 1;
    }
}

fn add(statement: Statement, found: &mut Vec<Statement>) {
    match found.last_mut() {
        Some(last) if last.span.end > statement.span.start => {
            last.span.end = statement.span.end;
            last.declarations.extend(statement.declarations);
        }
        _ => found.push(statement),
    }
}

impl Namespace {
    /// The namespace or `extern "C"` block that a statement is, if it is one.
    fn entered_by(&self, statement: &[Group]) -> Option<Self> {
        let (last, head) = statement.split_last()?;
        let keyword = head.iter().position(|group| group.text() == "namespace");
        let is_linkage = head.len() == 2 && head[1].token.kind == Kind::Quoted;
        if last.text() != "{" || (keyword.is_none() && !is_linkage) {
            return None;
        }
        let names = keyword.map_or(&[][..], |at| &head[at + 1..]);
        let names = words(names.iter().map(|group| group.token));
        let names: String = names.map(|name| format!("{name}::")).collect();
        let opening = Vec::from_iter(head.iter().map(Group::text)).join(" ");
        let mut inner = self.clone();
        inner.openings.push(opening.replace(" : : ", "::") + " {");
        inner.is_anonymous |= names.is_empty() && !is_linkage;
        inner.scope += &names;
        Some(inner)
    }
}

pub fn groups<'a>(tokens: &'a [&'a Token]) -> Vec<Group<'a>> {
    let (mut found, mut depth, mut start) = (Vec::new(), 0_usize, 0);
    for (at, &token) in tokens.iter().enumerate() {
        let (end, inner) = (token.span.end, &[][..]);
        match token.text.as_str() {
            "(" | "[" | "{" => {
                start = if depth == 0 { at } else { start };
                depth += 1;
            }
            ")" | "]" | "}" if depth == 1 => {
                let (token, inner) = (tokens[start], &tokens[start + 1..at]);
                found.push(Group { token, inner, end });
                depth = 0;
            }
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ if depth == 0 => found.push(Group { token, inner, end }),
            _ => {}
        }
    }
    found
}

/// Whether the braces that end a statement so far are a function's body.
fn ends_function(statement: &[Group], next: Option<&Group>) -> bool {
    let is_initialiser = next.is_some_and(|next| matches!(next.text(), "," | "{"));
    !is_initialiser && function_name(&without_generics(statement)).is_some()
}

/// Statements without what stands between `<` and `>`, outside their initialisers.
pub fn without_generics<'a>(groups: &[Group<'a>]) -> Vec<Group<'a>> {
    let (mut kept, mut depth, mut is_literal) = (Vec::new(), 0_usize, false);
    for group in groups {
        match group.text() {
            "<" if !is_literal => depth += 1,
            ">" if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            text => {
                is_literal = matches!(text, "=" | OPERATOR) || (is_literal && text != ";");
                kept.push(*group);
            }
        }
    }
    kept
}

/// Where a statement names the function that it declares.
fn function_name(statement: &[Group]) -> Option<usize> {
    let pairs = statement.windows(2);
    let mut pairs = pairs.take_while(|pair| !matches!(pair[0].text(), "=" | "{"));
    pairs.position(|pair| {
        let is_value = |token: &&Token| matches!(token.kind, Kind::Number | Kind::Quoted);
        let holds_value = (pair[1].inner.first()).is_some_and(|t| is_value(t) || t.text == "*");
        let is_name = pair[0].is_word() && !is_among(pair[0].text(), NOT_NAMES);
        pair[0].text() == OPERATOR || (is_name && pair[1].text() == "(" && !holds_value)
    })
}

fn read_statement(whole: &[Group], namespace: &Namespace) -> Statement {
    let groups = &without_generics(whole);
    let reader = Reader { groups, namespace };
    let mut statement = Statement {
        span: whole[0].token.span.start..whole[whole.len() - 1].end,
        openings: namespace.openings.clone(),
        scope: namespace.scope.clone(),
        ..Statement::default()
    };
    if reader.has("using") && !groups.iter().any(|group| group.text() == "=") {
        let path = Vec::from_iter(words(groups.iter().map(|group| group.token)));
        let scope = path.iter().nth_back(usize::from(!reader.has("namespace")));
        statement.used_scope = scope.map(|name| format!("{name}::"));
    } else if let Some(at) = function_name(groups).filter(|_| !reader.is_alias()) {
        let body = groups.last().filter(|last| last.text() == "{");
        let mut pairs = body.map_or(&[][..], |body| body.inner).windows(2);
        statement.keeps_state = pairs.any(|p| p[0].text == "static" && p[1].text != "constexpr");
        let function = Declaration {
            signature: signature(&groups[at + 1..]),
            ..reader.declaration(at, Sort::Function, body.is_some())
        };
        statement.scope.clone_from(&function.scope);
        statement.declarations.push(function);
    } else {
        statement.declarations = reader.types_and_values();
    }
    // A specialisation declares no name of its own.
    let specialised = whole.windows(2).filter(|pair| pair[1].text() == "<");
    let specialised = Vec::from_iter(specialised.map(|pair| pair[0].text()));
    (statement.declarations).retain(|d| d.name == OPERATOR || !specialised.contains(&&*d.name));
    statement
}

/// Reads one statement that has lost its generics.
struct Reader<'a> {
    groups: &'a [Group<'a>],
    namespace: &'a Namespace,
}

impl Reader<'_> {
    /// Whether a word stands before any initialiser.
    fn has(&self, word: &str) -> bool {
        let mut head = self.groups.iter().take_while(|group| group.text() != "=");
        head.any(|group| group.text() == word)
    }

    fn is_alias(&self) -> bool {
        self.has("typedef") || self.has("using") || self.has("namespace")
    }

    fn text(&self, at: usize) -> &str {
        self.groups.get(at).map_or("", Group::text)
    }

    fn declaration(&self, at: usize, sort: Sort, is_definition: bool) -> Declaration {
        let (mut qualifier, mut start) = (String::new(), at);
        start -= usize::from(start > 0 && self.text(start - 1) == "~");
        while start >= 3 && self.text(start - 1) == ":" && self.groups[start - 3].is_word() {
            start -= 3;
            qualifier = format!("{}::{qualifier}", self.text(start));
        }
        let is_inline = self.has("inline") || self.has("template");
        let linkage = match sort {
            _ if !qualifier.is_empty() => Linkage::External,
            _ if self.namespace.is_anonymous => Linkage::Internal,
            Sort::Type => Linkage::Repeatable,
            Sort::Alias => Linkage::Internal,
            _ if self.has("static") => Linkage::Internal,
            _ if is_inline => Linkage::Repeatable,
            Sort::Function if self.has("constexpr") => Linkage::Repeatable,
            Sort::Constant if !self.has("extern") => Linkage::Internal,
            _ => Linkage::External,
        };
        Declaration {
            name: self.text(at).to_owned(),
            scope: format!("{}{qualifier}", self.namespace.scope),
            signature: String::new(),
            sort,
            linkage,
            is_definition,
        }
    }

    fn types_and_values(&self) -> Vec<Declaration> {
        let is_keyword = |at: usize| is_among(self.text(at), TYPE_KEYWORDS);
        let has_keyword = (0..self.groups.len()).any(is_keyword);
        let (mut found, mut in_value, mut in_bases) = (Vec::new(), false, false);
        let mut is_constant = false;
        for (at, group) in self.groups.iter().enumerate() {
            let (text, next) = (group.text(), self.text(at + 1));
            in_value = text == "=" || (in_value && text != ",");
            in_bases = has_keyword && text != "{" && (in_bases || (text == ":" && self.has("{")));
            // `const char *name` can be changed.
            is_constant = text == "const" || (is_constant && text != "*");
            let sort = match self.is_alias() {
                true if self.has("{") => Sort::Type,
                true => Sort::Alias,
                false if is_constant || self.has("constexpr") => Sort::Constant,
                false => Sort::Variable,
            };
            let is_definition = !self.has("extern") || next == "=";
            let named = |name: &str, sort| Declaration {
                name: name.to_owned(),
                ..self.declaration(0, sort, is_definition)
            };
            if in_value || in_bases || at == 0 {
                continue;
            } else if text == "{" && self.has("enum") && !self.has("class") && !self.has("struct") {
                let parts = groups(group.inner);
                let enumerators = parts
                    .split(|part| part.text() == ",")
                    .flat_map(<[_]>::first);
                found.extend(enumerators.map(|name| named(name.text(), Sort::Type)));
            } else if text == "(" && group.inner.first().is_some_and(|t| t.text == "*") {
                let name = words(group.inner.iter().copied()).find(|word| *word != "const");
                found.extend(name.map(|name| named(name, sort)));
            } else if !group.is_word() || is_keyword(at) || is_among(text, NOT_NAMES) {
                continue;
            } else if is_keyword(at - 1) {
                if is_among(next, "{ : final ;") {
                    found.push(self.declaration(at, Sort::Type, next != ";"));
                }
            } else if self.text(at - 1) == text {
                // `typedef struct Node Node` only announces the type.
                found.push(self.declaration(at, Sort::Type, false));
            } else if is_among(next, "= ; , [ ( {") && !self.opens_pointer(at + 1) {
                found.push(self.declaration(at, sort, is_definition));
            }
        }
        found
    }

    /// Whether a group is the `(*name)` of a pointer to a function or an array.
    fn opens_pointer(&self, at: usize) -> bool {
        let first = self.groups[at].inner.first();
        self.text(at) == "(" && first.is_some_and(|token| token.text == "*")
    }
}

/// An operator's mark and the types of the parameters, from what follows a function's name.
fn signature(after_name: &[Group]) -> String {
    let marks = after_name.iter().take_while(|group| group.text() != "(");
    let mut signature: String = marks.map(Group::text).collect();
    let list = after_name.iter().find(|group| group.text() == "(");
    let parameters = groups(list.map_or(&[], |list| list.inner));
    for parameter in without_generics(&parameters).split(|group| group.text() == ",") {
        let head = parameter.iter().take_while(|group| group.text() != "=");
        let head = Vec::from_iter(head.filter(|group| !is_among(group.text(), "const struct")));
        let is_type = |&at: &usize| head.get(at + 1).is_none_or(|next| next.text() != ":");
        let first = (0..head.len())
            .filter(|&at| head[at].is_word())
            .find(is_type);
        signature += first.map_or("void", |at| head[at].text());
        signature += ",";
    }
    signature
}
