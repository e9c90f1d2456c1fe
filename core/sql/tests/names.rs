mod support;

use support::{check, read};

#[test]
fn duckdb_syntax_parses_and_its_names_resolve() {
    check(include_str!("whole.txt"), true);
}

#[test]
fn broken_text_is_reported_and_its_whole_parts_are_read() {
    check(include_str!("broken.txt"), false);
}

#[test]
fn a_place_has_the_inputs_and_ctes_of_its_select() {
    for (marked, inputs, ctes) in [
        ("with p as (select ‸ from t), q as (from p) from q", "t", ""),
        ("with p as (from t), q as (select o.‸ from p o join u) from q", "o u", "p"),
        ("with p as (from t), q as (from p) select * from ‸", "", "q p"),
        ("with p as (from t), q as (‸) from u", "", "p"),
        ("select (select ‸ from t) from u", "t", ""),
        ("select (select x from t), ‸ from u", "u", ""),
        ("from t select ‸ union all from u", "t", ""),
        ("from t union all from u where ‸", "u", ""),
        ("select x from (select y from t) s where x = ‸", "s", ""),
    ] {
        let names = read(&marked.replace('‸', "")).names;
        let scope = names.scopes_at(marked.find('‸').unwrap()).next().expect(marked);
        let found: Vec<_> = scope.inputs.iter().filter_map(|input| input.name.as_deref()).collect();
        assert_eq!(found.join(" "), inputs, "{marked}");
        assert_eq!(names.ctes_in_reach(scope).map(|cte| &*cte.name).collect::<Vec<_>>().join(" "), ctes, "{marked}");
    }
}

/// Runs `work` on a stack of the size that the wasm has.
fn on_wasm_stack(work: fn()) {
    std::thread::Builder::new().stack_size(8 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn deep_and_long_queries_are_read_up_to_a_limit_and_refused_past_it() {
    on_wasm_stack(|| {
        let nested = [("(", ")"), ("f(", ")"), ("[", "]"), ("(select ", ")"), ("(from (select ", "))")];
        let unbracketed = [("not ", ""), ("- ", ""), ("case when y then ", " end"), ("lambda y: ", "")];
        let chains = [" + 1", " or y", "::int", " is null", " union all select y", " + case when y then 1 end"];
        for (limit, (open, close)) in (nested.into_iter().chain(unbracketed).map(|pair| (16, pair)))
            .chain(chains.into_iter().map(|link| (900, ("", link))))
        {
            let query = |times: usize| format!("select {}x{} from t", open.repeat(times), close.repeat(times));
            assert!(read(&query(limit)).is_whole, "{open}x{close}");
            assert!(!read(&query(20_000)).is_whole, "{open}x{close}");
            for times in [24, 49, 130, 1900] {
                assert!(!read(&format!("{} where", query(times))).is_whole, "{open}x{close}");
            }
        }
        let branches: String = (0..5000).map(|n| format!("when x = {n} then {n} ")).collect();
        assert!(read(&format!("select case {branches} end from t")).is_whole);
    });
}

#[test]
fn every_start_of_a_query_and_every_shuffle_of_its_words_is_read_without_a_panic() {
    let lines = include_str!("whole.txt").lines().filter_map(|line| Some(line.split_once("=>")?.0));
    let mut seed = 1_usize;
    let mut random = |below: usize| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 8) % below
    };
    for query in lines {
        let words: Vec<_> = dabble_sql::tokens(query, dabble_sql::Dialect::DuckDb).map(|token| token.text).collect();
        let starts = (0..words.len()).map(|end| words[..end].join(" "));
        let shuffles = (0..40).filter(|_| !words.is_empty()).map(|_| {
            let mut words = words.clone();
            for _ in 0..=random(3) {
                let [a, b] = [random(words.len()), random(words.len())];
                words.swap(a, b);
            }
            words.join(" ")
        });
        for sql in starts.chain(shuffles) {
            let names = read(&sql).names;
            let ranges = names.tables.iter().map(|table| &table.range).chain(names.ctes.iter().map(|cte| &cte.range));
            assert!(ranges.cloned().all(|range| sql.get(range).is_some()), "{sql}");
        }
    }
}
