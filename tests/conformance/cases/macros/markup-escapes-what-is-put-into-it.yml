about: The tojson filter's markup escapes the arguments of format and join too, and stays markup.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  macros/m.sql: |
    {% macro tell() %}
      {% set markup = 'a{}' | tojson %}
      {{ print(markup.format("<b>")) }}{{ print(markup.join(["'", "&"])) }}{{ print(markup.upper().replace('A', '"')) }}
      {{ print(markup | replace('"', "'")) }}{{ print(markup.strip('"')) }}
    {% endmacro %}
steps:
  - dbt: run-operation tell
