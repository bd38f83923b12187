//! Stands in for a released module in the migration tests: it has that release's schema, and
//! starts with the rows of its sample world. Any host can run it, where a data folder would open
//! on only one.
//!
//! The tests compile this file by itself. `SCHEMA` names a file with the module's definition in
//! BSATN. `ROWS` names one with a table's name and then a row, over and over, each after its
//! length as a little-endian `u32`.

use std::sync::Once;

const SCHEMA: &[u8] = include_bytes!(env!("SCHEMA"));
const ROWS: &[u8] = include_bytes!(env!("ROWS"));

#[link(wasm_import_module = "spacetime_10.0")]
unsafe extern "C" {
    fn bytes_sink_write(sink: u32, bytes: *const u8, length: *mut usize) -> u16;
    fn table_id_from_name(name: *const u8, length: usize, id: *mut u32) -> u16;
    fn datastore_insert_bsatn(table: u32, row: *mut u8, length: *mut usize) -> u16;
}

#[unsafe(no_mangle)]
extern "C" fn __describe_module__(sink: u32) {
    let mut rest = SCHEMA;
    while !rest.is_empty() {
        let mut written = rest.len();
        // SAFETY: the host reads at most `written` bytes, which `rest` has.
        let error = unsafe { bytes_sink_write(sink, rest.as_ptr(), &mut written) };
        assert_eq!(error, 0);
        rest = &rest[written..];
    }
}

/// The first call is `init`, which loads the rows. Every other reducer does nothing.
#[unsafe(no_mangle)]
extern "C" fn __call_reducer__(
    _reducer: u32,
    _sender_0: u64,
    _sender_1: u64,
    _sender_2: u64,
    _sender_3: u64,
    _connection_0: u64,
    _connection_1: u64,
    _timestamp: u64,
    _arguments: u32,
    _error: u32,
) -> i16 {
    static LOADED: Once = Once::new();
    LOADED.call_once(|| {
        let mut rest = ROWS;
        while !rest.is_empty() {
            let table = take(&mut rest);
            insert(table, take(&mut rest).to_vec());
        }
    });
    0
}

fn take<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let (length, rest) = bytes.split_first_chunk().expect("a length");
    let (taken, rest) = rest.split_at(u32::from_le_bytes(*length) as usize);
    *bytes = rest;
    taken
}

fn insert(table: &[u8], mut row: Vec<u8>) {
    let (mut id, mut length) = (0, row.len());
    // SAFETY: each pointer comes with the length of what it points to.
    unsafe {
        assert_eq!(table_id_from_name(table.as_ptr(), table.len(), &mut id), 0);
        assert_eq!(datastore_insert_bsatn(id, row.as_mut_ptr(), &mut length), 0);
    }
}
