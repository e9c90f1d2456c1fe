//! Nodes of sqlparser's tree, built from the parts that could be read.

use sqlparser::ast::helpers::attached_token::AttachedToken;
use sqlparser::ast::{
    GroupByExpr, Join, JoinConstraint, JoinOperator, ObjectName, Query, Select, SelectFlavor, SetExpr, SetOperator,
    SetQuantifier, TableFactor, TableWithJoins, With,
};

pub fn bare_table(name: ObjectName) -> TableFactor {
    TableFactor::Table {
        name,
        alias: None,
        args: None,
        with_hints: Vec::new(),
        version: None,
        with_ordinality: false,
        partitions: Vec::new(),
        json_path: None,
        sample: None,
        index_directives: Vec::new(),
        inheritance: None,
    }
}

pub fn add_table(select: &mut Select, relation: TableFactor) {
    let join_operator = JoinOperator::Join(JoinConstraint::None);
    match select.from.last_mut() {
        Some(from) => from.joins.push(Join { relation, global: false, join_operator }),
        None => select.from.push(TableWithJoins { relation, joins: Vec::new() }),
    }
}

/// `branches` is not empty. They are joined in halves, so that any number of them makes a shallow tree.
fn union_of(mut branches: Vec<SetExpr>) -> Box<SetExpr> {
    if branches.len() == 1 {
        return Box::new(branches.remove(0));
    }
    let right = union_of(branches.split_off(branches.len() / 2));
    let set_quantifier = SetQuantifier::All;
    Box::new(SetExpr::SetOperation { left: union_of(branches), op: SetOperator::Union, set_quantifier, right })
}

pub fn query_of(with: With, branches: Vec<SetExpr>) -> Query {
    Query {
        with: Some(with),
        body: union_of(branches),
        order_by: None,
        limit_clause: None,
        fetch: None,
        locks: Vec::new(),
        for_clause: None,
        settings: None,
        format_clause: None,
        pipe_operators: Vec::new(),
    }
}

pub fn empty_select(select_token: AttachedToken) -> Select {
    Select {
        select_token,
        optimizer_hints: Vec::new(),
        distinct: None,
        select_modifiers: None,
        top: None,
        top_before_distinct: false,
        projection: Vec::new(),
        exclude: None,
        into: None,
        from: Vec::new(),
        lateral_views: Vec::new(),
        prewhere: None,
        selection: None,
        connect_by: Vec::new(),
        group_by: GroupByExpr::Expressions(Vec::new(), Vec::new()),
        cluster_by: Vec::new(),
        distribute_by: Vec::new(),
        sort_by: Vec::new(),
        having: None,
        named_window: Vec::new(),
        qualify: None,
        window_before_qualify: false,
        value_table_mode: None,
        flavor: SelectFlavor::Standard,
    }
}
