{# Dates as Jinja values. #}

{% macro convert_datetime(date_str, date_fmt) %}
  {% do return(try_or_compiler_error(
    "The partition date '" ~ date_str ~ "' does not match the format '" ~ date_fmt ~ "'",
    modules.datetime.datetime.strptime, date_str | trim, date_fmt
  )) %}
{% endmacro %}

{# Both ends count. With no out_fmt the days stay datetimes. #}
{% macro dates_in_range(start_date_str, end_date_str=none, in_fmt='%Y%m%d', out_fmt='%Y%m%d') %}
  {% set first = convert_datetime(start_date_str, in_fmt) %}
  {% set last = first if end_date_str is none else convert_datetime(end_date_str, in_fmt) %}
  {% if last < first %}
    {% do exceptions.raise_compiler_error('The partition start date ' ~ first ~ ' is after the end date ' ~ last) %}
  {% endif %}
  {% set days = [] %}
  {% for offset in range((last - first).days + 1) %}
    {% set day = first + modules.datetime.timedelta(days=offset) %}
    {% do days.append(day.strftime(out_fmt) if out_fmt else day) %}
  {% endfor %}
  {% do return(days) %}
{% endmacro %}

{# date_fmt reads the input only: the days always come back as YYYYMMDD. #}
{% macro partition_range(raw_partition_date, date_fmt='%Y%m%d') %}
  {% set ends = (raw_partition_date | string).split(',') %}
  {% if ends | length > 2 %}
    {% do exceptions.raise_compiler_error('A partition range is START or START,END, not ' ~ raw_partition_date) %}
  {% endif %}
  {% do return(dates_in_range(ends[0], ends[-1], date_fmt)) %}
{% endmacro %}

{% macro py_current_timestring() %}{{ modules.datetime.datetime.now().strftime('%Y%m%d%H%M%S%f') }}{% endmacro %}
