//! A Relation's attributes and methods in Jinja, and `api.Relation`.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use dabble_base::diagnostic::Result;
use dabble_base::json::{Json, JsonExt};
use dabble_jinja::minijinja::value::{DynObject, Enumerator, Object};
use dabble_jinja::{Error, ErrorKind, State, Value, py};
use dabble_sql::Dialect;

use super::function::{Args, method_of, misuse};
use super::unsupported;
use crate::adapter_type::AdapterType;
use crate::relation::{PARTS, Policy, Quoting, Relation, RelationKind};

const CLASS_METHODS: &str = "add_ephemeral_prefix create scd_args";
const METHODS: &str = "include incorporate information_schema information_schema_only matches quote quoted render \
    render_event_time_filtered render_limited replace replace_path without_identifier";

impl From<Relation> for Value {
    fn from(relation: Relation) -> Self {
        Value::from_object(relation)
    }
}

fn by_part(values: [Value; 3]) -> Value {
    py::dict(PARTS.into_iter().zip(values))
}

fn updated(policy: Policy, changes: &Json) -> Policy {
    std::array::from_fn(|index| {
        Some(&changes[PARTS[index]]).filter(|change| !change.is_null()).map_or(policy[index], JsonExt::truthy)
    })
}

/// The arguments named for a relation's parts, as a dictionary of those given.
fn given_parts(args: &Args) -> Json {
    PARTS.iter().filter_map(|part| Some(((*part).to_owned(), py::to_json(args.given(part)?)))).collect()
}

fn class_constant(name: &str) -> Option<Value> {
    let kind = match name {
        "Table" => RelationKind::Table,
        "View" => RelationKind::View,
        "CTE" => RelationKind::Cte,
        "MaterializedView" => RelationKind::MaterializedView,
        "External" => RelationKind::External,
        "Function" => RelationKind::Function,
        "PointerTable" => RelationKind::PointerTable,
        _ => return unsupported::RELATION.dataclass_member(name),
    };
    Some(<&str>::from(kind).into())
}

impl Relation {
    fn with_path(&self, path: &Json) -> Self {
        let [database, schema, identifier] = std::array::from_fn(|index| match path.get(PARTS[index]) {
            Some(part) => (!part.is_null()).then(|| part.text().into()),
            None => self.parts()[index].clone(),
        });
        Self { database, schema, identifier, ..self.clone() }
    }

    fn incorporate(&self, path: &Json, args: &Args) -> Result<Self> {
        let parse = |kind: String| kind.parse().map_err(|_| misuse(format!("'{kind}' is not a type of relation")));
        Ok(Self {
            kind: if args.given("type").is_some() {
                args.optional_text("type").map(parse).transpose()?
            } else {
                self.kind
            },
            quoted: updated(self.quoted, &args.json("quote_policy")),
            included: updated(self.included, &args.json("include_policy")),
            ..self.with_path(path)
        })
    }

    pub(super) fn information_schema(&self, view: Option<&str>) -> Self {
        let is_in_schema = AdapterType::of(self.dialect).has_information_schema_in_schemas;
        if let Some(view) = view.filter(|view| is_in_schema && !view.starts_with("SCHEMATA")) {
            let name = if view == "__TABLES__" { view.into() } else { format!("INFORMATION_SCHEMA.{view}") };
            let quoted = [self.quoted[0], self.quoted[1], false];
            let path = [self.database.clone(), self.schema.clone(), Some(name.into())];
            return Self::new(path, Quoting { dialect: self.dialect, quoted }).of_kind(RelationKind::View);
        }
        let path = [self.database.clone(), Some("INFORMATION_SCHEMA".into()), view.map(Arc::from)];
        Self::new(path, Quoting { dialect: self.dialect, quoted: [self.quoted[0], false, false] })
            .of_kind(RelationKind::View)
    }

    fn method(&self, method: &str, args: &[Value]) -> Result<Option<Value>> {
        let parts =
            || Args::bind(&format!("{method}(database, schema, identifier)"), args).map(|args| given_parts(&args));
        Ok(Some(match method {
            "render" => self.render().into(),
            "render_limited" => Self { filter: None, ..self.clone() }.to_string().into(),
            "render_event_time_filtered" => Self { empty: false, ..self.clone() }.to_string().into(),
            "include" => Self { included: updated(self.included, &parts()?), ..self.clone() }.into(),
            "quote" => Self { quoted: updated(self.quoted, &parts()?), ..self.clone() }.into(),
            "replace_path" => self.with_path(&parts()?).into(),
            "matches" => (self.with_path(&parts()?) == *self).into(),
            "without_identifier" => self.without_identifier().into(),
            "incorporate" | "replace" => {
                let args = Args::bind("incorporate(path, type, quote_policy, include_policy, dbt_created)", args)?;
                self.incorporate(&args.json("path"), &args)?.into()
            }
            "information_schema" | "information_schema_only" => self
                .information_schema(Args::bind("information_schema(view_name)", args)?.value("view_name").as_str())
                .into(),
            "quoted" => self.dialect.quote(&Args::bind("quoted(identifier)", args)?.text("identifier")?).into(),
            "is_hive_metastore" if self.dialect == Dialect::Databricks => {
                self.database.as_ref().is_none_or(|database| database.eq_ignore_ascii_case("hive_metastore")).into()
            }
            "get" => {
                let args = Args::bind("get(key, default)", args)?;
                self.attribute(&args.text("key")?).unwrap_or_else(|| args.value("default"))
            }
            _ => return RelationClass(Quoting::of_adapter(self.dialect, [None; 3])).method(method, args),
        }))
    }

