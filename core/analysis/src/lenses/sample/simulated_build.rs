//! Simulates a sampled or a full build without writing anything. The ancestors that the build would change become CTEs.

use std::ops::Range;
use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, FixStep, Result};
use dabble_engine::command::rewrite;
use dabble_engine::compile::{Compiled, Compiler};
use dabble_engine::manifest::config::Materialization;
use dabble_engine::manifest::{Detail, Node, NodeId, ResourceType};
use dabble_engine::relation::{Relation, RelationKind};
use dabble_engine::sql::{Dialect, Token};
use dabble_jinja::{Value, py};
use indexmap::IndexMap;

use super::outline::Outline;
use crate::ledger::Ledger;

const MAX_INLINED: usize = 200;

pub struct SimulatedBuild<'a> {
    pub compiler: Compiler,
    ledger: &'a Ledger,
    /// Parents first.
    inlined: IndexMap<NodeId, Inlined>,
    /// The ancestors whose existing tables or views are read.
    pub existing_ancestors: Vec<NodeId>,
}

struct Inlined {
    name: String,
    sql: String,
    is_sampled: bool,
}

/// A node's compiled SQL, and where its refs and sources are in that SQL.
pub struct Query {
    pub compiled: Arc<Compiled>,
    /// Empty for a Python model.
    pub outline: Outline,
    pub mentions: Vec<Mention>,
}

pub struct Mention {
    pub id: NodeId,
    pub read: Relation,
    pub name: Range<usize>,
    /// Where the sample's condition is in the SQL, if this ref is filtered.
    pub condition: Option<Range<usize>>,
}

impl<'a> SimulatedBuild<'a> {
    pub fn new(compiler: Compiler, ledger: &'a Ledger, model: NodeId, with_parents: bool) -> Result<Self> {
        let manifest = compiler.manifest.clone();
        let mut build = Self { compiler, ledger, inlined: IndexMap::new(), existing_ancestors: Vec::new() };
        let mut seen = manifest.graph.empty_set();
        let mut wanted = manifest.graph.empty_set();
        let mut queue: Vec<_> = manifest.graph.parents(model).collect();
        while let Some(id) = queue.pop() {
            if seen.put(id) || !manifest.nodes[id].kind.is_refable() {
                continue;
            }
            if build.inlines(&manifest.nodes[id], &manifest.nodes[model], with_parents)? {
                wanted.insert(id);
                queue.extend(manifest.graph.parents(id));
            } else {
                build.existing_ancestors.push(id);
            }
        }
        if wanted.count_ones(..) > MAX_INLINED {
            let message = format!("The lens follows at most {MAX_INLINED} ancestors of a model");
            return Err(Diagnostic::error(Code::TooManyAncestors, message)
                .hint("Build them without --sample, and look at this model alone."));
        }
        for id in manifest.graph.order().unwrap_or_default().into_iter().filter(|id| wanted.contains(*id)) {
            let inlined = build.inline(id)?;
            build.inlined.insert(id, inlined);
        }
        Ok(build)
    }

    fn inlines(&self, node: &Node, model: &Node, with_parents: bool) -> Result<bool> {
        if node.is_ephemeral() {
            return Ok(true);
        }
        let relation = self.compiler.manifest.relation(node);
        let exists = self.compiler.session.adapter.find(&relation)?.is_some();
        let materialized = node.config.materialized();
        let is_full = self.compiler.execution.sample.is_none();
        let is_query = node.kind == ResourceType::Model
            && !matches!(node.detail, Detail::Python)
            && matches!(materialized, Materialization::View | Materialization::Table | Materialization::Incremental);
        let is_rebuilt = with_parents && !(exists && materialized == Materialization::Incremental);
        if is_query && (is_rebuilt || (is_full && (!exists || self.ledger.partial(&relation).is_some()))) {
            return Ok(true);
        }
        if exists {
            return Ok(false);
        }
        let name = model.search_name();
        let build = rewrite("build --select", |words| words.extend([format!("+{name}"), "--exclude".into(), name]));
        let message = format!("{} needs the {} {}, which has not been built", model.name, node.kind, node.name);
        Err(Diagnostic::advice(Code::NotBuilt, message).fix_step("Build its ancestors", FixStep::Dbt(build)))
    }

    fn inline(&self, id: NodeId) -> Result<Inlined> {
        let node = &self.compiler.manifest.nodes[id];
        let scope = self.compiler.scope(Some(id));
        scope.set("is_incremental", py::function(|_, _| Ok(Value::from(false))));
        let query = Query::new(&self.compiler, self.compiler.compile_in(id, &scope.into())?, id)?;
        let build = if self.compiler.execution.sample.is_some() { "sampled" } else { "full" };
        Ok(Inlined {
            name: self.dialect().quote(&format!("{} ({build} {id})", node.name)),
            sql: self.sql(&query),
            is_sampled: query.mentions.iter().any(|mention| mention.condition.is_some() || self.is_sampled(mention.id)),
        })
    }

