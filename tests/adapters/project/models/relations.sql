{% set made = api.Relation.create('Db', 'Sch', 'Tab', type='table') %}
{{ made }} {{ made.include(database=false) }} {{ made.quote(identifier=true, schema=false) }} {{ made.without_identifier() }}
{{ made.information_schema() }} {{ made.information_schema('COLUMNS') }} {{ made.information_schema('SCHEMATA') }}
{{ made.information_schema('__TABLES__') }} {{ [made] }} {{ made.quote_character }} {{ made.quoted('a') }}
{{ made.identifier }} {{ made.project }} {{ made.dataset }} {{ made.require_alias }} {{ made.get('metadata').type }}
{{ made.quote_policy.identifier }} {{ information_schema_name('Db') }}
