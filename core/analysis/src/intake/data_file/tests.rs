use super::*;

/// What a file gives in the year 2024.
struct Read {
    table: Result<Table, Refusal>,
    notes: String,
    question: Option<Question>,
}

fn read_with(text: &str, declared: &[(&str, &str)], answers: &Answers) -> Read {
    let declared = declared.iter().map(|(name, declared)| (name.to_string(), declared.to_string())).collect();
    let mut reader = Reader::new(answers, declared, 2024);
    let table = if text.starts_with(['[', '{']) { reader.read_json(text) } else { reader.read_csv(text) };
    Read { table, notes: [reader.notes, reader.remarks].concat().join(" "), question: reader.question }
}

fn read(text: &str) -> Read {
    read_with(text, &[], &Answers::default())
}

impl Read {
    #[track_caller]
    fn table(&self) -> &Table {
        assert!(self.question.is_none(), "{:?}", self.question);
        self.table.as_ref().unwrap()
    }

    /// The clean file, with a slash for each line break.
    #[track_caller]
    fn lines(&self) -> String {
        self.table().text.trim_end_matches('\n').replace('\n', " / ")
    }

    #[track_caller]
    fn refusal(&self) -> &str {
        assert!(self.question.is_none(), "{:?}", self.question);
        &self.table.as_ref().err().expect("a refusal").message
    }
}

/// The clean file under each choice of the file's question.
#[track_caller]
fn choices(text: &str) -> Vec<String> {
    let question = read(text).question.unwrap_or_else(|| panic!("no question about {text:?}"));
    question.choices.iter().map(|choice| read_with(text, &[], &choice.answers).lines()).collect()
}

/// The type and the values of a column of these cells, which bars separate.
#[track_caller]
fn column(name: &str, declared: Option<&str>, cells: &str) -> String {
    let rows: String = cells.split('|').map(|cell| format!("x,\"{cell}\"\n")).collect();
    let declared: Vec<_> = declared.map(|declared| (name, declared)).into_iter().collect();
    let read = read_with(&format!("k,{name}\n{rows}"), &declared, &Answers::default());
    if read.table.is_err() {
        return read.refusal().into();
    }
    let values: Vec<_> = read.table().text.lines().skip(1).map(|line| line[2..].trim_matches('"')).collect();
    format!("{} {}", read.table().columns[1].column_type, values.join("|"))
}

const SALES: &str = "product,qty,amount\nTV,1,10\nRadio,2,20\n";
const SALES_LINES: &str = "product,qty,amount / TV,1,10 / Radio,2,20";

#[test]
fn a_proven_total_or_note_is_left_out_with_a_note() {
    for footer in [
        ",Total,30",
        "Total sales,3,30",
        "Grand Total,,30",
        "Summe,3,30",
        "Source: finance team,,",
        "\nExported: 2024-01-31",
        "Total,3,30\n,,\nNote: before tax,,",
        "product,qty,amount",
    ] {
        let read = read(&format!("{SALES}{footer}\n"));
        assert_eq!(read.lines(), SALES_LINES, "{footer}");
        assert!(read.notes.contains("so it is left out"), "{footer}");
    }
}

#[test]
fn a_last_row_that_may_be_data_is_asked_about() {
    for last in ["Total Wine,5,70", "Zoe,,", "All,,30", "Average,1.5,15", "Prepared by the finance team,,"] {
        let [without, with] = &choices(&format!("{SALES}{last}\n"))[..] else { panic!("{last}") };
        assert_eq!(without, SALES_LINES);
        assert_eq!(*with, format!("{SALES_LINES} / {last}"));
    }
}

#[test]
fn real_rows_are_kept_unasked() {
    for text in [
        "id,title,price\n1,Up,10\n2,Her,20\n3,Total Recall,35\n",
        "id,name,amount\n1,a,10\n2,b,20\n3,c,30\n",
        "name,qty\nTotalEnergies,3\nTotal Wine,4\nMax,7\n",
        "id,name,city\n1,Ann,Cork\n2,,\n",
        "name,email\nAnn,a@x.org\nZoe,\n",
        "tag,uses\n#a,1\n#b,2\n",
        "name\nAnn\nBob\n",
        ",a,b\n0,x,1\n1,y,2\n",
    ] {
        assert_eq!(read(text).table().text.lines().count(), text.lines().count(), "{text}");
    }
}

