//! What may be written in SQL: the columns of what the query reads, and its relations.

use std::ops::Range;
use std::sync::Arc;

use dabble_engine::manifest::Node;
use dabble_engine::sql::{quote, tokens};

use super::{Site, Symbol};
use crate::ide::query::{Input, Query, Selected};
use crate::ide::tags::{self, is_word};

pub struct CatalogRelation {
    pub database: String,
    pub schema: String,
    pub name: String,
    pub columns: Vec<CatalogColumn>,
}

pub struct CatalogColumn {
    pub name: String,
    pub data_type: String,
}

/// How many `*` one question may follow into CTEs and unbuilt parents.
const MAX_EXPANSIONS: usize = 64;

/// A file's SQL with its Jinja masked, so that offsets hold, and the node that each `ref` or `source` stands for.
struct Masked<'a> {
    sql: String,
    nodes: Vec<(usize, &'a Arc<Node>)>,
}

/// Follows a query's inputs to their columns.
struct Tracer<'a> {
    site: &'a Site<'a>,
    masked: &'a Masked<'a>,
    query: Query<'a>,
}

impl<'a> Site<'a> {
    pub(super) fn in_sql(&self, word: Range<usize>) -> Vec<Symbol> {
        let masked = self.masked();
        // A letter put here is a token of its own, unless this is a comment or a string.
        let probe = format!("{} x", &masked.sql[..word.start]);
        let is_code = tokens(&probe).last().is_some_and(|last| last.text == "x" || last.text == "\" x");
        if !is_code || self.text[word.clone()].starts_with(char::is_numeric) {
            return Vec::new();
        }
        let tracer = Tracer { site: self, masked: &masked, query: Query::new(&masked.sql) };
        let (query, mut budget) = (&tracer.query, MAX_EXPANSIONS);
        let (near, all) = (query.inputs(query.part_at(word.start)), query.inputs(query.whole()));
        let is = |token: &dabble_engine::sql::Token, word: &str| token.text.eq_ignore_ascii_case(word);
        let columns = match query.before(word.start) {
            [.., owner, dot] if dot.text == "." => {
                let owner = owner.text.trim_matches('"');
                match near.iter().chain(&all).find(|input| input.goes_by(owner)) {
                    Some(input) => tracer.columns_of(input, &mut budget),
                    None => self.tables_in(owner),
                }
            }
            [.., last] if is(last, "as") => Vec::new(),
            [.., last] if is(last, "from") || is(last, "join") => return tracer.relations(word.start),
            _ => {
                let inputs = if near.is_empty() { &all } else { &near };
                let aliases = near
                    .iter()
                    .filter_map(|input| Some(Symbol { label: input.alias?.into(), ..tracer.relation(input)? }));
                inputs.iter().flat_map(|input| tracer.columns_of(input, &mut budget)).chain(aliases).collect()
            }
        };
        let is_quoted = self.text[..word.start].ends_with('"');
        let needs_quotes = |symbol: &Symbol| {
            !is_quoted && (!symbol.label.chars().all(is_word) || symbol.label.starts_with(char::is_numeric))
        };
        columns
            .into_iter()
            .map(|symbol| Symbol { insert: needs_quotes(&symbol).then(|| quote(&symbol.label)), ..symbol })
            .collect()
    }

    /// What this file's query selects.
    pub(super) fn own_columns(&self) -> Vec<Symbol> {
        self.selected_columns(&mut { MAX_EXPANSIONS })
    }

    pub(super) fn columns_of(&self, node: &Node) -> Vec<Symbol> {
        self.node_columns(node, &mut { MAX_EXPANSIONS })
    }

    fn selected_columns(&self, budget: &mut usize) -> Vec<Symbol> {
        let masked = self.masked();
        let tracer = Tracer { site: self, masked: &masked, query: Query::new(&masked.sql) };
        tracer.selected(tracer.query.main(), budget)
    }

    /// The warehouse's, or for a node that is not built, those that its YAML and its own file name.
    fn node_columns(&self, node: &Node, budget: &mut usize) -> Vec<Symbol> {
        let path: Vec<&str> =
            [&node.database, &node.schema].into_iter().flatten().chain([&node.alias]).map(|part| &**part).collect();
        let mut columns = self.catalog_columns(&path).filter(|_| !node.is_ephemeral()).unwrap_or_else(|| {
            let described = node
                .columns
                .iter()
                .map(|column| Symbol::new("column", &column.name, column.data_type.clone().unwrap_or_default()));
            let text = node.file.text().map_or("", |text| text);
            let site = Site { file: &node.file, text, ..*self };
            let written = match site.extension() {
                "sql" => site.selected_columns(budget),
                "csv" => {
                    let mut reader = csv::Reader::from_reader(text.as_bytes());
                    reader.headers().into_iter().flatten().map(|name| Symbol::new("column", name, "")).collect()
                }
                _ => Vec::new(),
            };
            described.chain(written).collect()
        });
        for column in &mut columns {
            if let Some(described) =
                node.columns.iter().find(|described| described.name.eq_ignore_ascii_case(&column.label))
            {
                (column.about, column.at) = (described.description.clone(), Some(described.at.clone()));
            }
            column.at.get_or_insert_with(|| node.place_of(&column.label));
            column.node_name = Some(node.name.clone());
        }
        columns
    }

