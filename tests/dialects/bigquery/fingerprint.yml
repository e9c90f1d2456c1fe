# Written by a model from the pages that `basis` names, in github:google/googlesql. Not run on BigQuery.

- name: every-branch-of-farm-fingerprint
  sql: |-
    select size, farm_fingerprint(left(cast(repeat('Zürich, 0123456789 abcdefghijklmnopqrstuvwxyz. ', 6) as bytes), size))
    from unnest([0, 1, 2, 3, 4, 7, 8, 16, 17, 32, 33, 64, 65, 127, 128, 129, 200]) as size
  rows: [["0", "-7286425919675154353"], ["1", "8225556516526081882"], ["2", "8895173088997450716"], ["3", "-962551840959654796"], ["4", "3297134782306445627"], ["7", "4282268324657427643"], ["8", "3399158255711056811"], ["16", "-6996552512675115760"], ["17", "3237808371856145663"], ["32", "4491175162341042467"], ["33", "5047773107672531659"], ["64", "-1439575698475197290"], ["65", "3988164828598591997"], ["127", "-798268193597606032"], ["128", "-4415159352942127823"], ["129", "-6043162882997073258"], ["200", "-1123742162029487966"]]
  basis: googlesql/docs/hash_functions.md#farm_fingerprint

- name: farm-fingerprint-of-text
  sql: |-
    select farm_fingerprint('é'),
      farm_fingerprint(cast(null as string))
  rows: [["693143013273849025", null]]
  basis: googlesql/docs/hash_functions.md#farm_fingerprint