#[test]
fn a_row_of_units_is_no_data() {
    assert_eq!(read("id,price\n-,(EUR)\n1,2\n").lines(), "id,price / 1,2");
    assert_eq!(choices("id,price\n,-\n1,2\n")[0], "id,price / 1,2");
}

#[test]
fn subtotals_are_one_question() {
    let text = "shop,sold\nA,1\nB,2\nNorth total,3\nC,4\nD,5\nSouth total,9\nE,6\n";
    assert_eq!(choices(text)[0], "shop,sold / A,1 / B,2 / C,4 / D,5 / E,6");
}

#[test]
fn the_header_is_found_below_titles() {
    for (text, header) in [
        ("Sales by year,,\n,,\nProduct,2023,2024\nTV,10,20\n", "Product,2023,2024"),
        ("Sales, by city\n\nid,city,price\n1,Cork,2\n", "id,city,price"),
        ("Report:,Sales\nDate:,2024-01-31\nname,amount\nAnn,2\n", "name,amount"),
        ("Details,,Values,\nid,city,price,qty\n1,Cork,2,3\n", "id,city,price,qty"),
        ("# Exported: today\nsep=;\nname;city\nAnn;Cork\nBob;Bonn\n", "name,city"),
        ("Report\nProduct,2024-01-31,2024-02-29\nTV,10,20\n", "Product,2024-01-31,2024-02-29"),
        ("name,,name,NAME\nAnn,1,2,3\n", "name,column_2,name_2,NAME_3"),
    ] {
        assert_eq!(read(text).table().text.lines().next(), Some(header), "{text}");
    }
}

#[test]
fn a_first_line_like_data_is_asked_about() {
    assert_eq!(choices("1,Cork\n2,Bonn\n"), ["column_1,column_2 / 1,Cork / 2,Bonn", "1,Cork / 2,Bonn"]);
    assert_eq!(choices("tags\na|b|c\nd|e|f\n"), ["tags / a|b|c / d|e|f", "a,b,c / d,e,f"]);
}

#[test]
fn a_broken_row_is_refused_at_its_line() {
    for (text, start) in [
        ("id,name,price\n1,\"TV 55 inch,10\n2,Radio,20\n", "Line 2 has a cell that starts with a double quote"),
        ("id,name,price\n1,a,1\n2,\"TV,10\n3,\"Radio\",20\n", "Line 3 has a cell that starts with a double quote"),
        ("a,b\r\n1,2\r\n\r\n3,4,5\r\n6,7\r\n", "Line 4 has 3 cells"),
        ("\n", "This file is empty"),
    ] {
        assert!(read(text).refusal().starts_with(start), "{}", read(text).refusal());
    }
    assert_eq!(read("id,name,price\n1,\"TV,10\n2,Radio 5\",20\n3,a,1\n").question.unwrap().line, 2);
    assert_eq!(read("id,name,price\n1,10\n2,Radio,20\n").question.unwrap().line, 2);
}

#[test]
fn quotes_and_spaces_are_read_as_they_were_meant() {
    assert_eq!(read("id, name\n1, \"Smith, J\"\n2, TV 55\"\n").lines(), "id,name / 1,\"Smith, J\" / 2,\"TV 55\"\"\"");
    assert_eq!(read("id,name\r1,a\r2,b\r").lines(), "id,name / 1,a / 2,b");
}

#[test]
fn numbers_keep_every_digit() {
    for (name, cells, expected) in [
        ("a", "1.10|1.1", "VARCHAR 1.10|1.1"),
        ("version", "1.9|1.10", "VARCHAR 1.9|1.10"),
        ("price", "1.10|1.1", "DECIMAL(18,2) 1.10|1.1"),
        ("a", "12345678901234567890|1", "VARCHAR 12345678901234567890|1"),
        ("a", "9007199254740993", "BIGINT 9007199254740993"),
        ("a", "12E3|15", "VARCHAR 12E3|15"),
        ("a", "1.5E+03|2e-05", "DECIMAL(18,5) 1500|0.00002"),
        ("order_id", "1.23457E+19", "VARCHAR 1.23457E+19"),
        ("a", "007|12", "VARCHAR 007|12"),
        ("a", "+353871234567", "VARCHAR +353871234567"),
        ("a", "555 123 456", "VARCHAR 555 123 456"),
        ("a", "192.168.100.200", "VARCHAR 192.168.100.200"),
        ("a", "0.30000000000000004|0.5", "DOUBLE 0.30000000000000004|0.5"),
        ("a", "0.12345678901234567891", "DECIMAL(38,20) 0.12345678901234567891"),
        ("amount", "12345678901234567.89", "DECIMAL(38,2) 12345678901234567.89"),
        ("a", "1e+300|1e-300", &format!("DOUBLE 1{}|0.{}1", "0".repeat(300), "0".repeat(299))),
    ] {
        assert_eq!(column(name, None, cells), expected);
    }
}

