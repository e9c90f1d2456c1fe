{# The four built-in tests. Each selects its offenders, and the column names are those that store_failures keeps. #}
{# The SQL that these write is dbt's, as NOTICE explains. #}

{% macro default__test_unique(model, column_name) %}
select {{ column_name }} as unique_field, count(*) as n_records
from {{ model }}
where {{ column_name }} is not null
group by {{ column_name }}
having count(*) > 1
{% endmacro %}

{# A stored null says nothing alone, so stored failures keep the whole row. #}
{% macro default__test_not_null(model, column_name) %}
select {% if should_store_failures() %}*{% else %}{{ column_name }}{% endif %}
from {{ model }}
where {{ column_name }} is null
{% endmacro %}

{% macro default__test_accepted_values(model, column_name, values, quote=true) %}
{%- set mark = "'" if quote else '' %}
with all_values as (
  select {{ column_name }} as value_field, count(*) as n_records
  from {{ model }}
  group by {{ column_name }}
)
select *
from all_values
where value_field not in (
  {% for accepted in values %}{{ ',' if not loop.first }}{{ mark ~ accepted ~ mark }}{% endfor %}
)
{% endmacro %}

{% macro default__test_relationships(model, column_name, to, field) %}
with child as (
  select {{ column_name }} as from_field from {{ model }} where {{ column_name }} is not null
),
parent as (
  select {{ field }} as to_field from {{ to }}
)
select from_field
from child
left join parent on child.from_field = parent.to_field
where parent.to_field is null
{% endmacro %}

{# Without a filter the test gets the relation itself, whose parts it may read. #}
{% macro default__get_where_subquery(relation) %}
  {% set condition = config.get('where') %}
  {% do return('(select * from ' ~ relation ~ ' where ' ~ condition ~ ') dbt_subquery' if condition else relation) %}
{% endmacro %}
