about: >
  dbt takes a seed's first line for its header and sniffs nothing: a title row, a sep= line or a row of empty cells is
  data or an error, and padded names, decimal commas and day-first dates stay as they are.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
    seeds:
      shop:
        comma_decimals: {+delimiter: ";"}
        slow_decimals: {+delimiter: ";", +fast: false}
  seeds/title.csv: "Sales report\nid,city\n1,Cork\n"
  seeds/padded_title.csv: "Sales report,\nid,city\n1,Cork\n"
  seeds/sep_line.csv: "sep=;\nid;city\n1;Cork\n"
  seeds/empty_cells.csv: "id,city\n1,Cork\n,\n2,Bray\n"
  seeds/blank_inside.csv: "id,city\n1,Cork\n\n2,Bray\n"
  seeds/blank_first.csv: "\nid,city\n1,Cork\n"
  seeds/spaced.csv: "id, city\n1, Cork\n"
  seeds/comma_decimals.csv: "id;price\n1;1,50\n2;20,25\n"
  seeds/slow_decimals.csv: "id;price\n1;1,50\n2;20,25\n"
  seeds/day_first.csv: "id,sold\n1,31/01/2024\n2,01/02/2024\n"
  seeds/old_mac.csv: "id,city\r1,Cork\r2,Bray\r"
  seeds/trailing.csv: "id,city,\n1,Cork,\n"
steps:
  - dbt: seed
  - query: select * from padded_title
  - query: select * from sep_line
  - query: select * from empty_cells
  - query: select * from blank_inside
  - query: select * from blank_first
  - query: select * from spaced
  - query: select * from slow_decimals
  - query: select * from day_first
  - query: select * from old_mac
  - query: select * from "trailing"
