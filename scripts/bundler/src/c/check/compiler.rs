//! Runs GCC or Clang, with the site's flags.

use crate::c::build::{Build, Flags, Source};
use crate::c::Language;
use crate::check::tools::{compile, complaint, run, tool, MissingTool};
use crate::project::Compiled;
use anyhow::{anyhow, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What the compiler prints, or its errors.
type Printed = Result<String, String>;

/// It stands before the system's, so that the text and the line of an assertion are no difference.
const ASSERT_HEADER: &str = "#include_next <assert.h>\n#ifndef NDEBUG\n#undef assert\n\
    #define assert(test) ((test) ? (void)0 : __builtin_abort())\n#endif\n";
/// Compilers that pass for GCC or Clang, and write other assembly.
const IMITATORS: [&str; 4] = ["__INTEL_COMPILER", "__NVCOMPILER", "__TINYC__", "_MSC_VER"];

pub struct Compiler {
    pub language: Language,
    pub is_clang: bool,
    /// The major version that it gives for GCC.
    version: u32,
    is_elf: bool,
    /// Where the check's own files are.
    folder: PathBuf,
}

impl Compiler {
    /// It is an error if the compiler is neither GCC nor Clang.
    pub fn find(language: Language, folder: &Path) -> Result<Self> {
        let mut command = command(language);
        let output = run(command.args(["-x", name(language), "-dM", "-E", "-"]))?;
        let macros = String::from_utf8_lossy(&output.stdout);
        let value = |name: &str| {
            let mut lines = macros.lines();
            lines.find_map(|line| line.strip_prefix(&format!("#define {name} ")))
        };
        let version = value("__GNUC__").and_then(|version| version.trim().parse().ok());
        let is_genuine = IMITATORS.iter().all(|name| value(name).is_none());
        let Some(version) = version.filter(|_| is_genuine) else {
            return Err(unsupported(language, "it is neither GCC nor Clang"));
        };
        let folder = folder.join("check");
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("assert.h"), ASSERT_HEADER)?;
        Ok(Self {
            is_clang: value("__clang__").is_some(),
            is_elf: value("__ELF__").is_some(),
            language,
            version,
            folder,
        })
    }

    /// Refuses a compiler that cannot do what the check asks, even for an empty program.
    pub fn try_out(&self) -> Result<()> {
        let assembly = self.assembly("int main() { return 0; }\n", &[])?;
        assembly
            .map(drop)
            .map_err(|errors| unsupported(self.language, &errors))
    }

    /// Whether the check's assembly is that of this system.
    pub fn is_native(&self) -> bool {
        self.is_elf
    }

    /// A source with its headers and macros in place, and the definitions of those macros.
    pub fn preprocess(&self, source: &Source, root: &Path) -> Result<Printed> {
        let mut command = self.for_source(source);
        command.args(["-E", "-dD", "-w", "-fmacro-prefix-map=./=", "-isystem"]);
        command.arg(&self.folder);
        command.args(["-D__DATE__=\"Jan  1 2000\"", "-D__TIME__=\"00:00:00\""]);
        printed(command.current_dir(root))
    }

    /// The assembly of preprocessed text. As code for a library, it is the same whether or not
    /// what it calls is in the same file.
    pub fn assembly(&self, text: &str, flags: &[String]) -> Result<Printed> {
        let mut command = command(self.language);
        command.args(["-S", "-o", "-", "-O0", "-fno-stack-protector"]);
        command.args(["-fno-verbose-asm", "-fPIC"]).args(flags);
        // Else GCC leaves out the cleanup after a call of what it has seen to throw nothing.
        if !self.is_clang && self.language == Language::Cpp {
            command.args(["-fnon-call-exceptions", "-fdisable-rtl-nothrow"]);
        }
        match (self.is_clang, self.is_elf) {
            (true, true) => &mut command,
            (true, false) => command.arg(format!("--target={}-linux-gnu", std::env::consts::ARCH)),
            (false, true) => command.arg("-fno-stack-clash-protection"),
            // Without this, MinGW reaches another file's variables in another way.
            (false, false) => command.arg("-mcmodel=small"),
        };
        self.read(&mut command, text)
    }

    pub fn parse(&self, text: &str, flags: &[String]) -> Result<Printed> {
        self.read(
            command(self.language).arg("-fsyntax-only").args(flags),
            text,
        )
    }

    fn read(&self, command: &mut Command, text: &str) -> Result<Printed> {
        let ending = if self.language == Language::C {
            ".i"
        } else {
            ".ii"
        };
        let mut file = tempfile::Builder::new();
        let file = file
            .suffix(ending)
            .tempfile_in(&self.folder)?
            .into_temp_path();
        fs::write(&file, text)?;
        printed(command.arg(&file))
    }

    pub fn write_bundle(&self, bundle: &str, folder: &Path) -> Result<Source> {
        let ending = if self.language == Language::C {
            "c"
        } else {
            "cpp"
        };
        let path = PathBuf::from(format!("bundle.{ending}"));
        fs::write(folder.join(&path), bundle)?;
        Ok(Source {
            path,
            language: self.language,
            flags: Flags::default(),
            is_optional: false,
        })
    }

    pub fn as_on_site(&self, bundle: &str, folder: &Path, optimised: bool) -> Result<Compiled> {
        let mut command = self.for_source(&self.write_bundle(bundle, folder)?);
        command.args(optimised.then_some("-O2")).current_dir(folder);
        link(&mut command, folder)
    }

    pub fn link(&self, assembly: &str, folder: &Path) -> Result<Compiled> {
        let (file, mut command) = (folder.join("bundle.s"), command(self.language));
        fs::write(&file, assembly)?;
        link(command.arg(file), folder)
    }

    /// The optimised program of some sources, each compiled by itself.
    pub fn build(build: &Build, sources: &[usize], folder: &Path) -> Result<PathBuf> {
        let mut linker = command(Language::C);
        for &place in sources {
            let (source, object) = (&build.sources[place], folder.join(format!("{place}.o")));
            let mut command = Self::find(source.language, folder)?.for_source(source);
            command.args(["-O2", "-c", "-o"]).arg(&object);
            printed(command.current_dir(&build.root))?.map_err(|errors| anyhow!(errors))?;
            if source.language == Language::Cpp {
                linker = self::command(Language::Cpp);
            }
        }
        linker.args(sources.iter().map(|place| format!("{place}.o")));
        link(linker.current_dir(folder), folder)?.map_err(|errors| anyhow!(errors))
    }

    fn for_source(&self, source: &Source) -> Command {
        let (mut command, flags) = (command(self.language), &source.flags);
        command.args(&flags.definitions).args(&flags.dialect);
        for folder in &flags.folders {
            command.arg("-I").arg(folder);
        }
        // From version 13, `#pragma GCC target` before this header fails, as it does not on the site.
        let is_stricter = self.version >= 13 && self.language == Language::Cpp;
        let cure = is_stricter.then_some(Path::new("bits/allocator.h"));
        for file in cure
            .into_iter()
            .chain(flags.forced.iter().map(PathBuf::as_path))
        {
            command.arg("-include").arg(file);
        }
        command.args(["-iquote", ".", "-x", name(self.language)]);
        command.arg(&source.path).args(["-x", "none"]);
        command
    }
}

