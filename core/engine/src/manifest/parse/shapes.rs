//! The shape of each kind of entry in a properties file.

use dabble_base::yaml::shape::Shape::*;
use dabble_base::yaml::shape::*;

pub fn of_section(section: &str) -> &'static Shape {
    SECTIONS.iter().find(|(name, _)| *name == section).map_or(&Any, |(_, shape)| shape)
}

pub fn section_names() -> impl Iterator<Item = &'static str> {
    SECTIONS.iter().map(|(name, _)| *name)
}

static SECTIONS: &[(&str, &Shape)] = &[
    ("models", &Open(&[DESCRIBED, TESTED, NODE, &[("versions", List(&VERSION))], UNCHECKED])),
    ("seeds", &Open(&[DESCRIBED, TESTED, NODE])),
    ("snapshots", &Open(&[DESCRIBED, TESTED, NODE])),
    ("analyses", &Open(&[DESCRIBED, &[("columns", List(&Open(&[DESCRIBED, TYPED])))]])),
    ("data_tests", &Open(&[DESCRIBED])),
    ("macros", &Open(&[DESCRIBED, &[("arguments", List(&ARGUMENT))]])),
    ("sources", &SOURCE),
    ("exposures", &EXPOSURE),
    ("groups", &GROUP),
    ("unit_tests", &UNIT_TEST),
];

const DOCS: Shape = Closed(&[&[("show", Flag), ("node_color", TEXT_OR_NULL)]]);

static DESCRIBED: Fields = &[("name", Text), ("description", Text), ("config", DICTIONARY), ("meta", DICTIONARY)];
/// Listed so that a slip in one is noticed.
static UNCHECKED: Fields = &[("latest_version", Any), ("deprecation_date", Any), ("access", Any)];
static TESTED: Fields = &[("data_tests", List(&Any)), ("tests", List(&Any))];
static TYPED: Fields = &[("data_type", TEXT_OR_NULL), ("constraints", List(&DICTIONARY)), ("docs", DOCS)];
static COLUMN: Shape = Open(&[DESCRIBED, TESTED, TYPED, &[("quote", FLAG_OR_NULL), ("tags", TEXTS)]]);
static NODE: Fields =
    &[("columns", List(&COLUMN)), ("constraints", List(&DICTIONARY)), ("docs", DOCS), ("quote_columns", FLAG_OR_NULL)];

static VERSION: Shape = Closed(&[&[
    ("v", Any),
    ("defined_in", TEXT_OR_NULL),
    ("description", Text),
    ("access", TEXT_OR_NULL),
    ("config", DICTIONARY),
    ("constraints", List(&DICTIONARY)),
    ("docs", DOCS),
    ("data_tests", Any),
    ("tests", Any),
    ("columns", List(&COLUMN)),
    ("deprecation_date", TEXT_OR_NULL),
]]);

static GROUP: Shape =
    Closed(&[&[("name", Text), ("owner", Any), ("description", TEXT_OR_NULL), ("config", DICTIONARY)]]);
static ARGUMENT: Shape = Closed(&[&[("name", Text), ("type", TEXT_OR_NULL), ("description", Text)]]);

const THRESHOLD: Shape = OrNull(&Closed(&[&[("count", OrNull(&Whole)), ("period", PERIOD)]]));
const PERIOD: Shape = OrNull(&OneOf("minute, hour, day"));
const FRESHNESS: Shape = Closed(&[&[("warn_after", THRESHOLD), ("error_after", THRESHOLD), ("filter", TEXT_OR_NULL)]]);
/// Under `config`, dbt ignores unknown keys, and converts the count to a number.
const LOOSE_THRESHOLD: Shape = OrNull(&Open(&[&[("period", PERIOD)]]));
const LOOSE_FRESHNESS: Shape = Open(&[&[("warn_after", LOOSE_THRESHOLD), ("error_after", LOOSE_THRESHOLD)]]);

/// What a source and its tables share.
static LOADED: Fields = &[
    ("config", Open(&[&[("freshness", OrNull(&LOOSE_FRESHNESS))]])),
    ("freshness", OrNull(&FRESHNESS)),
    ("loaded_at_field", TEXT_OR_NULL),
    ("loaded_at_query", TEXT_OR_NULL),
    ("quoting", QUOTING),
    ("tags", TEXTS),
];

static TABLE: Fields = &[("identifier", TEXT_OR_NULL), ("external", OrNull(&EXTERNAL))];

static EXTERNAL: Shape = Open(&[&[
    ("location", TEXT_OR_NULL),
    ("file_format", TEXT_OR_NULL),
    ("row_format", TEXT_OR_NULL),
    ("tbl_properties", TEXT_OR_NULL),
    ("partitions", OrNull(&List(&Any))),
]]);

static SOURCE: Shape = Closed(&[
    LOADED,
    DESCRIBED,
    &[
        ("tables", OrNull(&List(&Open(&[LOADED, DESCRIBED, TESTED, NODE, TABLE])))),
        ("database", TEXT_OR_NULL),
        ("schema", TEXT_OR_NULL),
        ("loader", Text),
    ],
]);

static EXPOSURE: Shape = Closed(&[
    DESCRIBED,
    &[
        ("type", Any),
        ("owner", DICTIONARY),
        ("label", TEXT_OR_NULL),
        ("maturity", OrNull(&OneOf("low, medium, high"))),
        ("tags", TEXTS),
        ("url", TEXT_OR_NULL),
        ("depends_on", TEXTS),
    ],
]);

static FIXTURE: Fields = &[("rows", Any), ("format", Text), ("fixture", TEXT_OR_NULL)];
static UNIT_TEST: Shape = Closed(&[&[
    ("name", Text),
    ("model", Text),
    ("given", List(&Closed(&[FIXTURE, &[("input", Text)]]))),
    ("expect", Closed(&[FIXTURE])),
    ("description", Text),
    ("overrides", OrNull(&Closed(&[&[("macros", DICTIONARY), ("vars", DICTIONARY), ("env_vars", DICTIONARY)]]))),
    ("config", DICTIONARY),
    ("versions", OrNull(&Closed(&[&[("include", OrNull(&List(&Any))), ("exclude", OrNull(&List(&Any)))]]))),
]]);
