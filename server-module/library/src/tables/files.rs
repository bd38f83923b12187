//! The files of the worlds' art. Their bytes are in `world_feed`.

use super::tables;

tables! {
    table world_file [public];
    /// A file that is stored, or is being uploaded.
    pub struct WorldFile {
        #[primary_key]
        pub hash: String,
        pub bytes: u32,
        /// How many of them are here, from the first on.
        pub stored_bytes: u32,
    }

    table world_file_use [];
    /// A reason to keep a file. It is private, so that a call which stores a definition changes no public row.
    pub struct WorldFileUse {
        #[index(btree)]
        pub hash: String,
        /// A world, a stored definition or an upload.
        #[index(btree)]
        pub user: String,
        /// In microseconds since the Unix epoch.
        #[index(btree)]
        pub until: i64,
    }
}
