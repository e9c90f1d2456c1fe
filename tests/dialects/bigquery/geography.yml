# Written by a model from the pages that `basis` names, in github:google/googlesql. Not run on BigQuery.

- name: a-latitude-over-90-fails
  sql: |-
    select st_geogpoint(0, 91) as v
  fails: true
  basis: googlesql/docs/geography_functions.md#st_geogpoint googlesql/docs/geography_functions.md#st_makeline

- name: a-buffer-is-refused
  sql: |-
    select st_buffer(st_geogpoint(0, 0), 1) as v
  refused: true
  basis: googlesql/docs/geography_functions.md#st_geogpoint googlesql/docs/geography_functions.md#st_makeline

- name: points-and-lines
  sql: |-
    select st_astext(st_geogpoint(-122.35, numeric '47.6')),
      st_x(st_geogpoint(190, 0)),
      st_y(st_geogfromtext('point (1 2.5)')),
      st_geogpoint(nullif(1, 1), 1),
      safe.st_geogpoint(0, st_y(st_geogpoint(0, 90)) + 1),
      st_astext(st_makeline([st_geogpoint(0, 0), st_geogpoint(0, 0), st_geogpoint(1, 2)])),
      st_astext(st_endpoint(st_geogfromtext('LINESTRING(0 0,1 2)'))),
      st_astext(st_geogfromgeojson('{"type": "Point", "coordinates": [3, 4]}'))
  rows: [["POINT(-122.35 47.6)", "-170", "2.5", null, null, "LINESTRING(0 0, 1 2)", "POINT(1 2)", "POINT(3 4)"]]
  basis: googlesql/docs/geography_functions.md#st_geogpoint googlesql/docs/geography_functions.md#st_makeline

- name: distances-on-the-sphere
  sql: |-
    select round(st_distance(st_geogpoint(0, 0), st_geogpoint(0, 1)), 3),
      round(st_distance(st_geogpoint(5, 1), equator), 3),
      round(st_distance(equator, st_geogpoint(12, 0)), 3),
      round(st_length(equator), 2),
      st_dwithin(st_geogpoint(5, 0.0003), equator, 35, false),
      st_dwithin(st_geogpoint(5, 0.0004), equator, 35),
      st_distance(null, equator)
    from (select st_geogfromtext('LINESTRING(0 0, 10 0)') as equator)
  rows: [["111195.101", "111195.101", "222390.202", "1111951.01", "true", "false", null]]
  basis: googlesql/docs/geography_functions.md#st_distance googlesql/docs/geography_functions.md#st_dwithin
