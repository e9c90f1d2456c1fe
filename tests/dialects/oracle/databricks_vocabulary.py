"""What random Databricks expressions are made of."""

from expressions import Kind, Vocabulary, quoted

AS_STRING = "cast({} as string)"


def typed(name: str, choices: str) -> list[str]:
    return [f"{name} {text}" for text in quoted(choices)]


INT = Kind(
    ["0", "1", "2", "3", "7", "12", "100", "(-1)", "(-7)"], "int", ["2147483647", "(-2147483647)", "45000"],
    forms="""
        (<int> + <int>)
        (<int> - <int>)
        (<int> * <int>)
        (<int> % <int>)
        (<int> ^ <int>)
        shiftrightunsigned(<int>, <small>)
        shiftleft(<int>, <int>)
        pmod(<int>, <int>)
        try_add(<int>, <int>)
        try_multiply(<int>, <int>)
        round(<int>, -1)
        bround(<int>, -1)
        greatest(<int>, <int>)
        cast(<decimal> as int)
        cast(<double> as int)
        try_cast(<numeral> as int)
        length(<text>)
        ascii(<text>)
        instr(<text>, <text>)
        locate(<text>, <text>, <small>)
        find_in_set(<text>, <text>)
        levenshtein(<text>, <text>)
        regexp_count(<text>, <pattern>)
        regexp_instr(<text>, <pattern>)
        hash(<text>, <int>, <date>)
        hash(<ints>, <timestamp>, <bool>)
        datediff(<date>, <timestamp>)
        extract(<field> from <timestamp>)
        extract(<field> from <date>)
        extract(day from <timestamp> - <date>)
        size(<ints>)
        <ints>[<small>]
        get(<ints>, <small>)
        element_at(<ints>, <small>)
        try_element_at(<ints>, <small>)
        array_max(<ints>)
        aggregate(<texts>, <int>, (total, item) -> total + length(item))
        <map>[<key>]
        json_array_length(<json>)
        from_json(<json>, 'a int, b int').b
        try_variant_get(try_parse_json(<json>), <path>, 'int')
    """,
    summaries="""
        max_by(<int>, id)
        percentile_approx(<int>, 0.5)
        rank() over (order by <text>)
        lag(<int>, 1, 5) over (order by id)
        last(<int>, true) over (order by id)
    """,
)
BIGINT = Kind(
    ["0L", "5L", "(-3L)", "1709287200L"], "bigint", ["9223372036854775807L", "3000000000L"],
    forms="""
        (<bigint> + <int>)
        (<bigint> * <bigint>)
        (<bigint> div <int>)
        (<decimal> div <decimal>)
        (<numeral> + <int>)
        ceil(<double>)
        floor(<double>)
        cast(<timestamp> as bigint)
        cast(<interval> as bigint)
        unix_timestamp(<timestamp>)
        unix_millis(<timestamp>)
        timestampdiff(<unit>, <timestamp>, <timestamp>)
        datediff(<unit>, <date>, <timestamp>)
        array_position(<ints>, <int>)
        width_bucket(<double>, <int>, <int>, <small>)
        xxhash64(<text>, <bigint>, <double>)
        crc32(<text>)
    """,
    summaries="""
        sum(<int>)
        count(distinct <text>, <bool>)
        count_if(<bool>)
        sum(<bigint>) over (order by <date>)
    """,
)
DECIMAL = Kind(
    ["0.0", "1.5", "2.50", "(-0.125)", "19.99", "1234.565"], "decimal(10, 3)", ["0.005", "9999999.999", "(-2.5)"],
    forms="""
        (<decimal> + <decimal>)
        (<decimal> - <int>)
        (<decimal> * <decimal>)
        (<bigint> * <decimal>)
        (<decimal> / <decimal>)
        (<decimal> / <int>)
        (<decimal> % <decimal>)
        try_divide(<int>, <decimal>)
        round(<decimal>, <places>)
        bround(<decimal>, <places>)
        ceil(<decimal>)
        floor(<decimal>, <places>)
        abs(<decimal>)
        least(<decimal>, <int>)
        cast(<decimal> as decimal(6, 1))
        cast(<double> as decimal(12, 2))
        try_cast(<numeral> as decimal(5, 2))
        try_to_number(<numeral>, <number_format>)
        extract(second from <timestamp>)
    """,
    summaries="""
        sum(<decimal>)
        avg(<decimal>)
        sum(<decimal>) / count(*)
        avg(<decimal>) over (order by id rows 1 preceding)
    """,
    shown=AS_STRING,
)
WIDE = Kind(
    ["1.5", "0.000003", "(-7.25)", "1234567.891"], "decimal(38, 18)", ["0.333333333333333333", "0"],
    forms="""
        (<wide> + <decimal>)
        (<wide> * <wide>)
        (<wide> * <int>)
        (<wide> / <wide>)
        (365 / <wide>)
        (<decimal> / <wide>)
        round(<wide>, <places>)
        cast(<decimal> as decimal(38, 6))
    """,
    summaries="""
        avg(<wide>)
        sum(<wide>) / sum(<decimal>)
    """,
    shown=AS_STRING,
)
DOUBLE = Kind(
    ["0d", "0.5d", "2.5d", "(-1.5d)", "0.1d", "1.005d", "1234.5678d"], "double", ["1e15", "5e-5", "(-3.5d)"],
    forms="""
        (<double> + <decimal>)
        (<double> * <int>)
        (<double> / <double>)
        (<int> / <bigint>)
        (<numeral> * <decimal>)
        try_divide(<int>, <int>)
        round(<double>, <places>)
        bround(<double>, <places>)
        rint(<double>)
        sign(<decimal>)
        sqrt(abs(<double>))
        ln(<double>)
        log(<small>, <decimal>)
        pow(<small>, <small>)
        try_cast(<numeral> as double)
        months_between(<timestamp>, <date>)
    """,
    summaries="""
        avg(<int>)
        stddev(<decimal>)
        median(<int>)
        percentile_cont(0.25) within group (order by <decimal> desc)
    """,
)
BOOL = Kind(
    ["true", "false"], "boolean",
    forms="""
        (<bool> and <bool>)
        (not <bool>)
        (<int> <comparison> <decimal>)
        (<double> <comparison> <int>)
        (<text> <comparison> <text>)
        (<numeral> <comparison> <decimal>)
        (<date> <comparison> <timestamp>)
        (<date> <comparison> '2024-01-31')
        (<interval> <comparison> <interval>)
        (<ints> = <ints>)
        (<int> not in (<int>, <int>))
        (<text> like <like>)
        (<text> not ilike any (<like>, <like>))
        (<text> rlike <pattern>)
        startswith(<text>, <text>)
        array_contains(<ints>, <int>)
        arrays_overlap(<ints>, <ints>)
        exists(<ints>, item -> item > <int>)
        forall(<texts>, item -> item <> <text>)
        map_contains_key(<map>, <key>)
        try_cast(<numeral> as boolean)
    """,
    summaries="every(<bool>)",
)
TEXT = Kind(
    quoted("|a|b|,|Hello World|a,b,,c|ab12 cd345|  pad  "), "string", quoted(r"Émile ñ|o\'neil-x|50%_off|a\\b|A\"q|x\ty"),
    forms="""
        (<text> || <int>)
        concat(<text>, <bool>, <date>)
        concat_ws(<text>, <text>, <texts>, <int>)
        format_string('%5s|%04d|%.2f', <text>, <int>, <double>)
        format_number(<decimal>, <places>)
        format_number(<double>, <places>)
        to_char(round(<decimal>, 1), '99999999.99')
        upper(<text>)
        initcap(<text>)
        reverse(<text>)
        soundex(<text>)
        mask(<text>)
        md5(<text>)
        base64(<text>)
        url_encode(<text>)
        hex(<int>)
        conv(<int>, 10, 16)
        trim(<text>)
        ltrim(<text>, <text>)
        left(<text>, <small>)
        right(<text>, <small>)
        substr(<text>, <small>)
        substring(<text>, <small>, <small>)
        substring_index(<text>, <text>, <small>)
        overlay(<text> placing <text> from <small> for <small>)
        lpad(<text>, <small>, <text>)
        rpad(<text>, 12, <text>)
        repeat(<text>, <small>)
        replace(<text>, <text>, <text>)
        translate(<text>, <text>, <text>)
        split_part(<text>, <text>, <small>)
        regexp_replace(<text>, <pattern>, <replacement>)
        regexp_extract(<text>, <pattern>, 0)
        regexp_substr(<text>, <pattern>)
        date_format(<timestamp>, <date_format>)
        array_join(<ints>, <text>)
        array_join(<texts>, ',', '*')
        get_json_object(<json>, <path>)
        to_json(named_struct('k', <text>, 'a', <ints>, 'at', <timestamp>, 'n', <decimal>))
        cast(from_json(<json>, 'a struct<b: array< double >>, id string') as string)
        cast(<double> as string)
        cast(<timestamp> as string)
    """,
    summaries="""
        max(<text>)
        listagg(<text>, ',') within group (order by <int> desc, id)
        first(<text>) over (order by <decimal>, id)
    """,
)
DATE = Kind(
    typed("date", "2024-02-29|2023-12-31|2021-01-03|2024-01-31"), "date", quoted("1969-07-20|2000-01-01"),
    forms="""
        (<date> + <small>)
        (<date> - interval 1 month)
        (<date> + interval 30 days)
        date_sub(<timestamp>, <small>)
        add_months(<date>, <small>)
        last_day(<date>)
        next_day(<date>, 'Wed')
        trunc(<date>, '<unit>')
        make_date(2023, <small>, 30)
        to_date(date_format(<date>, 'd MMM yy'), 'd MMM yy')
        try_cast(<moment> as date)
    """,
    summaries="min(<date>)",
)
TIMESTAMP = Kind(
    typed("timestamp", "2024-03-10 02:30:00|2023-12-31 23:59:59.5|2024-01-31 12:00:00"), "timestamp",
    quoted("1969-12-31 23:59:59.123456|2024-11-03 01:30:00|2000-01-01"),
    forms="""
        (<timestamp> + <interval>)
        (<timestamp> - make_interval(0, <small>, 0, <small>))
        (<date> + interval 36 hours)
        timestampadd(<unit>, <small>, <timestamp>)
        date_trunc('<unit>', <timestamp>)
        from_utc_timestamp(<timestamp>, <zone>)
        to_utc_timestamp(<timestamp>, <zone>)
        timestamp_seconds(<int>)
        try_cast(<moment> as timestamp)
        try_to_timestamp(<moment>, <read_format>)
    """,
)
# A column would have only one range of units, so intervals come from constants and forms.
INTERVAL = Kind(
    ["interval 1 day", "interval 90 minutes", "interval '-3 04' day to hour", "interval 1.5 seconds"],
    forms="""
        (<interval> + <interval>)
        (- <interval>)
        (<interval> * <small>)
        (<timestamp> - <timestamp>)
        (<date> - <date>)
        make_dt_interval(<small>, <small>)
    """,
)
INTS = Kind(
    ["array(1, 2, 3)", "array(7)", "slice(array(1), 1, 0)", "array(2, null, 2)"], "array<int>",
    forms="""
        array(<int>, <int>)
        concat(<ints>, <ints>)
        array_prepend(<ints>, <int>)
        array_insert(<ints>, <small>, <int>)
        array_remove(<ints>, <int>)
        array_distinct(<ints>)
        array_union(<ints>, <ints>)
        array_intersect(<ints>, <ints>)
        array_except(<ints>, <ints>)
        array_repeat(<int>, <small>)
        sort_array(<ints>, false)
        array_sort(<ints>)
        slice(<ints>, <small>, <small>)
        sequence(<small>, <small>)
        transform(<ints>, (item, at) -> item + at * <small>)
        filter(<ints>, item -> item <comparison> <int>)
        zip_with(<ints>, <ints>, (a, b) -> nvl(a, b))
        map_values(<map>)
        from_json(<json>, 'array< int >')
    """,
    summaries="sort_array(collect_set(<int>))",
    shown=AS_STRING,
)
TEXTS = Kind(
    ["array('a', 'b')", "array('a', null, 'x y', '')"], "array<string>",
    forms="""
        array(<text>, <text>)
        split(<text>, <pattern>)
        split(<text>, <pattern>, <small>)
        regexp_extract_all(<text>, <pattern>, 0)
        sort_array(<texts>)
        array_compact(<texts>)
        transform(<texts>, item -> concat(item, <text>))
        map_keys(<map>)
        json_object_keys(<json>)
    """,
    shown=AS_STRING,
)
MAP = Kind(
    ["map('a', 1, 'b', 2)", "map('id', 7, 'a', null)"], "map<string, int>",
    forms="""
        map(<key>, <int>, 'z', <int>)
        map_concat(<map>, map('n', <int>))
        map_filter(<map>, (k, v) -> v > <small>)
        transform_values(<map>, (k, v) -> v + length(k))
        map_zip_with(<map>, <map>, (k, a, b) -> nvl(a, b))
    """,
    shown=AS_STRING,
)

