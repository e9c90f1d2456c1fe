"""What random Postgres expressions are made of."""

from expressions import Kind, Vocabulary, quoted


def typed(name: str, choices: str) -> list[str]:
    return [f"{text}::{name}" for text in quoted(choices)]


INT = Kind(
    ["0", "1", "2", "3", "7", "12", "100", "(-1)", "(-7)"], "integer", ["2147483647", "(-2147483647)", "45000"],
    forms="""
        (<int> + <int>)
        (<int> - <int>)
        (<int> * <int>)
        (<int> / <int>)
        (<int> % <int>)
        (<int> & <int>)
        (<int> # <int>)
        (<int> << <small>)
        (- <int>)
        abs(<int>)
        gcd(<int>, <int>)
        <numeric>::int
        <float>::int
        <bigint>::int
        <bool>::int
        <numeral>::int
        length(<text>)
        octet_length(<text>)
        ascii(<text>)
        strpos(<text>, <text>)
        position(<text> in <text>)
        regexp_count(<text>, <pattern>)
        (<date> - <date>)
        cardinality(<ints>)
        array_length(<texts>, 1)
        array_position(<ints>, <int>)
        (<ints>)[<small>]
        width_bucket(<numeric>, 0, 100, 7)
        num_nulls(<int>, <text>)
        jsonb_array_length(<jsonb>)
    """,
    summaries="""
        min(<int>)
        bit_or(<int>)
        mode() within group (order by <int>)
        percentile_disc(0.5) within group (order by <int>)
        lag(<int>, 1, 0) over (order by id)
        last_value(<int>) over (order by <bool>, id)
    """,
)
BIGINT = Kind(
    ["5::bigint", "3000000000", "(-9::bigint)"], "bigint", ["0", "9223372036854775807", "1700000000"],
    forms="""
        (<bigint> + <int>)
        (<int> * <bigint>)
        (<bigint> / <int>)
        mod(<bigint>, <int>)
        <numeric>::bigint
        <int>::bigint
    """,
    summaries="""
        sum(<int>)
        count(distinct <text>)
        count(*) filter (where <bool>)
        sum(<int>) over (order by <bool> desc)
        rank() over (order by <text> desc)
        dense_rank() over (partition by <bool> order by <interval>)
    """,
)
NUMERIC = Kind(
    ["0.5", "2.5", "1.005", "100.0", "(-2.5)", "0.0", "19.99"], "numeric(12, 3)", ["123456789.125", "(-0.001)"],
    forms="""
        (<numeric> + <numeric>)
        (<numeric> - <int>)
        (<numeric> * <numeric>)
        (<int> * <numeric>)
        (<numeric> / <numeric>)
        (<numeric> / <int>)
        (<numeric> % <numeric>)
        div(<numeric>, <numeric>)
        round(<numeric>)
        round(<numeric>, <small>)
        trunc(<numeric>, <small>)
        ceil(<numeric>)
        floor(<numeric>)
        abs(<numeric>)
        sign(<numeric>)
        sqrt(<numeric>)
        ln(<numeric>)
        power(<numeric>, 2)
        <int>::numeric
        <float>::numeric
        <numeral>::numeric
        <numeric>::numeric(8, 2)
        <float>::numeric(14, 1)
        extract(<date_field> from <date>)
        extract(<time_field> from <timestamp>)
        extract(<date_field> from <timestamptz>)
        extract(<interval_field> from <interval>)
    """,
    summaries="""
        sum(<numeric>)
        sum(<bigint>) / 2
        avg(<int>)
        avg(<numeric>) over (order by id rows 1 preceding)
        stddev(<numeric>)
        var_pop(<int>)
    """,
)
FLOAT = Kind(
    typed("float8", "0|0.5|2.5|-1.5|0.1|3|1234.5678"), "float8", typed("float8", "1e15|1e-5|-3.5"),
    forms="""
        (<float> + <numeric>)
        (<float> - <float>)
        (<float> * <int>)
        (<float> / <float>)
        (<int> ^ <small>)
        round(<float>)
        trunc(<float>)
        ceil(<float>)
        floor(<int>)
        sign(<float>)
        sqrt(<float>)
        cbrt(<float>)
        log(<float>)
        power(<float>, <float>)
        atan2(<float>, <float>)
        <numeric>::float8
        <numeral>::float8
        date_part('<date_field>', <timestamp>)
        date_part('<time_field>', <date>)
        date_part('<interval_field>', <interval>)
    """,
    summaries="""
        avg(<float>)
        percentile_cont(0.25) within group (order by <numeric> desc)
        covar_pop(<int>, <numeric>)
        percent_rank() over (order by <date>)
    """,
)
BOOL = Kind(
    ["true", "false"], "boolean",
    forms="""
        (<bool> and <bool>)
        (<bool> or <bool>)
        (not <bool>)
        (<bool> is not true)
        (<int> <comparison> <numeric>)
        (<float> <comparison> <int>)
        (<text> <comparison> <text>)
        (<date> <comparison> <timestamp>)
        (<timestamptz> <comparison> '2024-02-29')
        (<interval> <comparison> <interval>)
        (<ints> <comparison> <ints>)
        ((<int>, <text>) <comparison> (<int>, <text>))
        (<int> <comparison> any (<ints>))
        (<text> <comparison> all (<texts>))
        (<text> is distinct from <text>)
        (<int> not in (<int>, <int>))
        (<numeric> between symmetric <int> and <numeric>)
        (<text> like <like>)
        (<text> not ilike <like>)
        (<text> similar to <similar>)
        (<text> ~ <pattern>)
        (<text> !~* <pattern>)
        starts_with(<text>, <text>)
        ((<date>, <date>) overlaps (<date>, <date>))
        (<ints> @> <ints>)
        (<texts> && <texts>)
        (<jsonb> @> <jsonb>)
        (<jsonb> ? <key>)
        (<jsonb> = <jsonb>)
        <int>::boolean
    """,
    summaries="""
        bool_and(<bool>)
        bool_or(<bool>) over (order by id desc)
    """,
)
TEXT = Kind(
    typed("text", "|a|b|,|Hello World|a,b,,c|ab12 cd345|  pad  "), "text", quoted("Émile ñ|o''neil-x|50%_off|a\\b|A\"q"),
    forms="""
        (<text> || <text>)
        (<text> || <int>)
        concat(<text>, <bool>, <date>)
        concat_ws(<text>, <text>, <int>, <float>)
        format('%s: %L, %I', <int>, <text>, <key>)
        upper(<text>)
        lower(<text>)
        initcap(<text>)
        reverse(<text>)
        md5(<text>)
        btrim(<text>)
        ltrim(<text>, <text>)
        trim(trailing <text> from <text>)
        left(<text>, <small>)
        right(<text>, <small>)
        substr(<text>, <small>)
        substring(<text> from <small> for <small>)
        substring(<text> from <pattern>)
        overlay(<text> placing <text> from <small> for <small>)
        lpad(<text>, <small>, <text>)
        rpad(<text>, 12, <text>)
        repeat(<text>, <small>)
        replace(<text>, <text>, <text>)
        translate(<text>, <text>, <text>)
        split_part(<text>, <text>, <small>)
        regexp_replace(<text>, <pattern>, <replacement>)
        regexp_replace(<text>, <pattern>, <replacement>, 'gi')
        regexp_substr(<text>, <pattern>)
        quote_literal(<text>)
        encode(convert_to(<text>, 'UTF8'), 'base64')
        to_hex(<int>)
        to_char(<timestamp>, <date_format>)
        to_char(<date>, <date_format>)
        to_char(<numeric>, <number_format>)
        to_char(<int>, <number_format>)
        array_to_string(<ints>, <text>)
        array_to_string(<texts>, ',', '*')
        (<jsonb> ->> <key>)
        (<jsonb> ->> <small>)
        (<jsonb> #>> <path>)
        jsonb_typeof(<jsonb>)
        json_build_object('k', <text>, 'a', <ints>)::text
        <text>::varchar(3)
        round(<numeric>, 2)::text
        <numeric>::text
        <float>::text
        <bool>::text
        <timestamp>::text
        <timestamptz>::text
    """,
    summaries="""
        max(<text>)
        string_agg(<text>, ',' order by <int> desc, id)
        first_value(<text>) over (order by <numeric> desc, id)
    """,
)
DATE = Kind(
    typed("date", "2024-02-29|2023-12-31|2021-01-03|2024-01-31"), "date", quoted("1969-07-20|2000-01-01"),
    forms="""
        (<date> + <small>)
        (<date> - <small>)
        <timestamp>::date
        <timestamptz>::date
        make_date(2023, <small>, 30)
        to_date(to_char(<date>, 'DD Mon YYYY'), 'DD Mon YYYY')
        to_date(<date>::text, 'YYYY/MM')
    """,
    summaries="max(<date>)",
)
TIMESTAMP = Kind(
    typed("timestamp", "2024-03-10 02:30:00|2023-12-31 23:59:59.5|2024-01-31 12:00:00"), "timestamp",
    quoted("1969-12-31 23:59:59.123456|2024-11-03 01:30:00|2000-01-01"),
    forms="""
        (<timestamp> + <interval>)
        (<timestamp> - <interval>)
        (<date> + <interval>)
        (<date> + <timestamp>::time)
        date_trunc(<unit>, <timestamp>)
        date_bin('15 minutes', <timestamp>, <timestamp>)
        (<timestamptz> at time zone <zone>)
        <timestamp>::timestamp(0)
        <timestamp>::text::timestamp
    """,
)
TIMESTAMPTZ = Kind(
    typed("timestamptz", "2024-03-10 07:30:00+00|2023-12-31 22:00:00-05|2024-07-01 00:00:00.25+05:30"), "timestamptz",
    forms="""
        (<timestamptz> + <interval>)
        (<timestamp> at time zone <zone>)
        date_trunc(<unit>, <date>)
        date_trunc(<unit>, <timestamptz>, 'Asia/Kolkata')
        to_timestamp(<int>)
        to_timestamp(to_char(<timestamp>, 'MM/DD/YY HH12:MI:SS.MS PM'), 'MM/DD/YY HH12:MI:SS.MS PM')
    """,
)
INTERVAL = Kind(
    typed("interval", "1 day|1 month|90 minutes|-3 days 4 hours|1.5 years|0|P1M2DT3H"), "interval",
    quoted("36:00:00.5|1 mon -1 day|2 weeks ago"),
    forms="""
        (<interval> + <interval>)
        (<interval> - <interval>)
        (- <interval>)
        (<interval> * <small>)
        (<interval> * 1.5)
        (<interval> / <small>)
        (<timestamp> - <timestamp>)
        (<timestamptz> - <date>)
        age(<timestamp>, <timestamp>)
        justify_hours(<interval>)
        justify_days(<interval>)
        justify_interval(<interval>)
        date_trunc('hour', <interval>)
        make_interval(days => <small>, secs => <small>)
        (<small> || ' days')::interval
        <interval>::text::interval
    """,
    summaries="""
        sum(<interval>)
        avg(<interval>)
    """,
    shown="({})::text",
)
INTS = Kind(
    ["array[1, 2, 3]", "array[7]", "'{}'::int[]", "array[2, null, 2]"], "int[]",
    forms="""
        array[<int>, <int>]
        (<ints> || <ints>)
        (<ints> || <int>)
        array_prepend(<int>, <ints>)
        array_remove(<ints>, <int>)
        array_replace(<ints>, <int>, <int>)
        array_positions(<ints>, <int>)
        (<ints>)[<small>:<small>]
        (<ints>)[<small>:]
    """,
    summaries="""
        array_agg(<int> order by id desc)
        array_agg(distinct <int>)
    """,
    shown="({})::text",
)
TEXTS = Kind(
    ["array['a', 'b']", "'{}'::text[]", "'{a,NULL,\"x y\",\"\"}'::text[]"], "text[]",
    forms="""
        array[<text>, <text>]
        array_append(<texts>, <text>)
        string_to_array(<text>, <text>)
        regexp_split_to_array(<text>, <pattern>)
        regexp_match(<text>, <pattern>)
        <ints>::text[]
        <texts>::text::text[]
    """,
    shown="({})::text",
)
JSONB = Kind(
    typed("jsonb", '{"b":1,"a":{"b":[1,2.50]}}|[1,"a",null,{"a":true}]|{"a":"x, y: z","id":null}|{"b":1}|[]|"a"|7'), "jsonb",
    forms="""
        (<jsonb> -> <key>)
        (<jsonb> -> <small>)
        (<jsonb> #> <path>)
        (<jsonb> || <jsonb>)
        (<jsonb> - <key>)
        jsonb_set(<jsonb>, '{b}', <jsonb>)
        jsonb_strip_nulls(<jsonb>)
        jsonb_build_object('id', <int>, 'a', <jsonb>, 'at', <timestamp>)
        jsonb_build_array(<text>, <bool>, <float>)
        to_jsonb(<texts>)
    """,
    summaries="jsonb_agg(<text> order by id)",
)

