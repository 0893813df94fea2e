//! The syntax that GGF and SGF share: properties, `NAME[value]`, in a tree of parentheses.

pub struct Property {
    pub line: usize,
    /// In upper case. A property with several values stands once for each.
    pub name: String,
    pub value: String,
}

/// One game, read a character at a time.
#[derive(Default)]
pub struct Tree {
    /// The line that it starts on.
    pub line: usize,
    /// The properties outside variations.
    pub main_line: Vec<Property>,
    /// The first character that has no place, with its line.
    pub fault: Option<(usize, String)>,
    pub is_closed: bool,
    depth: usize,
    /// The main line is the first branch at each fork, so it ends at the first `)`.
    is_past_main_line: bool,
    name: String,
    /// Whether `name` has had a value, so that a letter starts another.
    is_name_used: bool,
    value: Option<Property>,
    is_escaped: bool,
}

impl Tree {
    pub fn new(line: usize) -> Tree {
        Tree {
            line,
            is_name_used: true,
            ..Tree::default()
        }
    }

    /// The game on one line.
    pub fn of(text: &str) -> Tree {
        let mut tree = Tree::new(1);
        text.chars().for_each(|mark| tree.take(1, mark));
        tree
    }

    pub fn is_open(&self) -> bool {
        self.depth > 0
    }

    /// The first value under a name, or nothing.
    pub fn find(&self, name: &str) -> &str {
        let found = self.main_line.iter().find(|it| it.name == name);
        found.map_or("", |it| it.value.trim())
    }

    pub fn take(&mut self, line: usize, mark: char) {
        if let Some(property) = &mut self.value {
            match (std::mem::take(&mut self.is_escaped), mark) {
                (false, '\\') => self.is_escaped = true,
                (false, ']') if self.is_past_main_line => self.value = None,
                (false, ']') => self.main_line.extend(self.value.take()),
                _ => property.value.push(mark),
            }
            return;
        }
        match mark {
            _ if mark.is_whitespace() || mark == '\u{feff}' => {}
            '(' if self.is_name_used => self.depth += 1,
            // GGS's archives put a count before each line's games.
            '0'..='9' if !self.is_open() => {}
            _ if !self.is_open() => self.blame(line, mark, "a game in `(;` and `)`"),
            'A'..='Z' | 'a'..='z' => {
                if std::mem::take(&mut self.is_name_used) {
                    self.name.clear();
                }
                self.name.push(mark.to_ascii_uppercase());
            }
            // A long name is no name, and must not be copied for each value.
            '[' if (1..=32).contains(&self.name.len()) => {
                let (name, value) = (self.name.clone(), String::new());
                (self.value, self.is_name_used) = (Some(Property { line, name, value }), true);
            }
            ';' if self.is_name_used => self.name.clear(),
            ')' if self.is_name_used => {
                self.depth -= 1;
                (self.is_past_main_line, self.is_closed) = (true, self.depth == 0);
            }
            _ => self.blame(line, mark, "a property such as B[f5]"),
        }
    }

    fn blame(&mut self, line: usize, found: char, expected: &str) {
        let fault = || (line, format!("expected {expected}, found {found:?}"));
        self.fault.get_or_insert_with(fault);
        self.is_name_used = true;
    }
}