    fn catalog_columns(&self, path: &[&str]) -> Option<Vec<Symbol>> {
        let relation = self.catalog.iter().find(|relation| {
            let own = [&relation.name, &relation.schema, &relation.database];
            path.iter().rev().zip(own).all(|(wanted, own)| wanted.eq_ignore_ascii_case(own))
        })?;
        Some(
            relation
                .columns
                .iter()
                .map(|column| Symbol::new("column", &column.name, column.data_type.to_lowercase()))
                .collect(),
        )
    }

    fn tables_in(&self, schema: &str) -> Vec<Symbol> {
        let tables = self.catalog.iter().filter(|relation| relation.schema.eq_ignore_ascii_case(schema));
        tables.map(|relation| Symbol::new("source", &relation.name, format!("in {schema}"))).collect()
    }

    fn masked(&self) -> Masked<'a> {
        let tags = tags::tags(self.text, false);
        let nodes = tags.iter().filter_map(|tag| {
            let is_this = matches!(&tag.tokens[..], [token] if token.is("this"));
            let own = || self.nodes().find(|node| is_this && node.file.is(self.file));
            Some((tag.range.start, tag.calls().iter().find_map(|call| self.find(&call.reference()?)).or_else(own)?))
        });
        Masked { nodes: nodes.collect(), sql: tags::mask(self.text, &tags) }
    }
}

impl Tracer<'_> {
    fn node(&self, input: &Input) -> Option<&Arc<Node>> {
        self.masked.nodes.iter().find(|(offset, _)| *offset == input.offset).map(|(_, node)| *node)
    }

    fn relation(&self, input: &Input) -> Option<Symbol> {
        self.node(input).map(Symbol::of_node).or_else(|| self.cte(input.path[0]))
    }

    fn cte(&self, name: &str) -> Option<Symbol> {
        let cte = self.query.cte(name)?;
        let at = self.site.place(cte.range.start..cte.range.start + cte.name.len());
        Some(Symbol { at, ..Symbol::new("model", cte.name, "CTE") })
    }

    /// What can follow FROM: an earlier CTE, or a node, written as its `ref` or `source`.
    fn relations(&self, offset: usize) -> Vec<Symbol> {
        let earlier = self.query.ctes.iter().filter(|cte| cte.range.end <= offset);
        let nodes = self.site.nodes().filter(|node| !node.file.is(self.site.file)).filter_map(|node| {
            let (label, call) = match node.source() {
                Some(source) => (node.search_name(), format!("source('{}', '{}')", source.source_name, node.name)),
                None => (node.kind.is_refable().then(|| node.name.to_string())?, format!("ref('{}')", node.name)),
            };
            Some(Symbol {
                label,
                insert: Some(format!("{{{{ {call} }}}}")),
                node: None,
                at: None,
                ..Symbol::of_node(node)
            })
        });
        earlier.filter_map(|cte| self.cte(cte.name.trim_matches('"'))).chain(nodes).collect()
    }

    fn columns_of(&self, input: &Input, budget: &mut usize) -> Vec<Symbol> {
        let Some(left) = budget.checked_sub(1) else { return Vec::new() };
        *budget = left;
        let cte = self.query.cte(input.path[0]).filter(|cte| input.path.len() == 1 && cte.range.end <= input.offset);
        match (self.node(input), cte) {
            (Some(node), _) => self.site.node_columns(node, budget),
            (_, Some(cte)) => self.selected(cte.body.clone(), budget),
            _ => self.site.catalog_columns(&input.path).unwrap_or_default(),
        }
    }

    fn selected(&self, part: Range<usize>, budget: &mut usize) -> Vec<Symbol> {
        let inputs = self.query.inputs(part.clone());
        let mut columns = Vec::new();
        for item in self.query.selected(part) {
            match item {
                Selected::Named(name, range) if self.site.text[range.clone()].contains(name) => {
                    columns.push(Symbol { at: self.site.place(range), ..Symbol::new("column", name, "") });
                }
                // Jinja writes this name.
                Selected::Named(..) => {}
                Selected::Star(owner) => {
                    for input in inputs.iter().filter(|input| owner.is_none_or(|owner| input.goes_by(owner))) {
                        columns.extend(self.columns_of(input, budget));
                    }
                }
            }
        }
        columns
    }
}