    fn dialect(&self) -> Dialect {
        self.compiler.manifest.project.target.dialect
    }

    /// Whether the node itself holds only part of its rows in this build, before any reader filters it.
    pub fn is_sampled(&self, id: NodeId) -> bool {
        let in_warehouse = || self.ledger.partial(&self.relation(id)).is_some();
        self.inlined.get(&id).map_or_else(in_warehouse, |inlined| inlined.is_sampled)
    }

    pub fn relation(&self, id: NodeId) -> Relation {
        self.compiler.manifest.relation(&self.compiler.manifest.nodes[id])
    }

    /// The table or CTE that holds all of a node's rows.
    pub fn table(&self, id: NodeId) -> String {
        self.inlined.get(&id).map_or_else(|| self.relation(id).render(), |inlined| inlined.name.clone())
    }

    pub fn sql(&self, query: &Query) -> String {
        self.text(query, 0..query.outline.sql.len())
    }

    /// A part of the query, changed to read this build's tables. A full build also removes the sample's conditions.
    pub fn text(&self, query: &Query, range: Range<usize>) -> String {
        let sql = &query.outline.sql;
        let mut text = String::new();
        let mut from = range.start;
        let mut swap = |old: &Range<usize>, new: &str| {
            text.extend([&sql[from..old.start], new]);
            from = old.end;
        };
        for Mention { id, read, name, condition } in query.mentions.iter().filter(|it| range.contains(&it.name.start)) {
            // An ephemeral model's CTE is in the query already.
            if let Some(inlined) = self.inlined.get(id).filter(|_| !read.is(RelationKind::Cte)) {
                let is_bare = query.outline.names.tables.iter().any(|table| table.range == *name && !table.has_alias);
                swap(
                    name,
                    &if is_bare { format!("{} as {}", inlined.name, own_name(read)) } else { inlined.name.clone() },
                );
            }
            if let Some(condition) = condition
                && self.compiler.execution.sample.is_none()
            {
                swap(condition, "true");
            }
        }
        text.push_str(&sql[from..range.end]);
        // A column may be qualified with the whole of a ref.
        let inlined = query.mentions.iter().filter(|mention| self.inlined.contains_key(&mention.id));
        inlined.fold(text, |text, Mention { read, .. }| {
            text.replace(&format!("{}.", read.render()), &format!("{}.", own_name(read)))
        })
    }

    /// The inlined ancestors that `select` reads, directly or indirectly. Parents come first.
    pub fn ctes_for(&self, select: &str) -> Vec<(&str, String)> {
        let mut needed: Vec<(&str, String)> = Vec::new();
        for Inlined { name, sql, .. } in self.inlined.values().rev() {
            if select.contains(name) || needed.iter().any(|(_, reader)| reader.contains(name)) {
                needed.push((name, sql.clone()));
            }
        }
        needed.reverse();
        needed
    }
}

impl Query {
    pub fn new(compiler: &Compiler, compiled: Arc<Compiled>, id: NodeId) -> Result<Self> {
        let node = &compiler.manifest.nodes[id];
        let outline = match node.detail {
            Detail::Python => Outline::default(),
            _ => Outline::new(&compiled.sql, compiler.manifest.project.target.dialect)
                .map_err(|error| error.at(&node.at))?,
        };
        let tokens = outline.tokens();
        let of_read = |(id, read): &(NodeId, Relation)| {
            let mut spellings = read.spellings().into_iter().map(|read| mentions(&outline, &tokens, *id, &read));
            spellings.find(|found| !found.is_empty()).unwrap_or_default()
        };
        let mut mentions: Vec<_> = compiled.reads.iter().flat_map(of_read).collect();
        mentions.sort_by_key(|mention| mention.name.start);
        mentions.dedup_by_key(|mention| mention.name.start);
        Ok(Self { compiled, outline, mentions })
    }
}

/// The last part of a relation's name, as an alias that the query's own qualifiers find.
fn own_name(read: &Relation) -> String {
    read.dialect.quote(read.in_duckdb().name())
}

fn mentions(outline: &Outline, tokens: &[Token], id: NodeId, read: &Relation) -> Vec<Mention> {
    let name = read.render();
    let written = read.to_string();
    let mention = |at: Range<usize>| {
        let condition = read.filter_condition().and_then(|condition| {
            let start = at.start.checked_sub(written.find(&name)?)?;
            let from = start + written.rfind(&condition)?;
            outline.sql.get(start..)?.starts_with(&written).then(|| from..from + condition.len())
        });
        Mention { id, read: read.clone(), name: at, condition }
    };
    outline.mentions(tokens, &name).into_iter().map(mention).collect()
}
