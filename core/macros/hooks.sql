{# Helpers for config() and for materializations. #}

{% macro make_hook_config(sql, inside_transaction) %}{{ tojson(dict(sql=sql, transaction=inside_transaction)) }}{% endmacro %}

{% macro before_begin(sql) %}{{ make_hook_config(sql, false) }}{% endmacro %}

{% macro in_transaction(sql) %}{{ make_hook_config(sql, true) }}{% endmacro %}

{% macro after_commit(sql) %}{{ make_hook_config(sql, false) }}{% endmacro %}

{% macro set_sql_header(config) %}{% do config.set('sql_header', caller()) %}{% endmacro %}

{# Gives a statement's name a result, and target/run its text, without running it. #}
{% macro noop_statement(name=none, message=none, code=none, rows_affected=none, res=none) %}
  {%- set unsent = caller() -%}
  {%- if name is not none -%}
    {%- do store_raw_result(name, message=message, code=code, rows_affected=rows_affected, agate_table=res) -%}
    {%- if name == 'main' %}{% do write(unsent) %}{% endif -%}
  {%- endif -%}
{% endmacro %}

{% macro default__copy_grants() %}{% do return(true) %}{% endmacro %}

{# Old grants can linger on a relation that is kept, or rebuilt with its grants copied. #}
{% macro should_revoke(existing_relation, full_refresh_mode=true) %}
  {% do return((not full_refresh_mode or copy_grants()) if existing_relation else false) %}
{% endmacro %}

{% macro is_core_v2() %}{% do return(dbt_version.startswith('2.')) %}{% endmacro %}