    fn class_name(&self) -> String {
        format!("{}Relation", self.dialect.title())
    }

    fn attribute(&self, name: &str) -> Option<Value> {
        Some(match name {
            "database" => self.database.clone().into(),
            "schema" => self.schema.clone().into(),
            "identifier" | "name" | "table" => self.identifier.clone().into(),
            "type" => self.kind.map(<&str>::from).into(),
            "is_table" => self.is(RelationKind::Table).into(),
            "is_view" => self.is(RelationKind::View).into(),
            "is_cte" => self.is(RelationKind::Cte).into(),
            "is_materialized_view" => self.is(RelationKind::MaterializedView).into(),
            "is_pointer" | "is_function" | "can_be_renamed" | "can_be_replaced" | "dbt_created" => false.into(),
            "require_alias" => AdapterType::of(self.dialect).names_subqueries.into(),
            "project" if self.dialect == Dialect::BigQuery => self.database.clone().into(),
            "dataset" if self.dialect == Dialect::BigQuery => self.schema.clone().into(),
            "catalog" => ().into(),
            "path" => by_part(self.parts().map(|part| part.clone().into())),
            "quote_policy" => by_part(self.quoted.map(Value::from)),
            "include_policy" => by_part(self.included.map(Value::from)),
            "__repr__" => format!("<{} {}>", self.class_name(), self.render()).into(),
            "quote_character" => self.dialect.quote("")[..1].into(),
            "limit" => self.empty.then_some(0).into(),
            "external" => self.external.clone().into(),
            "metadata" => py::dict([("type", self.class_name().into())]),
            "event_time_filter" => Value::from(self.filter.as_ref().map(|filter| {
                let bound = |time| py::datetime(time, true);
                py::dict([
                    ("field_name", filter.column.as_str().into()),
                    ("start", bound(filter.window.start)),
                    ("end", bound(filter.window.end)),
                ])
            })),
            _ => return class_constant(name),
        })
    }
}

impl Object for Relation {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let name = key.as_str()?;
        self.attribute(name).or_else(|| method_of(self, &[METHODS, CLASS_METHODS], name))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Str(&["path", "type", "quote_character", "include_policy", "quote_policy"])
    }

    fn call_method(self: &Arc<Self>, _: &mut State, method: &str, args: &[Value]) -> Result<Value, Error> {
        self.method(method, args)?.ok_or_else(|| ErrorKind::UnknownMethod.into())
    }

    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<Ordering> {
        let other = other.downcast_ref::<Self>()?;
        Some(if **self == *other {
            Ordering::Equal
        } else {
            Relation::render(self).cmp(&other.render()).then(Ordering::Less)
        })
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// `api.Relation`, with the project's quoting.
#[derive(Debug)]
pub struct RelationClass(pub Quoting);

impl RelationClass {
    fn method(&self, method: &str, args: &[Value]) -> Result<Option<Value>> {
        Ok(Some(match method {
            "create" => {
                let args = Args::bind(
                    "Relation.create(database, schema, identifier, type, quote_policy, include_policy)",
                    args,
                )?;
                Relation::new(Default::default(), self.0).incorporate(&given_parts(&args), &args)?.into()
            }
            "add_ephemeral_prefix" => {
                crate::relation::cte_name(&Args::bind("add_ephemeral_prefix(name)", args)?.text("name")?).into()
            }
            "scd_args" => {
                let args = Args::bind("scd_args(primary_key, updated_at)", args)?;
                py::list(args.texts("primary_key").into_iter().map(Value::from).chain([args.value("updated_at")]))
            }
            _ => return Ok(None),
        }))
    }
}

impl Object for RelationClass {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let name = key.as_str()?;
        class_constant(name).or_else(|| method_of(self, &[CLASS_METHODS], name))
    }

    fn call_method(self: &Arc<Self>, _: &mut State, method: &str, args: &[Value]) -> Result<Value, Error> {
        self.method(method, args)?.ok_or_else(|| ErrorKind::UnknownMethod.into())
    }
}