#[test]
fn numbers_are_read_as_people_write_them() {
    for (cells, expected) in [
        ("(500)|20|7-", "BIGINT -500|20|-7"),
        ("$1,234.50|-$5|($7.25)|$-1|N/A", "DECIMAL(18,2) 1234.50|-5|-7.25|-1|"),
        ("1.234,50 €|−2,5 €", "DECIMAL(18,2) 1234.50|-2.5"),
        ("1 234,5|2 000", "DECIMAL(18,1) 1234.5|2000"),
        ("12,34,567.5|1'000|.5|１２．５", "DECIMAL(18,1) 1234567.5|1000|0.5|12.5"),
        ("$5|€5", "VARCHAR $5|€5"),
        ("1.5|2,5", "VARCHAR 1.5|2,5"),
        ("1|2|about 3", "VARCHAR 1|2|about 3"),
    ] {
        assert_eq!(column("a", None, cells), expected);
    }
    assert!(read("k,a\nx,1\nx,2\nx,about 3\n").notes.contains("a has about 3 on line 4"));
}

#[test]
fn a_number_that_reads_two_ways_follows_the_file_or_is_asked_about() {
    assert_eq!(read("qty,price\n1.234,\"1.007,25\"\n").lines(), "qty,price / 1234,1007.25");
    assert_eq!(read("qty;price\n1.234;1.007,25\n").lines(), "qty,price / 1234,1007.25");
    assert_eq!(read("k,weight\nx,1.234\n").lines(), "k,weight / x,1.234");
    assert_eq!(choices("k;a\nx;1.234\n"), ["k,a / x,1.234", "k,a / x,1234"]);
    assert_eq!(choices("k,a\nx,\"1,234\"\n"), ["k,a / x,1234", "k,a / x,1.234"]);
    assert_eq!(choices("k,a\nx,5%\n"), ["k,a / x,5", "k,a / x,0.05"]);
}

#[test]
fn declared_types_win_and_lose_nothing() {
    for (declared, cells, expected) in [
        ("varchar(20)", "1.10|12E3|N/A|31/01/2024", "VARCHAR 1.10|12E3|N/A|31/01/2024"),
        ("int64", "007|12E3|5.0", "BIGINT 007|12000|5.0"),
        ("NUMBER(10, 2)", "$1,234.50|N/A", "DECIMAL(10,2) 1234.50|"),
        ("numeric", "1.10|1.1|0.12345", "DECIMAL(18,5) 1.10|1.1|0.12345"),
        ("date", "20240131", "DATE 2024-01-31"),
        ("date", "45322", "DATE 2024-01-31"),
        ("timestamp_ntz", "2024-01-31T10:00:00+05:30", "TIMESTAMP 2024-01-31 04:30:00"),
        ("boolean", "Y|no|1", "BOOLEAN true|false|true"),
        ("date", "N/A", "DATE "),
        ("integer", "1|24.99", "Line 3 has 24.99 in a, which would lose digits in the type INTEGER"),
        ("integer", "3000000000", "Line 2 has 3000000000 in a, which would lose digits in the type INTEGER"),
        ("decimal(5,1)", "1.25", "Line 2 has 1.25 in a, which would lose digits in the type DECIMAL(5,1)"),
        ("date", "2024-01-31 10:00", "Line 2 has 2024-01-31 10:00 in a, which would lose digits in the type DATE"),
        ("date", "2024-01-31|soon", "Line 3 has soon in a, which does not fit the type DATE"),
        ("bigint", "1|soon", "Line 3 has soon in a, which does not fit the type BIGINT"),
        ("int); drop table x; --", "1.5", "DECIMAL(18,1) 1.5"),
    ] {
        assert_eq!(column("a", Some(declared), cells), expected);
    }
}

