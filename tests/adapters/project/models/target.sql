{% for field in 'type name database schema threads project dataset dbname catalog account user role warehouse host port
  http_path location execution_project path'.split() %}
  {{ field }}: {{ target.get(field, 'absent') }}
{% endfor %}
