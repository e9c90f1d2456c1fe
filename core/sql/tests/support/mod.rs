use std::collections::BTreeSet;

use dabble_sql::{Catalog, Column, ColumnUse, Columns, Dialect, Names, Origin, TableRead, parse};

/// The table `known` has the columns a, b and c. The columns of every other table are unlisted.
#[derive(Default)]
pub struct Tables {
    names: Vec<String>,
    used: BTreeSet<String>,
}

impl Catalog for Tables {
    fn columns(&mut self, table: &TableRead) -> Columns {
        let id = self.names.len();
        self.names.push(table.path.join("."));
        if table.path != ["known"] {
            return Columns::unlisted(id);
        }
        let column = |name: &str| Column {
            name: name.into(),
            named_at: None,
            origins: vec![Origin { table: id, column: name.into() }],
        };
        Columns { listed: ["a", "b", "c"].map(column).into(), ..Columns::default() }
    }

    fn column_used(&mut self, used: &ColumnUse) {
        let named = used.origins.iter().map(|origin| format!("{}.{}", self.names[origin.table], origin.column));
        self.used.extend(named);
    }
}

pub struct Reading {
    pub is_whole: bool,
    /// Each `table.column` that it uses, in order of name.
    pub used: String,
    /// The result's columns. `t.*` stands for an unlisted table, `?` for unknown columns, and `_` for one with no name.
    pub output: String,
    pub names: Names,
}

pub fn read(sql: &str) -> Reading {
    let tree = parse(sql, Dialect::DuckDb);
    let mut tables = Tables::default();
    let names = tree.resolve(&mut tables);
    for scope in &names.scopes {
        tree.joins(scope);
    }
    let mut output: Vec<_> = names
        .output
        .listed
        .iter()
        .map(|column| if column.name.is_empty() { "_".into() } else { column.name.clone() })
        .collect();
    output.extend(names.output.unlisted.iter().map(|unlisted| format!("{}.*", tables.names[unlisted.tables[0]])));
    output.extend(names.output.has_unknown.then(|| "?".into()));
    let used = Vec::from_iter(tables.used).join(" ");
    Reading { is_whole: tree.problem().is_none(), used, output: output.join(" "), names }
}

/// Each line of `cases` is `query => the columns that it uses => the columns that it gives`.
pub fn check(cases: &str, is_whole: bool) {
    let wrong: Vec<_> = (cases.lines().filter(|line| !line.is_empty() && !line.starts_with('#')))
        .filter_map(|line| {
            let parts: Vec<_> = line.rsplitn(3, "=>").map(str::trim).collect();
            let found = read(parts[2]);
            let is_right = found.is_whole == is_whole && found.used == parts[1] && found.output == parts[0];
            (!is_right)
                .then(|| format!("{line}\n    got {} => {} (whole: {})", found.used, found.output, found.is_whole))
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
