//! Settles each slot's type, and what its values stand for, from all the evidence.

use rustc_hash::FxHashMap;

use super::slots::{Format, Slot, SlotId, Slots};
use super::types::{NUMBERS, TIMES, Type, Votes};
use crate::intake::kind::Kind;

pub struct Choices {
    pub slots: Slots,
    /// By the leader of each group of one type.
    types: FxHashMap<SlotId, Type>,
    /// The members of each group of joined slots, by its leader.
    joined: FxHashMap<SlotId, Vec<SlotId>>,
}

impl Choices {
    pub fn new(slots: Slots, unique_sets: &[Vec<SlotId>]) -> Self {
        let mut votes: FxHashMap<SlotId, [Votes; 3]> = FxHashMap::default();
        let mut joined: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for id in slots.ids() {
            let [needs, holds, names] = votes.entry(slots.same_type.leader(id)).or_default();
            needs.add_all(&slots[id].needs);
            holds.add_all(&slots[id].holds);
            // Inside JSON nothing needs a type, and so a name alone would decide.
            let slot = &slots[id];
            let is_text = matches!(
                slot.format,
                Some(Format::Pattern(_) | Format::Strftime(_) | Format::Base64 | Format::Address)
            ) || slot.piece.is_some()
                || slot.matched.is_some()
                || slot.compared.iter().any(|value| !Type::Decimal.reads(value) && !Type::Boolean.reads(value));
            let is_free = Votes::winner([&slot.needs]).is_none();
            if is_text && is_free && (slot.format.is_some() || Votes::winner([&slot.holds]).is_none()) {
                needs.add(&[Type::Text], 1);
            }
            names.add(Type::of_name(&slots[id].name).as_slice(), 1);
            joined.entry(slots.joined.leader(id)).or_default().push(id);
        }
        let mut types = FxHashMap::default();
        for (leader, [needs, holds, names]) in votes {
            let is_key = slots[leader].is_unique || joined[&slots.joined.leader(leader)].len() > 1;
            let default = if is_key { Type::Integer } else { Type::Text };
            let chosen = Votes::winner([&needs, &holds, &names]).unwrap_or(default);
            // A decimal point could be taken for the separator of the pieces.
            let chosen = if chosen == Type::Decimal && slots[leader].is_piece { Type::Integer } else { chosen };
            // Only a text can be cast both to a number and to a time.
            let holds_any = |types: &[Type]| types.iter().any(|held| holds.of(*held) > 0);
            let is_text = chosen == Type::Interval || (holds_any(NUMBERS) && holds_any(TIMES));
            types.insert(leader, if is_text && needs.of(chosen) == 0 { Type::Text } else { chosen });
        }
        let mut choices = Self { slots, types, joined };
        for set in unique_sets {
            choices.make_unique(set);
        }
        choices
    }

    /// One column of the set gets a different value in each row. A key is best for that.
    fn make_unique(&mut self, set: &[SlotId]) {
        if set.iter().any(|id| self.is_own_key(*id)) {
            return;
        }
        let is_free = |id: &&SlotId| self.slots[**id].accepted.is_empty() && self.stored(**id) != Type::Boolean;
        let rank = |id: &&SlotId| (!self.is_key(**id), !self.slots[**id].compared.is_empty());
        if let Some(id) = set.iter().filter(is_free).min_by_key(rank) {
            self.slots[*id].is_unique = true;
        }
    }

    /// The type of the column, field or item.
    pub fn stored(&self, id: SlotId) -> Type {
        let declared = self.slots[id].declared.as_ref().and(Votes::winner([&self.slots[id].needs]));
        declared.unwrap_or(self.types[&self.slots.same_type.leader(id)])
    }

    /// The slots that it is joined to, and itself. It is the first.
    pub fn group(&self, id: SlotId) -> impl Iterator<Item = &Slot> + Clone {
        let others = self.members(id).iter().filter(move |member| **member != id);
        [&self.slots[id]].into_iter().chain(others.map(|member| &self.slots[*member]))
    }

    pub fn members(&self, id: SlotId) -> &[SlotId] {
        &self.joined[&self.slots.joined.leader(id)]
    }

    pub fn is_joined(&self, id: SlotId) -> bool {
        self.members(id).len() > 1
    }

    pub fn is_key(&self, id: SlotId) -> bool {
        self.is_joined(id) || self.slots[id].is_unique || Kind::of_name(&self.slots[id].name) == Some(Kind::Key)
    }

    /// Whether it is unique, or is `id`, or `order_id` in `raw_orders`.
    pub fn is_own_key(&self, id: SlotId) -> bool {
        let slot = &self.slots[id];
        let name = slot.name.to_lowercase();
        let Some(stem) = name.strip_suffix("id").or(name.strip_suffix("key")) else { return slot.is_unique };
        let table = self.slots[slot.table].name.to_lowercase();
        slot.is_unique
            || [&table, table.trim_end_matches('s')].iter().any(|it| it.ends_with(stem.trim_end_matches('_')))
    }

    pub fn format(&self, id: SlotId) -> Option<&Format> {
        self.slots[id].format.as_ref().or_else(|| {
            let is_like = |member: &&SlotId| self.stored(**member) == self.stored(id);
            self.members(id).iter().filter(is_like).find_map(|member| self.slots[*member].format.as_ref())
        })
    }

    /// What its values stand for. A text may hold a number or a date, and a number may be a time.
    pub fn content(&self, id: SlotId) -> Type {
        let stored = self.stored(id);
        let slot = &self.slots[id];
        let mut own = slot.holds;
        own.add_all(&slot.needs);
        let mut shared = Votes::default();
        for member in self.members(id).iter().filter(|member| **member != id) {
            shared.add_all(&self.slots[*member].holds);
            shared.add(&[self.stored(*member)], 1);
        }
        let only_scalars = |votes: Votes| votes.without(Type::Text).without(Type::Json);
        // A literal such as '5' or '2024-01-31' is a vote for several types, text among them, and so shows little.
        let is_converted = Votes::winner([&only_scalars(slot.holds)]).is_some() || own.of(Type::Boolean) > 0;
        let own = if is_converted { only_scalars(own) } else { Votes::default() };
        let held = Votes::winner([&own, &only_scalars(shared)]);
        match (stored, held) {
            (Type::Integer, Some(time)) if TIMES.contains(&time) && own.of(time) > 0 => time,
            (Type::Integer, _) if slot.holds.of(Type::Timestamp) > 0 => Type::Timestamp,
            // A date can be cast to a timestamp in any warehouse, but not always the other way.
            (Type::Text | Type::Json, Some(Type::Timestamp)) if own.of(Type::Date) > 0 => Type::Date,
            (Type::Text | Type::Json, Some(held)) => held,
            (Type::Text | Type::Json, None) if slot.holds.of(Type::Json) > 0 => Type::Json,
            (Type::Json, None) if slot.compared.is_empty() => Type::Json,
            (Type::Text, None) if self.group(id).all(Slot::has_no_values) => {
                Type::of_name(&self.slots[self.members(id)[0]].name).unwrap_or(Type::Text)
            }
            (Type::Json, None) => Type::Text,
            _ => stored,
        }
    }
}

impl Slot {
    fn has_no_values(&self) -> bool {
        let has_parts = self.piece.is_some() || self.matched.is_some() || self.example.is_some();
        self.accepted.is_empty() && self.listed.is_empty() && self.compared.is_empty() && !has_parts
    }
}
