//! The columns of a table or a query, as far as they are known.

use std::collections::HashSet;
use std::ops::Range;

use super::{Catalog, same_name};

/// The caller's own number for a table.
pub type TableId = usize;

/// A column of one of the catalog's tables.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin {
    pub table: TableId,
    pub column: String,
}

#[derive(Clone, Debug, Default)]
pub struct Columns {
    pub listed: Vec<Column>,
    pub unlisted: Vec<Unlisted>,
    /// Whether it has more columns that are not known, such as those of `read_csv()`.
    pub has_unknown: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Column {
    /// Empty for an expression that has no alias.
    pub name: String,
    /// Where the query gives it its name.
    pub named_at: Option<Range<usize>>,
    /// The table columns that its values come from. A computed column has none, and a column of a union has several.
    pub origins: Vec<Origin>,
}

/// All the columns of a table that the catalog did not list. Any name may be one of them.
#[derive(Clone, Debug)]
pub struct Unlisted {
    /// The tables. After a union there are several, and the first one gives the column names.
    pub tables: Vec<TableId>,
    /// The columns that the query has left out, as with `exclude`.
    without: Vec<String>,
}

impl Unlisted {
    pub fn may_have(&self, name: &str) -> bool {
        !self.without.iter().any(|own| same_name(own, name))
    }

    pub fn origins(&self, name: &str) -> Vec<Origin> {
        self.tables.iter().map(|table| Origin { table: *table, column: name.into() }).collect()
    }
}

impl Columns {
    pub fn of(listed: impl IntoIterator<Item = Column>) -> Self {
        Self { listed: listed.into_iter().collect(), ..Self::default() }
    }

    pub fn unknown() -> Self {
        Self { has_unknown: true, ..Self::default() }
    }

    /// The columns of a table that the caller cannot list, or would rather list later.
    pub fn unlisted(table: TableId) -> Self {
        Self { unlisted: vec![Unlisted { tables: vec![table], without: Vec::new() }], ..Self::default() }
    }

    /// The origins of the column of this name.
    pub fn origins_of(&self, name: &str, catalog: &dyn Catalog) -> Vec<Origin> {
        find(&[self], name, catalog).or_else(|| guess(&[self], name, catalog)).unwrap_or_default()
    }

    /// Adds the columns of another relation, except for names that are already here.
    pub(super) fn add(&mut self, other: &Self) {
        let taken: HashSet<_> = self.listed.iter().map(|column| column.name.to_ascii_lowercase()).collect();
        let is_new = |column: &&Column| taken.is_empty() || !taken.contains(&column.name.to_ascii_lowercase());
        self.listed.extend(other.listed.iter().filter(is_new).cloned());
        for new in &other.unlisted {
            match self.unlisted.iter_mut().find(|own| own.tables.first() == new.tables.first()) {
                Some(own) => own.without.retain(|name| !new.may_have(name)),
                None => self.unlisted.push(new.clone()),
            }
        }
        self.has_unknown |= other.has_unknown;
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.listed.retain(|column| !same_name(&column.name, name));
        for unlisted in self.unlisted.iter_mut().filter(|unlisted| unlisted.may_have(name)) {
            unlisted.without.push(name.into());
        }
    }

    /// These columns without the ones in `gone`.
    pub(super) fn without(mut self, gone: &Self) -> Self {
        for column in &gone.listed {
            self.remove(&column.name);
        }
        for gone in &gone.unlisted {
            self.unlisted.retain(|own| own.tables != gone.tables);
            let left = |name: &String| Column { name: name.clone(), named_at: None, origins: gone.origins(name) };
            self.listed.extend(gone.without.iter().map(left));
        }
        self
    }

    /// Puts `column` in the place of the one called `name`.
    pub(super) fn replace(&mut self, name: &str, column: Column) {
        let place = self.listed.iter().position(|own| same_name(&own.name, name));
        self.remove(name);
        self.listed.insert(place.unwrap_or(self.listed.len()), column);
    }

    /// Adds a union's next branch.
    pub(super) fn stack(&mut self, next: Self, by_name: bool) {
        if by_name {
            for column in &mut self.listed {
                let twin = next.listed.iter().find(|other| same_name(&other.name, &column.name));
                merge(&mut column.origins, twin.map(|twin| twin.origins.clone()).unwrap_or_default());
            }
            for unlisted in &mut self.unlisted {
                merge(&mut unlisted.tables, next.unlisted.first().map(|it| it.tables.clone()).unwrap_or_default());
            }
            return self.add(&next);
        }
        for (column, other) in self.listed.iter_mut().zip(next.listed) {
            merge(&mut column.origins, other.origins);
        }
        for (unlisted, other) in self.unlisted.iter_mut().zip(next.unlisted) {
            merge(&mut unlisted.tables, other.tables);
        }
    }
}

fn merge<T: PartialEq>(items: &mut Vec<T>, more: Vec<T>) {
    for item in more {
        if !items.contains(&item) {
            items.push(item);
        }
    }
}

/// The origins of a column that one of the relations is known to have.
pub(super) fn find(relations: &[&Columns], name: &str, catalog: &dyn Catalog) -> Option<Vec<Origin>> {
    let mut listed = relations.iter().flat_map(|columns| &columns.listed);
    listed.find(|column| same_name(&column.name, name)).map(|column| column.origins.clone()).or_else(|| {
        let has_it = |unlisted: &&Unlisted| unlisted.tables.iter().any(|table| catalog.has_column(*table, name));
        Some(candidates(relations, name).find(has_it)?.origins(name))
    })
}

/// The origins of a column, if it belongs to one of the unlisted tables that may have it.
pub(super) fn guess(relations: &[&Columns], name: &str, catalog: &dyn Catalog) -> Option<Vec<Origin>> {
    match &candidates(relations, name).collect::<Vec<_>>()[..] {
        [] => None,
        [only] => Some(only.origins(name)),
        several => Some(catalog.choose(several, name).map_or_else(Vec::new, |index| several[index].origins(name))),
    }
}

fn candidates<'a>(relations: &'a [&Columns], name: &'a str) -> impl Iterator<Item = &'a Unlisted> {
    relations.iter().flat_map(|columns| &columns.unlisted).filter(|unlisted| unlisted.may_have(name))
}
