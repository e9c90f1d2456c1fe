{# The SQL that these write is dbt-databricks' and dbt-spark's, as NOTICE explains. #}

{% macro spark__any_value(expression) %}first({{ expression }}){% endmacro %}

{% macro spark__bool_or(expression) %}max({{ expression }}){% endmacro %}

{% macro spark__array_construct(inputs=[], data_type=none) %}array( {{ inputs | join(' , ') }} ){% endmacro %}

{% macro spark__array_concat(array_1, array_2) %}concat({{ array_1 }}, {{ array_2 }}){% endmacro %}

{% macro spark__array_append(array, new_element) %}{{ dbt.array_concat(array, dbt.array_construct([new_element])) }}{% endmacro %}

{% macro spark__listagg(measure, delimiter_text="','", order_by_clause=none, limit_num=none) %}
  {%- if order_by_clause %}{% do exceptions.warn('On Databricks, listagg ignores its order_by_clause') %}{% endif -%}
  {%- set items = ' collect_list(' ~ measure ~ ') ' %}
  array_join({{ ' slice({}, 1, {}) '.format(items, limit_num) if limit_num else items }}, {{ delimiter_text }})
{% endmacro %}

{% macro spark__concat(fields) %}concat({{ fields | join(', ') }}){% endmacro %}

{% macro spark__escape_single_quotes(expression) %}{{ dbt._escaped_with_backslash(expression) }}{% endmacro %}

{# split takes a regular expression, so a backslash goes before the delimiter. #}
{% macro databricks__split_part(string_text, delimiter_text, part_number) %}
  {%- set from_end = '{} + 1 + {} '.format(dbt._delimiter_count(string_text, delimiter_text), part_number) %}
  get(split( {{ string_text }},
    case when regexp_extract({{ delimiter_text }}, '([^A-Za-z0-9])(.*)', 1) != '_'
    then concat('\\', {{ delimiter_text }}) else {{ delimiter_text }} end
  ), {{ from_end if part_number < 0 else [part_number - 1, 0] | max }})
{% endmacro %}

{# A unit test gives a nested value as quoted text, from which Databricks cannot cast. #}
{% macro spark__safe_cast(field, type) %}
  {%- set is_expression = field is string and type.lower().startswith(('struct', 'array', 'map')) -%}
  cast({{ field.strip('"').strip("'") if is_expression else field }} as {{ type }})
{% endmacro %}

{% macro spark__assert_not_null(function, arg) %}
  {%- set value = function ~ '(' ~ arg ~ ')' %}
  coalesce({{ value }}, nvl2({{ value }}, assert_true({{ value }} is not null), null))
{% endmacro %}

{% macro spark__date(year, month, day) %}{{ dbt._to_date(year, month, day, 'yyyy-MM-dd') }}{% endmacro %}

{% macro databricks__dateadd(datepart, interval, from_date_or_timestamp) -%}
  timestampadd({{ [datepart, interval, from_date_or_timestamp] | join(', ') }})
{%- endmacro %}

{% macro databricks__datediff(first_date, second_date, datepart) -%}
  timestampdiff({{ datepart }}, {{ dbt.date_trunc(datepart, first_date) }}, {{ dbt.date_trunc(datepart, second_date) }})
{%- endmacro %}

{% macro spark__current_timestamp() %}current_timestamp(){% endmacro %}

{% macro databricks__current_catalog() %}{% do return(run_query('select current_catalog()')) %}{% endmacro %}
