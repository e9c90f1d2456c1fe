//! The macros of the project and its packages, by name.

use std::ops::Range;
use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Location, Result};
use dabble_base::files::File;
use dabble_jinja::{BlockKind, Macro, Value};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Listing, Package, Role};

pub struct MacroDefinition {
    /// A generic test `x` is the macro `test_x`; a materialization is `materialization_x_ADAPTER`.
    pub name: Arc<str>,
    pub package: Arc<str>,
    pub file: File,
    pub name_range: Range<usize>,
    whole: Range<usize>,
    pub jinja: Macro,
    pub value: Value,
}

pub type PackageMacros = IndexMap<Arc<str>, Arc<MacroDefinition>, FxBuildHasher>;

pub struct Macros {
    /// The root project first.
    by_package: IndexMap<Arc<str>, PackageMacros, FxBuildHasher>,
    /// `dispatch:` in dbt_project.yml.
    search_orders: FxHashMap<String, Vec<Arc<str>>>,
    /// Whether any macro could stand in for a built-in one by dispatch. Most projects have none.
    pub has_implementations: bool,
}

/// The macros of each file, so that after an edit only that file is compiled again.
pub type MacroCache = FxHashMap<Arc<str>, Vec<Arc<MacroDefinition>>>;

impl MacroDefinition {
    pub(crate) fn read_all(package: &Arc<str>, file: &File) -> Result<Vec<Arc<Self>>> {
        let text = file.text()?;
        let definitions =
            dabble_jinja::blocks_of(&file.path, text, &["macro", "materialization", "test", "data_test"])?
                .into_iter()
                .filter_map(|block| {
                    let name = match &block.kind {
                        BlockKind::Macro => block.name.as_str().into(),
                        BlockKind::Test => format!("test_{}", block.name).into(),
                        BlockKind::Materialization { adapter } => {
                            format!("materialization_{}_{adapter}", block.name).into()
                        }
                        BlockKind::Snapshot | BlockKind::Docs => return None,
                    };
                    let jinja = Macro::new(&file.path, text, &block);
                    let package = package.clone();
                    let file = file.clone();
                    let value = jinja.value();
                    Some(Arc::new(Self {
                        name,
                        package,
                        file,
                        name_range: block.name_range,
                        whole: block.whole,
                        jinja,
                        value,
                    }))
                });
        Ok(definitions.collect())
    }

    pub fn unique_id(&self) -> String {
        format!("macro.{}.{}", self.package, self.name)
    }

    pub fn source(&self) -> &str {
        self.file.text().map_or("", |text| &text[self.whole.clone()])
    }

    pub fn location(&self) -> Location {
        Location { file: self.file.path.clone(), range: self.name_range.clone() }
    }
}

impl Macros {
    pub(super) fn load(
        packages: &[Package],
        listing: &Listing,
        cache: &mut MacroCache,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut by_package: IndexMap<_, _, _> =
            packages.iter().map(|package| (package.name.clone(), PackageMacros::default())).collect();
        let mut earlier = std::mem::take(cache);
        for listed in listing.of(Role::Macros) {
            let package = &packages[listed.package].name;
            let is_current = |known: &Vec<Arc<MacroDefinition>>| {
                known.first().is_some_and(|first| first.file.is(listed.file) && first.package == *package)
            };
            let known = earlier.remove(&listed.file.path).filter(is_current);
            let definitions =
                known.map_or_else(|| MacroDefinition::read_all(package, listed.file), Ok).unwrap_or_else(|error| {
                    diagnostics.push(error);
                    Vec::new()
                });
            for definition in &definitions {
                diagnostics.extend(definition.jinja.check().err().map(Diagnostic::from));
                if let Some(first) = by_package[listed.package].insert(definition.name.clone(), definition.clone()) {
                    let message = format!(
                        "There are two macros named '{}' in {package}; the other is in {}",
                        first.name, first.file.path
                    );
                    diagnostics.push(
                        Diagnostic::error(Code::DuplicateName, message)
                            .at(&definition.location())
                            .hint("Rename or remove one of them."),
                    );
                }
            }
            cache.insert(listed.file.path.clone(), definitions);
        }
        let search_orders = packages[0].settings.get("dispatch").items().iter().filter_map(|entry| {
            Some((
                entry.get("macro_namespace").text()?,
                entry.get("search_order").texts().into_iter().map(Arc::from).collect(),
            ))
        });
        let search_orders: FxHashMap<_, _> = search_orders.collect();
        let has_implementations =
            search_orders.contains_key("dbt") || by_package[0].keys().any(|name| name.contains("__"));
        Self { by_package, search_orders, has_implementations }
    }

    pub fn root(&self) -> &PackageMacros {
        &self.by_package[0]
    }

    pub fn of_package(&self, package: &str) -> Option<&PackageMacros> {
        self.by_package.get(package)
    }

    pub fn get(&self, package: &str, name: &str) -> Option<&Arc<MacroDefinition>> {
        self.of_package(package)?.get(name)
    }

    /// What an unqualified name means in a node of `package`.
    pub fn visible(&self, package: &str, name: &str) -> Option<&Arc<MacroDefinition>> {
        self.get(package, name).or_else(|| self.root().get(name))
    }

    /// The root project's macro of that name, or else that of the last package which has one.
    pub(crate) fn in_any_package(&self, name: &str) -> Option<&Arc<MacroDefinition>> {
        self.root().get(name).or_else(|| self.by_package.values().rev().find_map(|macros| macros.get(name)))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<MacroDefinition>> {
        self.by_package.values().flat_map(IndexMap::values)
    }

    pub(crate) fn search_order(&self, namespace: &str) -> Option<&[Arc<str>]> {
        self.search_orders.get(namespace).map(Vec::as_slice).filter(|order| !order.is_empty())
    }
}
