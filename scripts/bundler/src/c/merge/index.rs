//! What is looked up across the whole program, so that no source is compared with every other.

use crate::c::merge::Part;
use crate::c::text::classes::Class;
use crate::c::text::files::{File, FileId, Files};
use crate::c::text::statements::{Declaration, Linkage, Sort, Statement};
use std::collections::{BTreeSet, HashMap, HashSet};

pub struct Index<'a> {
    pub files: &'a Files<'a>,
    pub parts: &'a [Part<'a>],
    /// The files that each part reads.
    pub closures: Vec<BTreeSet<FileId>>,
    pub classes: HashMap<&'a str, Vec<&'a Class>>,
    /// The parts that read each file.
    readers: Vec<Vec<usize>>,
    /// The files that have each word.
    homes: HashMap<&'a str, Vec<FileId>>,
    sources: HashSet<FileId>,
    types: HashSet<&'a str>,
    /// The names that may mean several things.
    contested: HashSet<&'a str>,
    /// The scopes, names and signatures that several files define.
    redefined: HashSet<[&'a str; 3]>,
    /// The scopes and names of the functions that headers give to every source.
    shared_functions: HashSet<[&'a str; 2]>,
}

impl<'a> Index<'a> {
    pub fn new(files: &'a Files<'a>, parts: &'a [Part<'a>]) -> Self {
        let mut index = Self {
            closures: parts.iter().map(|it| files.closure(&it.files)).collect(),
            classes: HashMap::new(),
            readers: vec![Vec::new(); files.all.len()],
            homes: HashMap::new(),
            sources: parts.iter().map(|part| part.files[1]).collect(),
            types: HashSet::new(),
            contested: HashSet::new(),
            redefined: HashSet::new(),
            shared_functions: HashSet::new(),
            files,
            parts,
        };
        for (part, closure) in index.closures.iter().enumerate() {
            closure.iter().for_each(|&id| index.readers[id].push(part));
        }
        let mut declared: HashMap<&str, Vec<_>> = HashMap::new();
        let read = files.all.iter().enumerate();
        for (id, file) in read.filter(|(id, _)| !index.readers[*id].is_empty()) {
            for word in &file.words {
                index.homes.entry(word).or_default().push(id);
            }
            for class in &file.classes {
                index.classes.entry(&class.name).or_default().push(class);
            }
            for declaration in file.declarations() {
                let namesakes = declared.entry(&declaration.name).or_default();
                namesakes.push((id, declaration));
            }
        }
        declared.values().for_each(|all| index.compare(all));
        for facts in parts.iter().filter_map(|part| part.facts) {
            let library = &facts.library;
            let names = [
                &facts.variables,
                &library.global_names,
                &library.scoped_names,
            ];
            (index.contested).extend(names.into_iter().flatten().map(String::as_str));
        }
        index
    }

    /// Notes what the declarations of one name have to do with each other.
    fn compare(&mut self, namesakes: &[(FileId, &'a Declaration)]) {
        let mut defined = HashMap::new();
        for &(id, it) in namesakes {
            let key = [&*it.scope, &it.name, &it.signature];
            let is_function = it.sort == Sort::Function;
            self.types
                .extend((it.sort == Sort::Type).then_some(&*it.name));
            if it.linkage == Linkage::Repeatable && it.is_definition {
                let first = *defined.entry(key).or_insert(id);
                // Functions in headers that look alike are overloads.
                if first != id && (!is_function || self.is_source(first) || self.is_source(id)) {
                    self.redefined.insert(key);
                    self.contested.insert(&it.name);
                }
            }
            if it.linkage == Linkage::Internal || it.scope != namesakes[0].1.scope {
                self.contested.insert(&it.name);
            }
            if is_function && it.linkage != Linkage::Internal && !self.is_source(id) {
                self.shared_functions.insert([&it.scope, &it.name]);
            }
        }
    }

    pub fn file(&self, id: FileId) -> &'a File {
        &self.files.all[id]
    }

    pub fn is_source(&self, id: FileId) -> bool {
        self.sources.contains(&id)
    }

    pub fn is_type(&self, name: &str) -> bool {
        self.types.contains(name)
    }

    pub fn is_contested(&self, name: &str) -> bool {
        self.contested.contains(name)
    }

    /// Whether a statement declares, or is a member of, a name that may mean several things.
    pub fn is_notable(&self, statement: &Statement) -> bool {
        let names = statement.declarations.iter().map(|it| it.name.as_str());
        let mut names = names.chain(statement.scope.rsplit("::").nth(1));
        statement.used_scope.is_some() || names.any(|name| self.is_contested(name))
    }

    /// Whether another source may have something else under the name of a declaration.
    pub fn is_private(&self, id: FileId, it: &Declaration) -> bool {
        let is_overload = || self.shared_functions.contains(&[&*it.scope, &it.name]);
        match it.linkage {
            Linkage::Internal => self.is_source(id) || !is_overload(),
            Linkage::Repeatable => {
                (self.redefined).contains(&[&*it.scope, &it.name, &it.signature])
            }
            Linkage::External => false,
        }
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.homes.contains_key(word)
    }

    pub fn mentions(&self, part: usize, word: &str) -> bool {
        let mut files = self.closures[part].iter();
        files.any(|&id| self.file(id).words.contains(word))
    }

    /// The parts that have a word, some of them more than once.
    pub fn mentioning(&self, word: &str) -> impl DoubleEndedIterator<Item = usize> + '_ {
        let homes = self.homes.get(word).into_iter().flatten();
        homes.flat_map(|&id| &self.readers[id]).copied()
    }

    pub fn is_mentioned_after(&self, part: usize, word: &str) -> bool {
        let mut homes = self.homes.get(word).into_iter().flatten().rev();
        homes.any(|&id| self.readers[id].last() > Some(&part))
    }
}