#[test]
fn dates_are_read_as_people_write_them() {
    for (name, cells, expected) in [
        ("a", "31-Jan-24|1-FEB-99", "DATE 2024-01-31|1999-02-01"),
        ("a", "31.01.24 14:05|01.02.24", "TIMESTAMP 2024-01-31 14:05:00|2024-02-01 00:00:00"),
        ("a", "Jan 31, 2024|Thursday, 1st February 2024|2024年2月2日", "DATE 2024-01-31|2024-02-01|2024-02-02"),
        ("a", "1/31/2024 12:05 AM|2/1/2024 1:05:09 pm", "TIMESTAMP 2024-01-31 00:05:00|2024-02-01 13:05:09"),
        (
            "a",
            "2024-01-31T10:00:00Z|2024-01-31 10:00:00 +0100",
            "TIMESTAMP WITH TIME ZONE 2024-01-31 10:00:00+00:00|2024-01-31 10:00:00+01:00",
        ),
        ("a", "2024-01-31 10:00:00.123456789", "TIMESTAMP_NS 2024-01-31 10:00:00.123456789"),
        ("birth_date", "25/03/65|01/02/03", "DATE 1965-03-25|2003-02-01"),
        ("a", "1.2.10", "VARCHAR 1.2.10"),
        ("a", "31/01/2024|01/31/2024", "VARCHAR 31/01/2024|01/31/2024"),
        ("a", "2024-02-30", "VARCHAR 2024-02-30"),
        ("a", "10:15:00|2:05 PM", "TIME 10:15:00|14:05:00"),
    ] {
        assert_eq!(column(name, None, cells), expected);
    }
}

#[test]
fn a_date_that_reads_two_ways_follows_the_file_or_is_asked_about() {
    assert_eq!(read("a,b\n01/02/2024,31/01/2024\n").lines(), "a,b / 2024-02-01,2024-01-31");
    assert_eq!(choices("a\n25-11-24\n"), ["a / 2024-11-25", "a / 2025-11-24"]);
    assert_eq!(choices("a\n25/03/65\n"), ["a / 1965-03-25", "a / 2065-03-25"]);
    assert_eq!(choices("a,b\n01/02/2024,03/04/2024\n"), ["a,b / 2024-02-01,2024-04-03", "a,b / 2024-01-02,2024-03-04"]);
    assert_eq!(choices("sold_on\n45322\n"), ["sold_on / 2024-01-31", "sold_on / 45322"]);
}

#[test]
fn json_keeps_its_digits_and_its_empty_texts() {
    let read = read(
        r#"[{"id": 12345678901234567890, "price": 1.10, "zip": "10115", "s": ""}, {"price": 12E3, "s": null, "on": "31-Jan-24"}]"#,
    );
    assert_eq!(read.lines(), "id,price,zip,s,on / 12345678901234567890,1.10,10115,\"\", / ,12000,,,2024-01-31");
    let types: Vec<_> = read.table().columns.iter().map(|column| column.column_type.to_string()).collect();
    assert_eq!(types, ["VARCHAR", "DECIMAL(18,2)", "VARCHAR", "VARCHAR", "DATE"]);
}

#[test]
fn broken_json_is_refused_at_its_line() {
    for (text, start) in [
        ("{\"a\": 1}\n{\"a\": 1,}\n", "Line 2 is not valid JSON"),
        ("[{\"a\": 1},\n5]", "Line 2 has 5, which is not a row"),
        ("{\"a\": 1, \"a\": 2}", "Line 1 has an object with the key a twice"),
        ("[]", "This file has no columns"),
    ] {
        assert!(read(text).refusal().starts_with(start), "{}", read(text).refusal());
    }
}

/// Files of random pieces: none panics, and answering always comes to an end.
#[test]
fn every_file_ends_in_a_table_or_a_refusal() {
    const PIECES: &str = ",|,|,|;|\n|\n|\r\n|\"| |1|24|1.234|1,5|-|(|)|$|%|é|Total|Source: a|01/02/03|25-11-24|Jan|:|e|5 PM|\
        2024-01-31|T|10:00:00|+01|45322|sold_on|N/A|#|１|[|{|}|]";
    let pieces: Vec<_> = PIECES.split('|').collect();
    let mut seed: u64 = 1;
    let mut random = |below: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % below
    };
    for _ in 0..1500 {
        let text: String = (0..random(30)).map(|_| pieces[random(pieces.len())]).collect();
        let mut answers = Answers::default();
        let ends = (0..30).any(|_| match read_with(&text, &[], &answers).question {
            Some(question) => {
                answers = question.choices[random(question.choices.len())].answers.clone();
                false
            }
            None => true,
        });
        assert!(ends, "{text:?}");
    }
}