VOCABULARY = Vocabulary(
    {
        "int": INT, "bigint": BIGINT, "numeric": NUMERIC, "float": FLOAT, "bool": BOOL, "text": TEXT, "date": DATE,
        "timestamp": TIMESTAMP, "timestamptz": TIMESTAMPTZ, "interval": INTERVAL, "ints": INTS, "texts": TEXTS,
        "jsonb": JSONB,
        "small": Kind(["0", "1", "2", "3", "5", "(-1)", "(-2)"], "integer", forms="(<int> % 5)"),
        "numeral": Kind(typed("text", "12| 7 |-3|1.50|1e2|0.125|x|"), "text", forms="<int>::text"),
        "comparison": Kind(["=", "<>", "<", ">="]),
        "date_field": Kind("year quarter month week day dow isodow doy isoyear decade century epoch".split()),
        "time_field": Kind("hour minute second milliseconds microseconds epoch".split()),
        "interval_field": Kind("year month day hour minute second epoch".split()),
        "unit": Kind(quoted("century|decade|year|quarter|month|week|day|hour|minute|second|milliseconds")),
        "zone": Kind(quoted("UTC|America/New_York|Asia/Kolkata|PST|CET|+02|UTC-3")),
        "like": Kind(quoted(r"%|a%|_|%o w%|%\%\_%|É%")),
        "similar": Kind(quoted("%[0-9]+|a_b%|(H)%d") + ["'(a|b)%'"]),
        "pattern": Kind(quoted(r"[0-9]+|^a|\s+|([a-z])(\d)?|,|l*|\w+$|[[:upper:]]|(\d{2})")),
        "replacement": Kind(quoted(r"|-|[\&]|\1.")),
        "key": Kind(quoted("a|b|id")),
        "path": Kind(quoted("{a,b}|{a,b,1}|{3,a}|{-1}|{}")),
        "date_format": Kind(quoted(
            'YYYY-MM-DD HH24:MI:SS.US|FMDay, FMDDth Month YY|Dy DY mon HH12:MI am|IYYY-"W"IW-ID|Q W WW D DDD CC J|Y,YYY RM SSSS'
        )),
        "number_format": Kind(quoted("999|9,999.99|FM999,990.00|FM9.99|S0000|999.9MI|$99,999|99PR|990.0%")),
    },
    common_forms="""
        coalesce(<same>, <same>)
        nullif(<same>, <same>)
        (case when <bool> then <same> else <same> end)
        (case <small> when 1 then <same> when 2 then <same> end)
    """,
)
