//! Starting a child. `std::process` can neither start one inside a job nor unbuffer its stdout.

use std::io::{self, ErrorKind};
use std::marker::PhantomData;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{SetHandleInformation, HANDLE, HANDLE_FLAG_INHERIT};
use windows_sys::Win32::System::Threading::{
    CreateProcessW, DeleteProcThreadAttributeList, InitializeProcThreadAttributeList,
    UpdateProcThreadAttribute, CREATE_NEW_PROCESS_GROUP, CREATE_UNICODE_ENVIRONMENT,
    EXTENDED_STARTUPINFO_PRESENT, LPPROC_THREAD_ATTRIBUTE_LIST, PROCESS_INFORMATION,
    PROC_THREAD_ATTRIBUTE_HANDLE_LIST, PROC_THREAD_ATTRIBUTE_JOB_LIST, STARTF_USESTDHANDLES,
    STARTUPINFOEXW, STARTUPINFOW,
};

use super::super::{Request, Started};
use super::command_line::{self, wide};
use super::{check, job, own, Group, Reader, Sink};

pub fn spawn(request: &Request) -> io::Result<Started> {
    let (stdin, childs_stdin) = Sink::open()?;
    let (stdout, childs_stdout) = Reader::pipe()?;
    let (stderr, childs_stderr) = Reader::pipe()?;
    let streams = [&childs_stdin, &childs_stdout, &childs_stderr].map(|end| end.as_raw_handle());
    for stream in streams {
        // SAFETY: the handle is open, and the call touches no memory.
        check(unsafe { SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) })?;
    }
    let job = job::create()?;
    let jobs = [job.as_raw_handle()];
    // The child inherits no other bot's pipes, and is in its job from its first instruction.
    let mut attributes = Attributes::new(&[
        (PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &streams),
        (PROC_THREAD_ATTRIBUTE_JOB_LIST, &jobs),
    ])?;
    let mut descriptors = c_descriptors(streams, request.unbuffered);
    let startup = STARTUPINFOEXW {
        StartupInfo: startup_info(streams, &mut descriptors),
        lpAttributeList: attributes.list(),
    };
    let process = create_process(request, &startup)?;
    Ok(Started {
        group: Group { job, process },
        stdin,
        stdout,
        stderr,
    })
}

fn startup_info(streams: [HANDLE; 3], descriptors: &mut [u8]) -> STARTUPINFOW {
    STARTUPINFOW {
        cb: size_of::<STARTUPINFOEXW>() as u32,
        dwFlags: STARTF_USESTDHANDLES,
        hStdInput: streams[0],
        hStdOutput: streams[1],
        hStdError: streams[2],
        cbReserved2: descriptors.len() as u16,
        lpReserved2: descriptors.as_mut_ptr(),
        ..STARTUPINFOW::default()
    }
}

/// The table from which Microsoft's C library takes its open files: a count, a byte of flags for
/// each, and their handles. It does not hold back output to a file that is flagged as a device.
fn c_descriptors(streams: [HANDLE; 3], unbuffered: bool) -> Vec<u8> {
    const OPEN_AS_TEXT: u8 = 0x01 | 0x80;
    const PIPE: u8 = 0x08;
    const DEVICE: u8 = 0x40;
    let output = if unbuffered { DEVICE } else { PIPE };
    let mut table = Vec::from(3_u32.to_ne_bytes());
    table.extend([PIPE, output, output].map(|kind| kind | OPEN_AS_TEXT));
    table.extend(
        streams
            .iter()
            .flat_map(|stream| stream.addr().to_ne_bytes()),
    );
    table
}

fn create_process(request: &Request, startup: &STARTUPINFOEXW) -> io::Result<OwnedHandle> {
    // This adds .exe, .cmd and the like, as a shell does.
    let program = which::which(request.program)
        .map_err(|_| io::Error::new(ErrorKind::NotFound, "there is no such program"))?;
    let mut line = command_line::join(&program, request.arguments)?;
    let environment = command_line::environment(&request.env);
    let folder = request.folder.map(wide);
    // In a group of its own it does not get the console's Ctrl-C, which is for the referee.
    let flags =
        CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
    let mut started = PROCESS_INFORMATION::default();
    // SAFETY: all that is pointed to outlives the call, the strings end in NUL, and the two
    // handles are new.
    unsafe {
        check(CreateProcessW(
            null(),
            line.as_mut_ptr(),
            null(),
            null(),
            true.into(),
            flags,
            environment.as_ptr().cast(),
            folder.as_ref().map_or(null(), Vec::as_ptr),
            std::ptr::from_ref(startup).cast(),
            &mut started,
        ))?;
        drop(own(started.hThread));
        own(started.hProcess)
    }
}

/// A list of attributes for a new process. It points to their values.
struct Attributes<'a> {
    /// In words, to be aligned.
    memory: Vec<usize>,
    values: PhantomData<&'a [HANDLE]>,
}

impl<'a> Attributes<'a> {
    fn new(attributes: &[(u32, &'a [HANDLE])]) -> io::Result<Attributes<'a>> {
        let (count, mut size) = (attributes.len() as u32, 0);
        // SAFETY: with no list, the call only stores the size that one needs.
        unsafe { InitializeProcThreadAttributeList(null_mut(), count, 0, &mut size) };
        let mut memory = vec![0_usize; size.div_ceil(size_of::<usize>())];
        let list = memory.as_mut_ptr().cast();
        // SAFETY: the memory has that size.
        check(unsafe { InitializeProcThreadAttributeList(list, count, 0, &mut size) })?;
        let values = PhantomData;
        let made = Attributes { memory, values };
        for &(name, handles) in attributes {
            let (name, value, size) =
                (name as usize, handles.as_ptr().cast(), size_of_val(handles));
            // SAFETY: the pointer and the size describe an array that outlives the list.
            check(unsafe {
                UpdateProcThreadAttribute(list, 0, name, value, size, null_mut(), null())
            })?;
        }
        Ok(made)
    }

    fn list(&mut self) -> LPPROC_THREAD_ATTRIBUTE_LIST {
        self.memory.as_mut_ptr().cast()
    }
}

impl Drop for Attributes<'_> {
    fn drop(&mut self) {
        // SAFETY: the list was initialised.
        unsafe { DeleteProcThreadAttributeList(self.list()) };
    }
}
