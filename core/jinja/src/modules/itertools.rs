//! `modules.itertools`.

use crate::py::{self, Args, Items, Operator, generator};
use crate::{Result, State, Value, limits};

const FUNCTIONS: [&str; 14] = [
    "count",
    "cycle",
    "repeat",
    "accumulate",
    "chain",
    "compress",
    "islice",
    "starmap",
    "tee",
    "zip_longest",
    "product",
    "permutations",
    "combinations",
    "combinations_with_replacement",
];

pub fn module() -> Value {
    py::dict(FUNCTIONS.map(|name| (name, py::builtin(name, call))))
}

fn size(value: &Value, default: usize) -> Result<usize> {
    if value.is_none() {
        Ok(default)
    } else {
        usize::try_from(py::int(value)?).map_err(|_| py::error("the number must not be negative"))
    }
}

fn call(state: &mut State, args: Args) -> Result<Value> {
    let sources = || args.positional().iter().map(py::collect).collect::<Result<Vec<Items>>>();
    Ok(match args.callee {
        "count" => {
            let [start, step] = args.optional(["start", "step"], 0)?;
            let step = step.unwrap_or_else(|| 1.into());
            let start = py::binary(Operator::Add, &start.unwrap_or_else(|| 0.into()), &0.into())?;
            py::sign(&step, false)?;
            generator(std::iter::successors(Some(start), move |last| py::binary(Operator::Add, last, &step).ok()))
        }
        "cycle" => generator(py::collect(&args.take(["iterable"], 1)?[0])?.to_vec().into_iter().cycle()),
        "repeat" => {
            let [item, times] = args.take(["object", "times"], 1)?;
            generator((0..py::int_or(&times, i64::MAX)?).map(move |_| item.clone()))
        }
        "accumulate" => {
            let [items, function, initial] = args.take(["iterable", "func", "initial"], 1)?;
            let mut totals: Vec<Value> = (!initial.is_none()).then_some(initial).into_iter().collect();
            for item in py::collect(&items)?.iter() {
                totals.push(match totals.last() {
                    None => item.clone(),
                    Some(total) if function.is_none() => py::binary(Operator::Add, total, item)?,
                    Some(total) => py::call(state, &function, &[total.clone(), item.clone()])?,
                });
            }
            generator(totals)
        }
        "chain" => {
            generator(args.positional().iter().map(py::iterate).collect::<Result<Vec<_>>>()?.into_iter().flatten())
        }
        "compress" => {
            let [items, selectors] = args.take(["data", "selectors"], 2)?;
            let pairs = py::iterate(&items)?.zip(py::iterate(&selectors)?).take_while(|_| limits::afford(1));
            generator(pairs.filter_map(|(item, selector)| selector.is_true().then_some(item)))
        }
        "islice" => {
            let [items, first, second, step] = args.take(["iterable", "start", "stop", "step"], 2)?;
            let (start, stop) = if args.values.len() == 2 { (0, first) } else { (size(&first, 0)?, second) };
            let items = py::iterate(&items)?.take_while(|_| limits::afford(1));
            generator(items.take(size(&stop, usize::MAX)?).skip(start).step_by(size(&step, 1)?.max(1)))
        }
        "starmap" => {
            let [function, rows] = args.take(["function", "iterable"], 2)?;
            let results = || {
                py::collect(&rows)?
                    .iter()
                    .map(|row| py::call(state, &function, &py::collect(row)?))
                    .collect::<Result<Vec<_>>>()
            };
            generator(limits::call(results)?)
        }
        "tee" => {
            let [items, copies] = args.take(["iterable", "n"], 1)?;
            let items = py::collect(&items)?;
            let copies = size(&copies, 2)?;
            limits::items(copies.saturating_mul(items.len() + 1))?;
            py::tuple((0..copies).map(|_| generator(items.to_vec())))
        }
        "zip_longest" => {
            let sources = sources()?;
            let fill = args.keyword("fillvalue").unwrap_or_else(py::none);
            let rows = 0..sources.iter().map(|items| items.len()).max().unwrap_or(0);
            generator(
                rows.map(move |row| py::tuple(sources.iter().map(|items| items.get(row).unwrap_or(&fill).clone()))),
            )
        }
        "product" => {
            let sources = sources()?;
            let count = size(&args.keyword("repeat").unwrap_or_else(py::none), 1)?.saturating_mul(sources.len());
            limits::items(count)?;
            choices(&sources.into_iter().cycle().take(count).collect::<Vec<_>>(), |_, _| true)?
        }
        function => {
            let [items, count] = args.take(["iterable", "r"], 1)?;
            let items = py::collect(&items)?;
            let count = size(&count, items.len())?;
            limits::items(count)?;
            let allowed: fn(&[usize], usize) -> bool = match function {
                "permutations" => |chosen, next| !chosen.contains(&next),
                "combinations" => |chosen, next| chosen.last().is_none_or(|last| next > *last),
                _ => |chosen, next| chosen.last().is_none_or(|last| next >= *last),
            };
            choices(&vec![items; count], allowed)?
        }
    })
}

/// Every way to take one item from each pool, in order, where `allowed` accepts each position given those before it.
fn choices(pools: &[Items], allowed: fn(&[usize], usize) -> bool) -> Result<Value> {
    let mut rows = Vec::new();
    let mut chosen = Vec::new();
    let mut next = 0;
    loop {
        limits::spend(1 + chosen.len() / 8)?;
        match pools.get(chosen.len()) {
            Some(pool) if next < pool.len() => {
                let fits = allowed(&chosen, next);
                chosen.extend(fits.then_some(next));
                next = if fits { 0 } else { next + 1 };
                continue;
            }
            Some(_) => {}
            None => {
                limits::room_for((rows.len() + 1).saturating_mul(pools.len()))?;
                rows.push(py::tuple(pools.iter().zip(&chosen).map(|(pool, &index)| pool[index].clone())));
            }
        }
        match chosen.pop() {
            Some(last) => next = last + 1,
            None => return Ok(generator(rows)),
        }
    }
}
