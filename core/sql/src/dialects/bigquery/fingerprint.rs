//! FarmHash's Fingerprint64, as one SQL expression.
//!
//! Each number is a UHUGEINT below 2^64, so that a product fits. `wrap` cuts a sum or a product back to 64 bits.

use crate::translate::{Result, Translator, Type, Value};

const K0: u64 = 0xc3a5_c85c_97cb_3127;
const K1: u64 = 0xb492_b66f_be98_f273;
const K2: u64 = 0x9ae1_6a3b_2f90_404f;

/// The hash of some bytes, as a signed INT64.
pub fn fingerprint(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    // With the bytes in reverse order, a little-endian word is a run of hex digits.
    let reversed = format!(r"regexp_replace(reverse(hex({})), '(.)(.)', '\2\1', 'g')", values[0]);
    let hash = format!(
        "case when _size = 0 then {} when _size < 4 then {} when _size <= 64 then {} when _size > 64 then {} end",
        number(K2),
        under_4_bytes(),
        up_to_64_bytes(),
        over_64_bytes(),
    );
    let hash = with(&[("_digits", reversed), ("_size", "strlen(_digits) // 2".into())], &hash);
    Ok(translator.typed(format!("(xor({hash}::hugeint, {0}) - {0})::bigint", 1_u64 << 63), Type::BigInt))
}

/// `body`, in which each name stands for its value. A value may use the names before it.
fn with(steps: &[(&str, String)], body: &str) -> String {
    let bind = |body, (name, value): &(&str, String)| format!("list_transform([{value}], lambda {name}: {body})[1]");
    steps.iter().rev().fold(body.into(), bind)
}

fn number(value: u64) -> String {
    format!("{value}::uhugeint")
}

fn wrap(sum: &str) -> String {
    format!("(({sum}) & {})", number(u64::MAX))
}

fn times(a: &str, b: &str) -> String {
    wrap(&format!("{a} * {b}"))
}

/// The product puts two copies side by side, so a shift to the right brings the low bits round.
fn rotate(sum: &str, bits: u32) -> String {
    wrap(&format!("({} * {}::uhugeint) >> {bits}", wrap(sum), (1_u128 << 64) + 1))
}

fn shift_mix(value: &str) -> String {
    with(&[("_mixed", value.into())], "xor(_mixed, _mixed >> 47)")
}

/// The number that `length` bytes hold, from the offset `start`.
fn bytes_at(start: &str, length: u32) -> String {
    format!(
        "('0x' || substr(_digits, 2 * (_size - ({start})) - {}, {}))::ubigint::uhugeint",
        2 * length - 1,
        2 * length
    )
}

fn word_at(start: &str) -> String {
    bytes_at(start, 8)
}

/// Hashes a list of two sums into one number, with the multiplier `_factor`.
fn combine(pair: &str) -> String {
    let second = wrap("_pair[2]");
    let first = shift_mix(&times(&format!("xor({}, {second})", wrap("_pair[1]")), "_factor"));
    with(
        &[("_pair", pair.into())],
        &times(&shift_mix(&times(&format!("xor({second}, {first})"), "_factor")), "_factor"),
    )
}

fn under_4_bytes() -> String {
    let y = format!("({} + {} * 256::uhugeint)", bytes_at("0", 1), bytes_at("_size // 2", 1));
    let z = format!("(_size::uhugeint + {} * 4::uhugeint)", bytes_at("_size - 1", 1));
    times(&shift_mix(&format!("xor({}, {})", times(&y, &number(K2)), times(&z, &number(K0)))), &number(K2))
}

