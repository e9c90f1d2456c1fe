/**
 * What a version 1 link's compressor has already seen: words common in dbt projects, as they look inside JSON, with the
 * commonest last. Every link ever made depends on these exact bytes, so they must never change.
 */
export const DICTIONARY_V1 = new TextEncoder().encode(
  [
    String.raw`exposures:\n  - name: \n    type: dashboard\n    owner:\n      email: \n    depends_on:\n      - ref('`,
    String.raw`unit_tests:\n  - name: \n    model: \n    given:\n      - input: ref('')\n        rows:\n    expect:\n      rows:\n`,
    String.raw`"selectors.yml":"selectors:\n  - name: \n    definition:\n      method: tag\n      value: `,
    String.raw`"packages.yml":"packages:\n  - package: dbt-labs/dbt_utils\n    version: "dbt_packages/{{ dbt_utils.generate_surrogate_key([`,
    String.raw`"profiles.yml":"shop:\n  target: dev\n  outputs:\n    dev:\n      type: duckdb\n      path: warehouse.duckdb\n      schema: main\n      threads: 1\n    prod:\n`,
    String.raw`config-version: 2\nversion: '1.0.0'\nmodel-paths: [\"models\"]\nseed-paths: snapshot-paths: macro-paths: vars:\n on-run-start: on-run-end: pre_hook=post_hook=`,
    String.raw`contract: {enforced: true}\n        data_type: constraints:\n latest_version: versions:\n access: group: severity: warn store_failures freshness: loaded_at_field: +column_types: identifier: `,
    String.raw`      - accepted_values:\n              arguments:\n                values: [\n          - relationships:\n                to: ref('')\n                field: `,
    String.raw`"macros/{% macro (column) %}\n  {% set results = run_query(\"select  %}\n  {% if execute %}\n  {% for row in  %}{% if not loop.last %}, {% endif %}{% endfor %}\n  {% do log(, info=true) %}{{ print({{ return(adapter.dispatch(target.name env_var('{{ var('{% else %}\n{% endmacro %}\n",`,
    "incremental_strategy='microbatch', batch_size='day', begin='2024-07-01', lookback=delete+insert merge append on_schema_change='append_new_columns' ",
    String.raw`{{ config(materialized='incremental', unique_key='id') }}\n{% if is_incremental() %}\nwhere updated_at > (select max(updated_at) from {{ this }})\n{% endif %}\n`,
    String.raw`with customers as (\n    select\n        customer_id,\n        order_id, product_id, amount, price, quantity, status, email, created_at, ordered_at, count(*) as sum(coalesce(case when  then  else  end as cast( is not null and \n),\n\nleft join  using (\ngroup by \norder by union all select `,
    String.raw`"snapshots:\n  - name: \n    relation: source('raw', '')\n    config:\n      unique_key: id\n      strategy: timestamp\n      updated_at: updated_at\n      hard_deletes: invalidate new_record dbt_valid_to_current snapshot_meta_column_names `,
    String.raw`"snapshots/_history.sql":"{% snapshot _history %}\n{{ config(target_schema='snapshots', unique_key='id', strategy='check', check_cols='all', strategy='timestamp', updated_at='updated_at', hard_deletes='') }}\nselect * from \n{% endsnapshot %}\n",`,
    String.raw`"models/schema.yml":"version: 2\n\nmodels:\n  - name: \n    description: \n    config:\n      enabled: false\n      tags: [\n    columns:\n      - name: id\n        data_tests: [unique, not_null]\n          - unique\n          - not_null\n`,
    String.raw`"models/sources.yml":"sources:\n  - name: raw\n    schema: raw\n    tables:\n      - name: orders\n        config:\n          event_time: `,
    String.raw`"tests/"analyses/"seeds/.csv":"id,name\n1,"models/staging/stg_orders.sql":"select * from {{ source('raw', 'orders') }}\n","models/marts/.sql":"{{ config(materialized='table') }}\nselect 1 as id from {{ ref('') }}\n`,
    `{"query":"select table_schema, table_name, table_type from information_schema.tables"},{"read":"target/compiled/shop/models/"},dbt_scd_id, dbt_updated_at, dbt_valid_from, dbt_valid_to, dbt_is_deleted from `,
    String.raw`{"dbt":"ls --select --resource-type --output name"},{"dbt":"compile"},{"dbt":"run-operation "},{"dbt":"seed"},{"dbt":"test"},{"dbt":"build --exclude --full-refresh --empty --target --vars "},{"dbt":"run --sample \"3 days\""},`,
    String.raw`{"sql":"create schema raw;\ncreate table raw.orders (id integer, name varchar, day date, updated_at timestamp);\ninsert into raw. values (1, '2024-07-09 00:00:00'), (2, '"},{"sql":"update  set  where id = ; delete from "},`,
    `{"clock":"2024-07-11 12:00:00"},{"write":{"models/.sql":null}},{"dbt":"snapshot"},{"dbt":"run -s ","mentions":[""]},{"dbt":"run"},{"query":"select * from "},"note":"","stopped":true,"fails":true},`,
    `{"dbt":"build","at":"2024-07-10 12:00:01","digest":""}],"view":{"file":"models/.sql","panel":"","relation":"","step":},"digest":"`,
    String.raw`{"version":1,"title":"","about":" the model is a snapshot that and with of ","now":"2024-07-10 12:00:00","clockType":"timestamptz","env":{"files":{"dbt_project.yml":"name: shop\nprofile: shop\nmodels:\n  shop:\n    +materialized: table\n    +schema: \n","models/.sql":"select \n"},"steps":[{"`,
  ].join(""),
);
