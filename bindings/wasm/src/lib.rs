//! The service as a WebAssembly module. `js/service.js` drives it, and fetches what it lacks.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use merels::engine::Tables;
use merels::service::{Service, rule_set_in};
use merels::{FetchFault, Fetcher, Unfetched};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The fetching for one request: see `js/request.js`.
    pub type TableRequest;
    #[wasm_bindgen(method, catch)]
    fn list(this: &TableRequest) -> Result<Option<Vec<String>>, JsValue>;
    #[wasm_bindgen(method)]
    fn size(this: &TableRequest, file: &str) -> f64;
    #[wasm_bindgen(method, catch)]
    fn read(
        this: &TableRequest,
        file: &str,
        start: f64,
        end: f64,
        needed: bool,
    ) -> Result<Option<Vec<u8>>, JsValue>;
    #[wasm_bindgen(method)]
    fn distrust(this: &TableRequest);

    /// A failure to fetch: see `js/hosts.js`.
    type Fault;
    #[wasm_bindgen(method, getter)]
    fn kind(this: &Fault) -> String;
    #[wasm_bindgen(method, getter)]
    fn message(this: &Fault) -> String;
}

thread_local!(static REQUEST: RefCell<Option<TableRequest>> = const { RefCell::new(None) });

/// Reads through the request that is running.
#[derive(Debug)]
struct JsFetcher;

fn ask<T>(question: impl FnOnce(&TableRequest) -> T) -> T {
    REQUEST.with_borrow(|request| question(request.as_ref().expect("only a request reads tables")))
}

/// A request gives nothing for what it has yet to fetch, and throws a failure.
fn at_hand<T>(answer: Result<Option<T>, JsValue>) -> Result<T, Unfetched> {
    let failed = |fault: JsValue| {
        let fault: Fault = fault.unchecked_into();
        let kind = serde_json::from_value(fault.kind().into()).unwrap_or(FetchFault::Refused);
        Unfetched::Failed(kind, fault.message())
    };
    answer.map_err(failed)?.ok_or(Unfetched::Pending)
}

impl Fetcher for JsFetcher {
    fn list(&self) -> Result<Vec<(String, u64)>, Unfetched> {
        let sized = |file: String| {
            let size = ask(|request| request.size(&file));
            (file, size as u64)
        };
        Ok(at_hand(ask(TableRequest::list))?.into_iter().map(sized).collect())
    }

    fn read(&self, file: &str, range: Range<u64>, needed: bool) -> Result<Vec<u8>, Unfetched> {
        at_hand(ask(|request| request.read(file, range.start as f64, range.end as f64, needed)))
    }

    fn distrust(&self) {
        ask(TableRequest::distrust);
    }
}

/// The service over one pack, or none.
#[wasm_bindgen]
pub struct Module(Service);

#[wasm_bindgen]
impl Module {
    /// `root` is what messages call the pack, and the query `rules` is for requests that name none.
    #[wasm_bindgen(constructor)]
    pub fn new(root: &str, rules: &str) -> Result<Module, JsError> {
        let rule_set = rule_set_in(rules).map_err(|cause| JsError::new(&cause))?;
        Ok(Module(Service::new(Tables::fetched(root, Arc::new(JsFetcher)), rule_set)))
    }

    /// The status and the JSON of the answer to `path`, by the bytes that `request` has at hand.
    pub fn call(&self, request: TableRequest, path: &str, body: &[u8], seed: u32) -> Vec<String> {
        REQUEST.set(Some(request));
        let (status, json) = self.0.call(path, body, seed.into());
        REQUEST.take();
        vec![status.to_string(), json]
    }
}
