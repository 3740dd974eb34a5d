//! The service for C. Requests and answers are those of the HTTP API, as JSON.

mod reader;

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use merels::RuleSet;
use merels::engine::Tables;
use merels::service::Service;
use rand::TryRng;
use reader::AppReader;

/// An open engine. Any number of threads may use one at once, until it is closed.
pub struct Merels {
    service: Service,
    /// The flag of the requests that have begun since the last cancel.
    stop: Mutex<Arc<AtomicBool>>,
}

/// Copies up to `size` bytes of the file `path`, from `offset` on, to `buffer`. It returns how many,
/// which is 0 at the file's end, or a negative number if it fails. A path is from the tables' root,
/// as in `men9-limit-none/9-9_0-0.safe`. It is called on the thread of a request, and so on several
/// at once if requests are. It must not throw, and must not call merels.
pub type MerelsRead = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        path: *const c_char,
        offset: u64,
        buffer: *mut u8,
        size: u32,
    ) -> i64,
>;

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct OpenSettings {
    tables: Option<String>,
}

/// An answer. Its status is one of HTTP.
type StatusAndJson = (u16, String);

fn refusal(status: u16, code: &str, error: &str) -> StatusAndJson {
    (status, serde_json::json!({ "code": code, "error": error }).to_string())
}

/// The text at `pointer`, which is empty for a null pointer.
///
/// # Safety
///
/// Any other pointer must be to a string that ends in a zero, and outlasts the result.
unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str, StatusAndJson> {
    // SAFETY: the caller vouches for it.
    let text = if pointer.is_null() { c"" } else { unsafe { CStr::from_ptr(pointer) } };
    text.to_str().map_err(|_| refusal(400, "bad_request", &format!("`{name}` is not UTF-8")))
}

/// Runs `work`, keeps any panic from crossing into C, and puts the answer in `out`.
///
/// # Safety
///
/// `out` must be null, or fit to be written to.
unsafe fn answer(
    out: *mut *mut c_char,
    work: impl FnOnce() -> Result<StatusAndJson, StatusAndJson>,
) -> c_int {
    let (status, json) = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(answer) | Err(answer)) => answer,
        Err(_) => refusal(500, "internal", "merels has failed; please report it"),
    };
    // SAFETY: the caller vouches for it.
    if let Some(out) = unsafe { out.as_mut() } {
        // JSON escapes any zero.
        *out = CString::new(json).unwrap_or_default().into_raw();
    }
    status.into()
}

/// Opens an engine. `options` is null or JSON, such as `{"tables": "assets/pocket"}`. With `read`,
/// the tables come from that instead, which gets `context`. No table is read yet.
///
/// It returns null if it refuses. Unless `error` is null, it then puts `{"code", "error"}` there,
/// for `merels_free`, and otherwise null.
///
/// # Safety
///
/// `options` must end in a zero. `read` and `context` must last until `merels_close`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_open(
    options: *const c_char,
    read: MerelsRead,
    context: *mut c_void,
    error: *mut *mut c_char,
) -> *mut Merels {
    let mut opened = None;
    let open = || {
        let unfit =
            |cause: &str| refusal(400, "bad_request", &format!("the options do not fit: {cause}"));
        // SAFETY: the caller vouches for it.
        let options = match unsafe { text(options, "options") }? {
            "" => OpenSettings::default(),
            json => serde_json::from_str(json).map_err(|cause| unfit(&cause.to_string()))?,
        };
        let tables = match (options.tables, read) {
            (Some(_), Some(_)) => return Err(unfit("give `tables` or `read`, not both")),
            (Some(root), None) if !std::path::Path::new(&root).is_dir() => {
                return Err(refusal(404, "no_tables", &format!("there is no folder {root}")));
            }
            (Some(root), None) => Tables::new(root),
            (None, read) => {
                Tables::fetched("the app's files", Arc::new(AppReader { read, context }))
            }
        };
        let service = Service::new(tables, RuleSet::default());
        opened = Some(Box::new(Merels { service, stop: Mutex::default() }));
        Ok((200, String::new()))
    };
    // SAFETY: the caller vouches for `error`, and what is put there has just been made.
    unsafe {
        if answer(error, open) == 200 && !error.is_null() {
            merels_free(error.replace(std::ptr::null_mut()));
        }
    }
    opened.map_or(std::ptr::null_mut(), Box::into_raw)
}

/// Answers a request of the HTTP API, and returns its status: 200, or else the answer is
/// `{"code", "error"}`. `path` is what follows `/api/`, as in `reply` or `probe?position=start`, and
/// `body` is null or its JSON or text. The answer goes to `out`, for `merels_free`.
///
/// It blocks until then, for up to 3 seconds if the engine thinks.
///
/// # Safety
///
/// `merels` must be open, and the texts must end in a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_request(
    merels: *const Merels,
    path: *const c_char,
    body: *const c_char,
    out: *mut *mut c_char,
) -> c_int {
    let request = || {
        // SAFETY: the caller vouches for all three.
        let (merels, path, body) =
            unsafe { (merels.as_ref(), text(path, "path")?, text(body, "body")?) };
        let merels = merels.ok_or_else(|| refusal(400, "bad_request", "the engine is null"))?;
        let stop = merels.stop.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let seed = rand::rngs::SysRng.try_next_u64();
        let seed = seed.map_err(|cause| refusal(500, "internal", &cause.to_string()))?;
        Ok(merels.service.call_until(path, body.as_bytes(), seed, stop))
    };
    // SAFETY: the caller vouches for it.
    unsafe { answer(out, request) }
}

/// Has each `reply` that is running on another thread answer at once, with its best move so far.
/// Later requests think as usual.
///
/// # Safety
///
/// `merels` must be open or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_cancel(merels: *const Merels) {
    // SAFETY: the caller vouches for it.
    if let Some(Merels { stop, .. }) = unsafe { merels.as_ref() } {
        let mut stop = stop.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::take(&mut *stop).store(true, Ordering::Relaxed);
    }
}

/// Frees a text that merels has made.
///
/// # Safety
///
/// `text` must be null, or such a text that is unchanged and not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_free(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: the caller vouches for it.
        drop(unsafe { CString::from_raw(text) });
    }
}

/// Closes an engine.
///
/// # Safety
///
/// `merels` must be open or null. No other call may be using it, or use it afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_close(merels: *mut Merels) {
    if !merels.is_null() {
        // SAFETY: the caller vouches for it.
        let merels = unsafe { Box::from_raw(merels) };
        let _ = catch_unwind(AssertUnwindSafe(|| drop(merels)));
    }
}
