//! The one rule of the referee's layout that the compiler cannot keep.

use std::path::Path;

use walkdir::WalkDir;

#[test]
fn only_one_folder_names_an_operating_system() {
    let marks = [
        "std::os::",
        "libc::",
        "rustix::",
        "windows_sys::",
        "target_os",
        "(unix)",
        "(windows)",
    ];
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("referee");
    let names_one = |path: &Path| {
        let text = std::fs::read_to_string(path).unwrap();
        let mut code = text.lines().filter(|it| !it.trim_start().starts_with("//"));
        code.any(|line| marks.iter().any(|mark| line.contains(mark)))
    };
    let (inside, outside): (Vec<_>, Vec<_>) = (WalkDir::new(&root).into_iter())
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|it| it == "rs") && names_one(path))
        .partition(|path| path.starts_with(root.join("process/src/sys")));
    assert!(!inside.is_empty() && outside.is_empty(), "{outside:?}");
}
