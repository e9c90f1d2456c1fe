//! What the crate's caller relies on: traces, payloads, source maps, blocks, its own objects, and limits.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use dabble_jinja::minijinja::value::Object;
use dabble_jinja::{
    BlockKind, Engine, Failure, FailureKind, Macro, Mode, Template, Value, blocks, blocks_of, py, raise, render_str_in,
};

const MACROS: &str = "{% macro outer() %}{% do inner(1) %}{% endmacro %}
{% macro inner(n) %}{% for x in [n] %}{{ refuse(x) }}{% endfor %}{% endmacro %}
{% macro endless() %}{{ endless() }}{% endmacro %}";

#[derive(Debug)]
struct Relation;

impl Object for Relation {
    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("db.orders")
    }
}

fn globals() -> Value {
    let file: Arc<str> = "macros.sql".into();
    let text: Arc<str> = MACROS.into();
    let blocks = blocks(&file, &text).unwrap();
    let macros = blocks.iter().map(|block| (block.name.as_str(), Macro::new(&file, &text, block).value()));
    py::dict(macros.chain([
        ("refuse", py::function(|_, _| Err(raise("refused", 7u8)))),
        ("render", py::function(|state, args| render_str_in(state, &py::str(&args[0])).map(Value::from))),
        ("is_undefined", py::function(|_, args| Ok(args[0].is_undefined().into()))),
        ("relation", Value::from_object(Relation)),
        ("tags", Value::from(vec![Value::from("a"), Value::from(1e20)])),
        ("meta", Value::from(BTreeMap::from([("items", 1)]))),
        ("range", "shadowed".into()),
    ]))
}

fn render(source: &str) -> Result<String, Failure> {
    Engine::with_step_limit(1_000_000).render(&Template::parse(&"model.sql".into(), source, 0)?, globals(), Mode::Run)
}

#[test]
fn a_raised_error_keeps_its_payload_and_every_call() {
    let source = "select {{ 1 ~ outer() }}";
    let failure = render(source).unwrap_err();
    assert_eq!((failure.kind, failure.message.as_str()), (FailureKind::Raised, "refused"));
    assert_eq!(failure.payload.unwrap().downcast_ref(), Some(&7u8));
    let frames = failure.trace.iter().map(|frame| {
        let text = if &*frame.location.file == "model.sql" { source } else { MACROS };
        (&text[frame.location.range.clone()], frame.macro_name.as_deref())
    });
    assert_eq!(
        frames.collect::<Vec<_>>(),
        [("refuse(x)", Some("inner")), ("inner(1)", Some("outer")), ("outer()", None)]
    );
}

#[test]
fn errors_name_their_cause_and_place() {
    for (source, kind, message, place) in [
        ("é {% do 1 %}{{ nope.x }}", FailureKind::Undefined, "'nope' is undefined", "nope.x"),
        ("{% set a = {}.b %}{{ a + 1 }}", FailureKind::Undefined, "'dict object' has no attribute 'b'", "a + 1"),
        ("{{ render('{{ nope() }}') }}", FailureKind::Undefined, "'nope' is undefined", "render('{{ nope() }}')"),
        ("{% for x in none %}{% endfor %}", FailureKind::Other, "'NoneType' object is not iterable", "none"),
        (
            "{% for x in [1] if x.a.b %}{% endfor %}",
            FailureKind::Undefined,
            "'int object' has no attribute 'a'",
            "x.a.b",
        ),
        ("{{ tags.append(1) }}", FailureKind::Other, "read-only", "tags.append(1)"),
        ("a {% if x %} b", FailureKind::Syntax, "needs {% endif %}", "{% if x %}"),
        ("{% do 1 %}{{ 1 2 }}", FailureKind::Syntax, "unexpected integer", "2"),
        ("{{ 1 | nope }}", FailureKind::Syntax, "No filter named 'nope'", "nope"),
    ] {
        let failure = render(source).unwrap_err();
        assert!(failure.message.contains(message), "{source}: {failure}");
        assert_eq!(
            (failure.kind, &source[failure.trace[0].location.range.clone()], failure.trace.len()),
            (kind, place, 1)
        );
    }
}

#[test]
fn the_callers_values_behave_as_pythons() {
    let source = "{{ relation }} {{ [relation] | join | upper }} {{ relation is mapping }} {{ tags + [1] }} {{ tags[-1:] }} \
                  {{ meta }} {{ meta.items() | list }} {{ meta == {'items': 1} }} {{ is_undefined(nope) }} {{ range }}";
    let expected = "db.orders DB.ORDERS True ['a', 1e+20, 1] [1e+20] {'items': 1} [('items', 1)] True True shadowed";
    assert_eq!(render(source).unwrap(), expected);
    let nested = py::dict([("to", Value::from_object(Relation)), ("pair", py::tuple([1.into(), py::undefined("")]))]);
    assert_eq!(py::to_json(&nested), serde_json::json!({"to": "db.orders", "pair": [1, null]}));
}

