//! What may be written inside a Jinja tag.

use dabble_base::diagnostic::Location;
use dabble_base::json;
use dabble_engine::context::adapter_methods;
use dabble_engine::context::function::{name_of, parameters};
use dabble_engine::context::names::MEMBERS;
use dabble_engine::manifest::ResourceType;
use dabble_engine::manifest::config::{Key, Offer};
use dabble_engine::materialize::BUILT_INS;
use dabble_engine::project::Role;

use super::{EditedFile, Symbol};
use crate::tags::{self, Call, Tag, TagKind, Token};

const STATEMENTS: &str = "if elif else endif for endfor set endset do macro endmacro call endcall test endtest \
    snapshot endsnapshot docs enddocs filter endfilter raw endraw";
const FILTERS: &str = "as_bool as_number as_text default first float indent int join last length list lower map max \
    min reject rejectattr replace reverse round select selectattr sort string sum title tojson trim unique upper";

impl EditedFile<'_> {
    /// `before` is the text up to the word being typed, which ends at `word_end`.
    pub(super) fn in_jinja(&self, before: &str, word_end: usize) -> Vec<Symbol> {
        let Some(tag) = tags::open_tag(before, self.has_bare_calls()) else { return Vec::new() };
        let calls = tag.calls();
        let call = calls.iter().find(|call| !call.is_closed);
        match &tag.tokens[..] {
            [] if tag.kind == TagKind::Statement => Symbol::words("keyword", STATEMENTS),
            [.., string] if string.is_string && string.range.end == before.len() => {
                // A hook holds Jinja of its own.
                match (tags::open_tag(string.text, false), call) {
                    (Some(_), _) => self.in_jinja(string.text, word_end),
                    (None, Some(call)) => self.in_string(call, string.text),
                    (None, None) => Vec::new(),
                }
            }
            [.., bar] if bar.is("|") => Symbol::words("function", FILTERS),
            [owner @ .., dot] if dot.is(".") => {
                tags::dotted_name(owner).map_or_else(Vec::new, |(owner, _)| self.members_of(&owner))
            }
            [_] if ["set", "for", "macro", "test", "snapshot", "docs"].iter().any(|word| tag.opens_with(word)) => {
                Vec::new()
            }
            _ => call.and_then(|call| self.in_arguments(call, word_end)).unwrap_or_else(|| {
                let starts_argument = |call: &&Call| call.arguments.last().is_some_and(|argument| argument.is_empty());
                let keywords =
                    call.filter(starts_argument).map_or_else(Vec::new, |call| self.keywords_of(&call.callee));
                [self.locals(before), self.globals(), keywords].concat()
            }),
        }
    }

    /// `typed` is what the string holds before the word.
    fn in_string(&self, call: &Call, typed: &str) -> Vec<Symbol> {
        if call.callee == "config" {
            let mut symbols = self.config_values(call).map_or_else(Vec::new, |(symbols, _)| symbols);
            symbols.retain(|symbol| symbol.label.starts_with(typed));
            for symbol in symbols.iter_mut() {
                symbol.label = symbol.label.split_off(typed.len());
                symbol.insert = None;
            }
            return symbols;
        }
        let strings = call.strings();
        match strings.split_last() {
            Some((_, earlier)) if typed.is_empty() && strings.len() == call.arguments.len() => {
                self.names_for(call, earlier)
            }
            _ => Vec::new(),
        }
    }

    /// Outside quotes, in a call whose arguments we know.
    fn in_arguments(&self, call: &Call, word_end: usize) -> Option<Vec<Symbol>> {
        let quoted = |symbol: Symbol| Symbol { insert: Some(format!("'{}'", symbol.label)), ..symbol };
        match (call.callee.as_str(), call.arguments.last()?) {
            ("config", []) => {
                let equals = if self.text[word_end..].trim_start().starts_with('=') { "" } else { "=" };
                Some(
                    Key::offered_for(self.kind())
                        .map(|key| Symbol::new("key", key.name(), key.help()).followed_by(equals))
                        .collect(),
                )
            }
            ("config", [.., mark]) if ["=", "[", ","].iter().any(|known| mark.is(known)) => {
                let (values, are_text) = self.config_values(call)?;
                let values = values.into_iter().map(|value| if are_text { quoted(value) } else { value });
                Some(values.chain(self.globals()).collect())
            }
            ("ref" | "source" | "var" | "doc", []) => {
                let names = self.names_for(call, &call.strings()).into_iter().map(quoted);
                Some(names.chain(self.locals(&self.text[..word_end])).collect())
            }
            _ => None,
        }
    }

    /// The values for the argument being written, and whether they are strings.
    fn config_values(&self, call: &Call) -> Option<(Vec<Symbol>, bool)> {
        let name = call.arguments.last()?.first()?.text;
        let key = Key::named(name)?;
        Some((self.values_of(key, || self.own_columns()), key.offer() != Offer::Flag))
    }

    fn names_for(&self, call: &Call, earlier: &[&str]) -> Vec<Symbol> {
        let (Some(manifest), Some(package)) = (self.manifest, self.package()) else { return Vec::new() };
        let refable = self.nodes().filter(|node| node.kind.is_refable());
        let tables = self.nodes().filter_map(|node| Some((node, node.source()?)));
        match (call.callee.as_str(), earlier) {
            ("ref", []) => {
                refable.filter(|node| self.is_yaml() || !node.file.is(self.file)).map(Symbol::of_node).collect()
            }
            ("ref", [package]) => refable.filter(|node| *node.package == **package).map(Symbol::of_node).collect(),
            ("source", []) => tables.map(|(_, source)| Symbol::new("source", &source.source_name, "source")).collect(),
            ("source", [name]) => tables
                .filter(|(_, source)| source.source_name == *name)
                .map(|(node, _)| Symbol::of_node(node))
                .collect(),
            ("var" | "var.has_var", []) => (manifest.project.vars(&package.name))
                .filter_map(|(name, at): (&str, Location)| {
                    let value = json::dumps(&manifest.project.var(&package.name, name)?.to_json());
                    Some(Symbol { at: Some(at), ..Symbol::new("var", name, value) })
                })
                .collect(),
            ("doc", []) => (manifest.project.docs.iter())
                .map(|((_, name), doc)| Symbol {
                    about: doc.text.clone(),
                    at: Some(doc.at.clone()),
                    ..Symbol::new("value", name, "docs block")
                })
                .collect(),
            ("config.get" | "config.require", []) => {
                Key::offered_for(self.kind()).map(|key| Symbol::new("key", key.name(), key.help())).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The kind of node that a `config()` in this file would configure.
    fn kind(&self) -> ResourceType {
        let paths = self.package().into_iter().flat_map(|package| &package.paths);
        match paths.filter(|(_, folder)| self.file.path.starts_with(folder)).max_by_key(|(_, folder)| folder.len()) {
            Some((Role::Snapshot, _)) => ResourceType::Snapshot,
            Some((Role::Test, _)) => ResourceType::Test,
            Some((Role::Analysis, _)) => ResourceType::Analysis,
            _ => ResourceType::Model,
        }
    }

    fn globals(&self) -> Vec<Symbol> {
        let members = MEMBERS.iter().map(|(signature, about)| function(signature, about));
        let only_in_yaml = self.is_yaml().then(|| function("doc(name)", "The text of a docs block"));
        let mut symbols: Vec<_> = members.chain(only_in_yaml).collect();
        symbols.push(Symbol::new("macro", "dbt", "The built-in macros, such as dbt.dateadd"));
        let (Some(manifest), Some(own)) = (self.manifest, self.package()) else { return symbols };
        let macros = &manifest.project.macros;
        let mut of_project = Vec::new();
        for definition in macros.iter().filter(|definition| is_called_by_name(&definition.name)) {
            let symbol = Symbol::of_macro(definition, manifest);
            match macros.visible(&own.name, &definition.name).filter(|seen| seen.package == definition.package) {
                Some(_) => of_project.push(symbol),
                None => of_project.extend([
                    Symbol::new("macro", &*definition.package, "package"),
                    Symbol { label: format!("{}.{}", definition.package, definition.name), ..symbol },
                ]),
            }
        }
        [of_project, symbols].concat()
    }

    fn members_of(&self, owner: &str) -> Vec<Symbol> {
        let functions = |signatures: &[&str]| signatures.iter().map(|signature| function(signature, "")).collect();
        match (owner, self.manifest) {
            ("dbt", _) => (BUILT_INS.names().filter(|name| is_called_by_name(name)))
                .map(|name| function(&format!("{name}({})", BUILT_INS.parameters(name).join(", ")), "built-in macro"))
                .collect(),
            ("adapter", _) => functions(&adapter_methods(&BUILT_INS).collect::<Vec<_>>()),
            ("config", _) => functions(&["get(name, default)", "require(name)", "meta_get(name, default)"]),
            ("exceptions", _) => functions(&["raise_compiler_error(msg)", "warn(msg)"]),
            ("this", _) => functions(&["database", "schema", "identifier", "render()"]),
            ("flags", _) => Symbol::words("var", "FULL_REFRESH WHICH EMPTY STORE_FAILURES"),
            ("modules", _) => Symbol::words("var", "datetime pytz re itertools"),
            ("loop", _) => Symbol::words("var", "first last index index0 revindex length previtem nextitem"),
            ("target", Some(manifest)) => (manifest.project.target.public.as_object().into_iter().flatten())
                .filter(|(_, value)| !value.is_null())
                .map(|(key, value)| Symbol::new("var", key, json::dumps(value)))
                .collect(),
            (package, Some(manifest)) => (manifest.project.macros.of_package(package).into_iter().flatten())
                .filter(|(name, _)| is_called_by_name(name))
                .map(|(_, definition)| Symbol::of_macro(definition, manifest))
                .collect(),
            _ => Vec::new(),
        }
    }

    fn keywords_of(&self, callee: &str) -> Vec<Symbol> {
        let (peers, name) = callee
            .rsplit_once('.')
            .map_or_else(|| (self.globals(), callee), |(owner, name)| (self.members_of(owner), name));
        let found = peers.iter().find(|peer| peer.label == name && peer.kind == "macro");
        let names = found.into_iter().flat_map(|found| parameters(&found.parameters));
        names.map(|name| Symbol::new("key", name, format!("argument of {callee}")).followed_by("=")).collect()
    }

    /// What `set`, `for` and the enclosing macro have named so far, latest first.
    fn locals(&self, before: &str) -> Vec<Symbol> {
        let tags = tags::tags(before, false);
        let local = |token: &Token| Symbol {
            at: self.place(token.range.clone()),
            ..Symbol::new("var", token.text, "local variable")
        };
        let named = |tag: &Tag| -> Vec<Symbol> {
            let is_named =
                |pair: &&[Token]| pair[1].is_name() && ["set", "for", ",", "("].iter().any(|mark| pair[0].is(mark));
            let is_assigning = tag.opens_with("set") || tag.opens_with("for");
            let head =
                tag.tokens.split(|token| is_assigning && (token.is("=") || token.is("in"))).next().unwrap_or_default();
            let names = head.windows(2).filter(is_named).map(|pair| local(&pair[1]));
            let in_loop = tag.opens_with("for").then(|| Symbol::new("var", "loop", "The state of the innermost loop"));
            if is_assigning || tag.opens_with("macro") || tag.opens_with("test") {
                names.chain(in_loop).collect()
            } else {
                Vec::new()
            }
        };
        let in_reach = tags.iter().rev().take_while(|tag| !tag.opens_with("endmacro") && !tag.opens_with("endtest"));
        in_reach.filter(|tag| tag.is_closed).flat_map(named).collect()
    }
}

/// Whether people call this macro by name. Other macros are called by dispatch, from YAML, or by dbt itself.
fn is_called_by_name(name: &str) -> bool {
    !name.contains("__") && !name.starts_with("test_") && !name.starts_with("materialization_")
}

fn function(signature: &str, about: &str) -> Symbol {
    let name = name_of(signature);
    let kind = if name == signature { "var" } else { "function" };
    Symbol { parameters: signature[name.len()..].into(), ..Symbol::new(kind, name, about) }
}
