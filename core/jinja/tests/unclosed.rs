//! What is never closed is reported where it opens. In each text, `»` stands before that place.

use dabble_jinja::{Failure, Template, blocks};

const LATER_LINES: &str = "\n),\n-- it's fine\nb as (select '-' as x from {{ ref('b') }})\n{% if x %}{% endif %}";

#[track_caller]
fn check(marked: &str, words: &str, read: impl Fn(&str) -> Option<Failure>) {
    let failure = read(&marked.replace('»', "")).unwrap_or_else(|| panic!("This was accepted: {marked}"));
    assert_eq!(Some(failure.trace[0].location.range.start), marked.find('»'), "{marked}\n{failure}");
    assert!(failure.message.contains(words), "{marked}\n{failure}");
}

#[test]
fn in_a_model() {
    for (line, words) in [
        ("{{ ref(»'a) }}", "closing quote '"),
        ("{{ ref(»\"a') }}", "closing quote \""),
        ("{{ source(»'shop, 'a') }}", "closing quote"),
        ("{{ config(\n  materialized=»'table,\n  tags=['a']\n) }}", "closing quote"),
        ("{{ config(post_hook=\"{{ this }}\", alias=»'a) }}", "closing quote"),
        ("{% set a = »'x %}", "closing quote"),
        ("{{ ref»('a' }}", "needs )"),
        ("{{ f(»[1, 2) }}", "needs ]"),
        ("{% set a = »{'b': 1 %}", "needs }"),
        ("{{ »{'b': 1 }}", "needs }"),
        ("{{ f(1)») }}", "no opening one"),
        ("»{{ ref('a')", "needs }}"),
        ("»{{ ref('a') }", "needs }}"),
        ("»{% if a }}{% endif %}", "needs %}"),
        ("{{ ref(»{{ var('a') }}) }}", "inside another"),
        ("»{# a note", "needs #}"),
        ("»{# a note {% if a %} {# another #} {% endif %}", "needs #}"),
        ("\n{% if a %}\n  »{% if b %}\n{% endif %}", "needs {% endif %}"),
        ("»{% raw %} {{", "needs {% endraw %}"),
        ("»{% for a in b %}", "needs {% endfor %}"),
        ("{% for a in b %}»{% if a %}{% endfor %}", "needs {% endif %}"),
        ("{% if a %}»{% for a in b %}{% elif c %}{% endif %}", "needs {% endfor %}"),
    ] {
        for later in ["", LATER_LINES] {
            let text = format!("with a as (\n  select 'é' from {line}{later}");
            check(&text, words, |text| Template::parse(&"a.sql".into(), text, 0).err());
        }
    }
}

#[test]
fn valid_tags_are_not_blamed_for_a_later_mistake() {
    let text = "{% raw %}{{ '{% endraw %}{{ {'a': {'é': '}}'}} if 'b'in c }}{{ 1 »2 }}";
    check(text, "unexpected integer", |text| Template::parse(&"a.sql".into(), text, 0).err());
}

#[test]
fn in_a_file_of_macros() {
    for (body, words) in [
        ("{% macro a() %}{{ f(»'x) }}{% endmacro %}", "closing quote"),
        ("{% macro a() %}»{# note {% endmacro %}", "needs #}"),
        ("{% macro a() %}»{% if x %}{% endmacro %}", "needs {% endif %}"),
        ("»{% macro a() %}", "needs {% endmacro %}"),
    ] {
        let text = format!("{body}\n{{% macro b() %}}{{{{ f('y') }}}}{{% endmacro %}}");
        check(&text, words, |text| blocks(&"macros.sql".into(), text).err());
    }
}
