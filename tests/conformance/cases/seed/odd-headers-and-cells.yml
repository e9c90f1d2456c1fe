about: >
  Seeds with blank lines, padded cells, signs, exponents and words that look like other types.
files:
  dbt_project.yml: |
    name: shop
    profile: shop
  seeds/padded.csv: "id, name ,score\n1, ann , 2\n2,bo,3 \n"
  seeds/gaps.csv: "id,v\n1,a\n\n2,b\n\n"
  seeds/single.csv: "v\na\n\nb\n"
  seeds/signs.csv: "a,b,c,d,e,f\n+1,1e3,.5,NaN,0x1F,1_000\n-2,2E-2,5.,inf,07,2\n"
  seeds/times.csv: "a,b,c,d\n10:30:00,2024-01-01T10:00:00Z,2024-1-5,2024-01-01 10:00\n11:00:00,2024-01-02T10:00:00+02:00,2024-2-6,2024-01-02 11:00\n"
  seeds/words.csv: "a,b,c,d\nNULL,None,TRUE,yes\nnull,N/A,false,no\n"
  seeds/nothing.csv: ""
  seeds/twice.csv: "id,id\n1,2\n"
  seeds/reserved.csv: "order,select\n1,2\n"
steps:
  - dbt: seed
  - query: select * from padded
  - query: select * from gaps
  - query: select * from single
  - query: select * from signs
  - query: select * from times
  - query: select * from words
  - query: select * from twice
  - query: select * from reserved
