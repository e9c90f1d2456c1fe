//! The few calls of DuckDB's C API that tests need.
//!
//! The library is loaded when a test runs, so the crate compiles without it and no loader path has to be set.

use std::env::consts::{ARCH, OS};
use std::ffi::{CStr, CString, c_char, c_void};
use std::path::PathBuf;
use std::ptr::{null, null_mut};
use std::sync::LazyLock;

use libloading::Library;

type Handle = *mut c_void;

/// `duckdb_result`: six words that only the library reads.
#[derive(Default)]
#[repr(C)]
struct RawResult([u64; 6]);

const SUCCESS: u32 = 0;

/// Declares each function once, for both its field and its look-up.
macro_rules! functions {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        pub struct Functions {
            $($name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
        }

        impl Functions {
            fn find(library: &'static Library) -> Result<Self, libloading::Error> {
                // SAFETY: the signatures are those of duckdb.h, and the library is never unloaded.
                unsafe { Ok(Self { $($name: *library.get(concat!("duckdb_", stringify!($name)))?,)* }) }
            }
        }
    };
}

functions! {
    open(*const c_char, *mut Handle) -> u32;
    close(*mut Handle);
    connect(Handle, *mut Handle) -> u32;
    disconnect(*mut Handle);
    query(Handle, *const c_char, *mut RawResult) -> u32;
    destroy_result(*mut RawResult);
    result_error(*mut RawResult) -> *const c_char;
    column_count(*mut RawResult) -> u64;
    column_name(*mut RawResult, u64) -> *const c_char;
    column_type(*mut RawResult, u64) -> u32;
    row_count(*mut RawResult) -> u64;
    value_varchar(*mut RawResult, u64, u64) -> *mut c_char;
    free(*mut c_void);
}

pub fn library() -> Result<&'static Functions, String> {
    static LOADED: LazyLock<Result<Functions, String>> = LazyLock::new(|| {
        let path = library_path();
        // SAFETY: loading DuckDB runs only its own initialisers.
        let library = unsafe { Library::new(&path) };
        library.and_then(|library| Functions::find(Box::leak(Box::new(library)))).map_err(|error| {
            let cause = std::error::Error::source(&error).map_or(error.to_string(), ToString::to_string);
            format!(
                "The native tests need DuckDB's library, and cannot load {}.\n\
                 Run `npm install` in {}, or set DABBLE_LIBDUCKDB to the library file of DuckDB 1.4.3.\n\
                 The cause: {cause}",
                path.display(),
                checkout().display(),
            )
        })
    });
    LOADED.as_ref().map_err(String::clone)
}

/// DuckDB's makers publish the library, with ICU, JSON and Parquet built in, inside their package for Node.
fn library_path() -> PathBuf {
    if let Some(path) = std::env::var_os("DABBLE_LIBDUCKDB") {
        return path.into();
    }
    let system = if OS == "macos" { "darwin" } else { OS };
    let processor = if ARCH == "aarch64" { "arm64" } else { "x64" };
    let package = format!("node_modules/@duckdb/node-bindings-{system}-{processor}");
    checkout().join(package).join(libloading::library_filename("duckdb"))
}

/// The top folder of the repository. It is found as the test runs, since clones may share their compiled code.
pub fn checkout() -> PathBuf {
    let here = std::env::current_dir().expect("the working folder exists");
    here.ancestors().find(|folder| folder.join("Cargo.lock").is_file()).expect("tests run inside the repository").into()
}

/// A database in memory.
pub struct Database {
    functions: &'static Functions,
    handle: Handle,
}

pub struct Connection {
    functions: &'static Functions,
    handle: Handle,
}

// SAFETY: DuckDB ties neither of these to the thread that made it.
unsafe impl Send for Database {}
unsafe impl Send for Connection {}

impl Database {
    pub fn open() -> Result<Self, String> {
        let functions = library()?;
        let mut handle = null_mut();
        // SAFETY: a null path asks for a database in memory.
        let state = unsafe { (functions.open)(null(), &mut handle) };
        if state == SUCCESS { Ok(Self { functions, handle }) } else { Err("DuckDB could not open a database".into()) }
    }

    pub fn connect(&self) -> Result<Connection, String> {
        let functions = self.functions;
        let mut handle = null_mut();
        // SAFETY: the database is open, and a connection keeps it alive for as long as it needs it.
        let state = unsafe { (functions.connect)(self.handle, &mut handle) };
        if state == SUCCESS { Ok(Connection { functions, handle }) } else { Err("DuckDB refused a connection".into()) }
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { (self.functions.close)(&mut self.handle) }
    }
}

impl Connection {
    /// Runs one or many statements. An error is DuckDB's own message.
    pub fn run(&self, sql: &str) -> Result<Rows, String> {
        let sql = CString::new(sql).map_err(|error| error.to_string())?;
        let mut rows = Rows { functions: self.functions, raw: RawResult::default() };
        // SAFETY: the connection is open. DuckDB fills in the result after a failure too, and `Rows` destroys it.
        unsafe {
            if (self.functions.query)(self.handle, sql.as_ptr(), &mut rows.raw) != SUCCESS {
                return Err(copy_text((self.functions.result_error)(&mut rows.raw)).unwrap_or_default());
            }
        }
        Ok(rows)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { (self.functions.disconnect)(&mut self.handle) }
    }
}

/// A result that is still in DuckDB's memory.
pub struct Rows {
    functions: &'static Functions,
    raw: RawResult,
}

pub struct TextRows {
    /// The name and the type of each.
    pub columns: Vec<(String, &'static str)>,
    pub rows: Vec<Vec<Option<String>>>,
}

impl Rows {
    /// The C API gives text for simple types only, so any other column must have been cast in SQL.
    pub fn into_text(mut self) -> Result<TextRows, String> {
        let functions = self.functions;
        let raw: *mut RawResult = &mut self.raw;
        // SAFETY: the result is alive, each index is below its count, and each value is freed once, after its copy.
        unsafe {
            let width = (functions.column_count)(raw);
            let column = |index| {
                let name = copy_text((functions.column_name)(raw, index)).unwrap_or_default();
                let data_type = simple_type((functions.column_type)(raw, index))
                    .ok_or_else(|| format!("The test kit can read the type of column {name} only from a SELECT"))?;
                Ok((name, data_type))
            };
            let value = |column, row| {
                let pointer = (functions.value_varchar)(raw, column, row);
                let text = copy_text(pointer);
                (functions.free)(pointer.cast());
                text
            };
            let row = |row| (0..width).map(|column| value(column, row)).collect();
            Ok(TextRows {
                columns: (0..width).map(column).collect::<Result<_, String>>()?,
                rows: (0..(functions.row_count)(raw)).map(row).collect(),
            })
        }
    }
}

impl Drop for Rows {
    fn drop(&mut self) {
        // SAFETY: DuckDB filled in the result, which is not used again.
        unsafe { (self.functions.destroy_result)(&mut self.raw) }
    }
}

/// The name of a `duckdb_type` that has no parameters.
fn simple_type(number: u32) -> Option<&'static str> {
    Some(match number {
        1 => "BOOLEAN",
        4 => "INTEGER",
        5 => "BIGINT",
        11 => "DOUBLE",
        12 => "TIMESTAMP",
        13 => "DATE",
        17 => "VARCHAR",
        _ => return None,
    })
}

/// # Safety
/// The pointer must be null, or point to a C string.
unsafe fn copy_text(pointer: *const c_char) -> Option<String> {
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned())
}