#[test]
fn output_maps_back_to_the_file() {
    let file = "HEAD{% set t %}x{% endset %}a\r\n{{ t * 3 }} from";
    let template = Template::parse(&"model.sql".into(), &file[4..], 4).unwrap();
    let (text, map) = Engine::new().render_mapped(&template, globals(), Mode::Run).unwrap();
    assert_eq!(text, "a\nxxx from");
    let source = |offset| map.source_of(offset).map(|location| &file[location.range]);
    assert_eq!([0, 3, 6, 10].map(source), [Some("a"), Some("t * 3"), Some("from"), None]);
}

#[test]
fn blocks_are_found_outside_comments_strings_and_raw() {
    let text: Arc<str> = "{# {% macro a() %} #}{{ '{% macro b() %}' }}{% raw %}{% docs c %}{% endraw %}
        {%- materialization keep, adapter = \"duckdb\" -%} body {%- endmaterialization %}{% test t(model, n=1) %}{{ 1 2 }}{% endtest %}"
        .into();
    let file = "a.sql".into();
    let found = blocks(&file, &text).unwrap();
    assert_eq!(found.iter().map(|block| &text[block.name_range.clone()]).collect::<Vec<_>>(), ["keep", "t"]);
    assert_eq!(
        (&found[0].kind, &text[found[0].body.clone()]),
        (&BlockKind::Materialization { adapter: "duckdb".into() }, "body")
    );
    assert!(Macro::new(&file, &text, &found[0]).check().is_ok());
    assert_eq!(&text[Macro::new(&file, &text, &found[1]).check().unwrap_err().trace[0].location.range.clone()], "2");
    assert!(blocks_of(&file, &text, &["docs"]).unwrap().is_empty());
    for (text, message) in [
        ("{% macro a() %}", "needs {% endmacro %}"),
        ("{% macro a() %}{% macro b() %}", "needs {% endmacro %}"),
        ("{% if x %}{% macro a() %}", "cannot be inside {% if %}"),
        ("{% for x in y %}{% endif %}", "expected endfor"),
        ("{{ 'a }}", "closing quote"),
    ] {
        assert!(blocks(&file, text).unwrap_err().message.contains(message), "{text}");
    }
}

#[test]
fn runaway_templates_stop_at_a_limit() {
    let repeated = |times: u32, step: &str, end: &str| {
        format!(
            "{{% set n = namespace(x=[1], s='ab') %}}{{% for _ in 'a' * {times} %}}{{% set {step} %}}{{% endfor %}}{end}"
        )
    };
    for source in [
        "{% set q = [1] %}{% for x in q %}{% do q.append(1) %}{% endfor %}".into(),
        "{{ endless() }}".into(),
        "{% for x in [1] recursive %}{{ loop([1]) }}{% endfor %}".into(),
        "{{ 'a' * 10 ** 12 }}".into(),
        "{{ [1] * 10 ** 9 }}".into(),
        "{{ 9 ** (9 ** 9) }}".into(),
        "{{ '%999999999999d' % 1 }}".into(),
        "{% set a = [] %}{% set b = [] %}{% do a.append(a), b.append(b) %}{{ a == b }}".into(),
        repeated(99, "n.s = n.s ~ n.s", ""),
        repeated(99, "n.x = [n.x, n.x]", "{{ n.x }}"),
        repeated(20_000, "n.x = [{'a': n.x}]", "{{ tojson(n.x) }}"),
        repeated(20_000, "n.x = zip(n.x)", "{{ n.x | list }}"),
    ] {
        assert_eq!(render(&source).map_err(|failure| failure.kind), Err(FailureKind::Limit), "{source}");
    }
    assert_eq!(render("{{ 1 }}").unwrap(), "1");
}

#[test]
fn deep_syntax_is_refused() {
    for piece in ["(", "[", "not ", "-", "1 + ", "a.", "1 if 1 else ", "1 }}{% if 1 %}{{ ", "1 }}{% elif 1 %}{{ "] {
        for times in [59, 149, 299, 590, 20_000] {
            let closers = if piece.contains("{% if") { "{% endif %}".repeat(times) } else { String::new() };
            let brackets = if piece == "(" {
                ")"
            } else if piece == "[" {
                "]"
            } else {
                ""
            }
            .repeat(times);
            let result =
                render(&format!("{{% if 1 %}}{{{{ {}a{brackets} }}}}{closers}{{% endif %}}", piece.repeat(times)));
            assert!(times < 20_000 || result.is_err_and(|failure| failure.kind == FailureKind::Syntax), "{piece}");
        }
    }
}
