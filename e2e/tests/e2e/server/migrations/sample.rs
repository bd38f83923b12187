//! A format version's folder: how it is recorded, and how it is put back on a host.

use std::fs;
use std::path::Path;

use hexfall_e2e::{Database, programs, run};
use serde::de::DeserializeSeed;
use serde_json::{Value, json};
use spacetimedb_lib::db::raw_def::v9::RawModuleDefV9;
use spacetimedb_lib::{RawModuleDef, Timestamp};
use spacetimedb_sats::bsatn;
use spacetimedb_sats::de::serde::{DeserializeWrapper, SeedWrapper};

use crate::server::tables;

const SCHEMA_FILE: &str = "schema.json";
const WORLD_FILE: &str = "world.jsonl";

/// A module's schema, and every row of a database that it ran.
pub struct Sample {
    pub schema: Value,
    /// Each row's table, and its values in the order of the columns.
    pub rows: Vec<(String, Value)>,
}

impl Sample {
    pub fn of(db: &Database) -> Self {
        let schema = tables::schema(db);
        let definition = module_definition(&schema);
        let mut rows = Vec::new();
        for table in &definition.tables {
            let columns = definition.typespace[table.product_type_ref]
                .as_product()
                .unwrap();
            for row in db.owner().sql(&format!("SELECT * FROM {}", table.name)) {
                let values = columns
                    .elements
                    .iter()
                    .map(|column| &row[column.name().unwrap()]);
                rows.push((table.name.to_string(), values.cloned().collect::<Value>()));
            }
        }
        rows.retain(|(table, _)| !["client_session", "job_timer"].contains(&table.as_str()));
        rows.sort_by_cached_key(|(table, row)| (table.clone(), row[0].as_i64()));
        Self { schema, rows }
    }

    pub fn read(folder: &Path) -> Self {
        let text = |file| fs::read_to_string(folder.join(file)).unwrap();
        let row = |line: &str| serde_json::from_str(line).unwrap();
        Self {
            schema: serde_json::from_str(&text(SCHEMA_FILE)).unwrap(),
            rows: text(WORLD_FILE).lines().map(row).collect(),
        }
    }

    /// Moves the whole history to `days` ago, so that no test depends on the sample's age.
    pub fn with_history_aged(mut self, days: i64) -> Self {
        let then = Timestamp::now().to_micros_since_unix_epoch() - days * 86_400_000_000;
        for (_, row) in self.rows.iter_mut().filter(|row| row.0 == "world_history") {
            row[3] = json!([then]);
        }
        self
    }

    pub fn write(&self, folder: &Path) {
        let line = |(table, row): &(String, Value)| format!("{}\n", json!([table, row]));
        let lines: String = self.rows.iter().map(line).collect();
        fs::create_dir_all(folder).unwrap();
        fs::write(folder.join(SCHEMA_FILE), format!("{:#}\n", self.schema)).unwrap();
        fs::write(folder.join(WORLD_FILE), lines).unwrap();
    }

    /// Publishes a module that has this schema and starts with these rows.
    pub fn publish(&self, db: &Database) {
        let definition = module_definition(&self.schema);
        let file = |name| db.host().dir().join(format!("{}-{name}", db.name()));
        fs::write(file("rows"), self.encoded_rows(&definition)).unwrap();
        let schema = bsatn::to_vec(&RawModuleDef::V9(definition)).unwrap();
        fs::write(file("schema"), schema).unwrap();

        let compile = r#"with_wasm_toolchain rustc --edition 2024 --crate-type cdylib \
            --target "$WASM_TARGET" -C strip=symbols -D warnings migrations/stand_in.rs -o "$1""#;
        let mut rustc = programs::with_tools(compile);
        rustc.arg(file("stand-in.wasm"));
        run(rustc
            .env("SCHEMA", file("schema"))
            .env("ROWS", file("rows")))
        .success();
        db.upload(&file("stand-in.wasm")).unwrap();
    }

    /// The rows as `migrations/stand_in.rs` reads them.
    fn encoded_rows(&self, definition: &RawModuleDefV9) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (name, row) in &self.rows {
            let table = definition.tables.iter().find(|table| *table.name == *name);
            let row_type = definition
                .typespace
                .resolve(table.unwrap().product_type_ref);
            let row = SeedWrapper(row_type).deserialize(row.clone()).unwrap();
            for part in [name.as_bytes(), &bsatn::to_vec(&row).unwrap()] {
                bytes.extend((part.len() as u32).to_le_bytes());
                bytes.extend(part);
            }
        }
        bytes
    }
}

fn module_definition(schema: &Value) -> RawModuleDefV9 {
    let DeserializeWrapper(definition) = serde_json::from_value(schema.clone()).unwrap();
    definition
}