fn name(language: Language) -> &'static str {
    match language {
        Language::C => "c",
        Language::Cpp => "c++",
    }
}

/// The compiler, with the site's flags.
fn command(language: Language) -> Command {
    let (mut command, standard) = match language {
        Language::C => (tool("CC", "gcc"), "-std=gnu17"),
        Language::Cpp => (tool("CXX", "g++"), "-std=gnu++20"),
    };
    command.args([standard, "-Werror=return-type"]);
    command
}

/// Links with the site's libraries. Few systems have libcrypt, so it is named only if it is used.
fn link(command: &mut Command, folder: &Path) -> Result<Compiled> {
    command.args(["-lm", "-lpthread"]);
    command.args(cfg!(unix).then_some("-ldl"));
    match compile(command, folder)? {
        Err(errors) if errors.contains("crypt") => compile(command.arg("-lcrypt"), folder),
        compiled => Ok(compiled),
    }
}

fn printed(command: &mut Command) -> Result<Printed> {
    let output = run(command)?;
    Ok(match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        false => Err(complaint(&output)),
    })
}

fn unsupported(language: Language, cause: &str) -> anyhow::Error {
    let command = command(language);
    let name = command.get_program().display();
    MissingTool(format!("the check does not support {name}: {cause}")).into()
}