fn up_to_64_bytes() -> String {
    let k2 = number(K2);
    let last = word_at("_size - 8");
    let under_8 = format!("[_size::uhugeint + {} * 8::uhugeint, {}]", bytes_at("0", 4), bytes_at("_size - 4", 4));
    let first = format!("{} + {k2}", word_at("0"));
    let up_to_16 = format!(
        "[{} + {first}, {}]",
        times(&rotate(&last, 37), "_factor"),
        times(&wrap(&format!("{} + {last}", rotate(&first, 25))), "_factor"),
    );
    // Longer texts mix four words at a time, once or twice.
    let mix = |[a, b, c, d]: [&str; 4], extra: &str| {
        let left = format!("{} + {} + {d}", rotate(&format!("{a} + {b}"), 43), rotate(c, 30));
        format!("[{left}, {a} + {} + {c}]", rotate(&format!("{b} + {extra}"), 18))
    };
    let scaled = |sum: &str| times(&wrap(sum), "_factor");
    let start = times(&word_at("0"), &format!("if(_size > 32, {k2}, {})", number(K1)));
    let ends = mix(["_start", &word_at("8"), &scaled(&last), &times(&word_at("_size - 16"), &k2)], &k2);
    let middle = [
        scaled(&word_at("16")),
        word_at("24"),
        scaled(&format!("_ends[1] + {}", word_at("_size - 32"))),
        scaled(&format!("{} + {}", combine("_ends"), word_at("_size - 24"))),
    ];
    let middle = mix(middle.each_ref().map(String::as_str), "_start");
    let over_16 = with(&[("_start", start), ("_ends", ends)], &format!("if(_size > 32, {middle}, _ends)"));
    let pair = format!("case when _size < 8 then {under_8} when _size <= 16 then {up_to_16} else {over_16} end");
    with(&[("_factor", format!("{k2} + 2::uhugeint * _size::uhugeint"))], &combine(&pair))
}

/// The state is the list x, y, z, v1, v2, w1, w2 and the multiplier. Each block of 64 bytes changes it, and the last
/// block, which ends with the text, does so in a slightly different way.
fn over_64_bytes() -> String {
    let y = 81_u64.wrapping_mul(K1).wrapping_add(113);
    let z = y.wrapping_mul(K2).wrapping_add(113);
    let z = (z ^ (z >> 47)).wrapping_mul(K2);
    let x = wrap(&format!("{} + {}", number(81_u64.wrapping_mul(K2)), word_at("0")));
    let start = format!("[{x}, {}, {}, 0, 0, 0, 0, 0]", number(y), number(z));
    let blocks = "list_transform(range(0, _size, 64), lambda _offset: [_offset::uhugeint])";
    let state = format!("list_reduce([{start}] || {blocks}, lambda _old, _block: {})", mix_block());
    let left =
        format!("{} + {} + _state[3]", combine("[_state[4], _state[6]]"), times(&shift_mix("_state[2]"), &number(K0)));
    let right = format!("{} + _state[1]", combine("[_state[5], _state[7]]"));
    with(&[("_state", state), ("_factor", "_state[8]".into())], &combine(&format!("[{left}, {right}]")))
}

fn mix_block() -> String {
    let if_last = |last: &str, other: &str| format!("if(_block[1]::bigint + 64 >= _size, {last}, {other})");
    let tail = "_old[6] + ((_size - 1) & 63)::uhugeint";
    // The multiplier, the weight, v1 and w1.
    let inputs = if_last(
        &format!("[{} + (_old[3] & 255) * 2::uhugeint, 9, _old[4] + {tail}, _old[4] + {tail} + {tail}]", number(K1)),
        &format!("[{}, 1, _old[4], _old[6]]", number(K1)),
    );
    let words = format!(
        "list_transform(range(0, 64, 8), lambda _offset: {})",
        word_at("least(_block[1]::bigint, _size - 64) + _offset")
    );
    let stir = |sum: &str, bits| times(&rotate(sum, bits), "_in[1]");
    let x = format!("xor({}, {})", stir("_old[1] + _old[2] + _in[3] + _word[2]", 37), times("_old[7]", "_in[2]"));
    let y = wrap(&format!("{} + _in[3] * _in[2] + _word[6]", stir("_old[2] + _old[5] + _word[7]", 42)));
    let z = stir("_old[3] + _in[4]", 33);
    let v = mix_32_bytes(1, &times("_old[5]", "_in[1]"), "_new[1] + _in[4]");
    let w = mix_32_bytes(5, "_new[3] + _old[7]", "_new[2] + _word[3]");
    let steps = [("_in", inputs), ("_word", words), ("_new", format!("[{x}, {y}, {z}]"))];
    with(&steps, &format!("[_new[3], _new[2], _new[1], {v}, {w}, _in[1]]"))
}

/// Two numbers from four words, of which the first is `_word[first]`, and from two seeds.
fn mix_32_bytes(first: u32, a: &str, b: &str) -> String {
    let [w, x, y, z] = [0, 1, 2, 3].map(|step| format!("_word[{}]", first + step));
    let left = wrap(&format!("{a} + {w} + {x} + {y} + {z}"));
    let turned = [rotate(&format!("{b} + {a} + {w} + {z}"), 21), rotate(&format!("{a} + {w} + {x} + {y}"), 44)];
    format!("{left}, {}", wrap(&format!("{} + {a} + {w}", turned.join(" + "))))
}