VOCABULARY = Vocabulary(
    {
        "int": INT, "bigint": BIGINT, "decimal": DECIMAL, "wide": WIDE, "double": DOUBLE, "bool": BOOL,
        "text": TEXT, "date": DATE, "timestamp": TIMESTAMP, "interval": INTERVAL, "ints": INTS, "texts": TEXTS, "map": MAP,
        "small": Kind(["0", "1", "2", "3", "5", "(-1)", "(-2)"], "int", forms="(<int> % 5)"),
        "numeral": Kind(quoted("12| 7 |-3|1.50|1e2|0.125|x|1|1,200|"), "string", forms="cast(<int> as string)"),
        "moment": Kind(
            quoted("2024-03-05|2024-3-5 7:08|2024-03-05T10:00:00.25+02:00|05/03/2024|2024-02-30|2024-03-05 10:00:00|soon"),
            "string", forms="cast(<timestamp> as string)",
        ),
        "json": Kind(
            quoted('{"b": 1, "a": {"b": [1, 2.50]}}|[1, "a", null, {"a": true}]|{"a": "x", "id": null}|[3, 4]|{"b": "2"}|7|{'),
            "string", forms="to_json(<map>)",
        ),
        "places": Kind(["0", "1", "2", "-1"]),
        "comparison": Kind(["=", "<>", "<", ">=", "<=>"]),
        "field": Kind("year yearofweek quarter month week day dow dow_iso doy hour minute".split()),
        "unit": Kind("year quarter month week day hour minute second".split()),
        "zone": Kind(quoted("UTC|America/New_York|Asia/Kolkata|CET|+02:00|GMT-3")),
        "like": Kind(quoted(r"%|a%|_|%o w%|%\%\_%|É%")),
        "pattern": Kind(quoted(r"[0-9]+|^a|\\s+|([a-z])(\\d)?|,|\\w+$|\\p{Upper}|(\\d{2})|.")),
        "replacement": Kind(quoted(r"|-|[$0]|\\$")),
        "key": Kind(quoted("a|b|id")),
        "path": Kind(quoted("$.a|$.b|$.a.b[1]|$[0]|$[3].a|$.id|$")),
        "date_format": Kind(quoted("yyyy-MM-dd HH:mm:ss.SSS|EEEE, d MMMM yy|E MMM hh:mm a|D Q QQQ|H:m:s k K|yyyyMMdd XXX")),
        "read_format": Kind(quoted("yyyy-MM-dd|dd/MM/yyyy|yyyy-M-d H:mm|yyyy-MM-dd[ HH:mm:ss][.SSSSSS]")),
        "number_format": Kind(quoted("999|9,999.99|S9.999|00")),
    },
    common_forms="""
        coalesce(<same>, <same>)
        if(<bool>, <same>, <same>)
        (case <small> when 1 then <same> when 2 then <same> end)
    """,
)
