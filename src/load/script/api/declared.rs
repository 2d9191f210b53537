//! The properties and methods that a game's own TOML gives its scripts.

use indexmap::IndexMap;

use super::cards::{face_of, physical};
use super::{Args, Binding, On, game, skills};
use crate::engine::{Flow, Res, fault};
use crate::model::defs::{Defs, Effect, EventId, Holder, Id, Nature, Place, Scope, Seat, Slot, Type, Value};

pub(super) fn bindings(defs: &Defs) -> Vec<Binding> {
    let mut all = Vec::new();
    let described = |slot: &Slot| {
        if slot.text.en.is_empty() { slot.name.en.to_string() } else { slot.text.en.to_string() }
    };
    for (index, name, option) in defs.options.iter() {
        all.push(Binding::new(On::Options, name, &described(option), move |f, _| {
            Ok(f.defs().options[index].value.clone())
        }));
    }
    for (index, name, attribute) in defs.attributes.iter() {
        all.push(Binding::new(On::Card, name, &described(attribute), move |f, a| {
            face_of(f, a, f.defs().attributes[index].value.clone(), |face| {
                f.defs().kinds[face.kind].attributes[index].clone()
            })
        }));
    }
    for (zone, name, def) in
        defs.zones.iter().filter(|(_, name, _)| !["hero", "role"].contains(&name.as_str()))
    {
        let doc = format!("The zone {}.", def.name.en);
        all.push(match def.shared {
            true => {
                Binding::new(On::Table, name, &doc, move |f, _| Ok(f.read_pile(Place::shared(zone)).into()))
            }
            false => Binding::new(On::Seat, name, &doc, move |f, a| {
                Ok(f.read_pile(Place { zone, seat: a.seat(0)? }).into())
            }),
        });
    }
    for (var, name, def) in defs.vars.iter() {
        let on = match def.scope {
            Scope::Seat => On::Seat,
            Scope::Table => On::Table,
            Scope::Card => On::Card,
        };
        all.push(Binding::new(on, name, &described(&def.slot), move |f, a| f.read_var(holder(a)?, var)));
        all.push(Binding::new(on, &format!("{name} = value"), "", move |f, a| {
            let (holder, value) = (holder(a)?, a.get(1));
            // Rhai writes a property back after calling some of its methods.
            if f.read_var(holder, var)? == *value {
                Ok(Value::None)
            } else {
                f.set(holder, var, value.clone())
            }
        }));
    }
    fields(defs, &mut all);
    for (id, name, _) in defs.events.iter() {
        all.extend(callable(defs, id, name));
    }
    for (rule, name, params) in defs.card_rules.iter() {
        let doc = format!("Calls its `{name}` rule, and gives `()` if it has none.");
        all.push(Binding::new(On::Card, &format!("{name}({})", params.join(", ")), &doc, move |f, a| {
            let face = a.card(0)?.map(|card| f.read_card(card)).transpose()?;
            let handler =
                face.and_then(|face| f.program.logic.card_rules.get(rule)?[face.kind.index()].clone());
            handler.map_or(Ok(Value::None), |handler| f.call(&handler, &a.values[1..]))
        }));
        all.push(skills::card_rule(rule, name, params.iter().map(ToString::to_string).collect()));
    }
    all
}

fn holder(args: Args) -> Res<Holder> {
    Ok(match args.get(0) {
        Value::Seat(seat) => Holder::Seat(*seat),
        Value::Card(_) => physical(args)?.map_or(Holder::Seat(Seat::NOBODY), Holder::Card),
        _ => Holder::Table,
    })
}

/// One property for each name of a field, which knows its place in every kind of event.
fn fields(defs: &Defs, all: &mut Vec<Binding>) {
    let mut places: IndexMap<&str, Vec<(EventId, usize)>> = IndexMap::new();
    for (id, _, event) in defs.events.iter() {
        event.fields.iter().for_each(|(index, name, _)| places.entry(name).or_default().push((id, index)));
    }
    for (name, places) in places {
        let find = move |flow: &Flow, args: Args| {
            let event = args.event(0)?;
            let id = flow.frame(event)?.event;
            let found = places.iter().find(|place| place.0 == id);
            Ok::<_, crate::engine::Stop>((
                event,
                found.map_or_else(|| flow.field_index(event, &args.binding.name), |place| Ok(place.1))?,
            ))
        };
        let find_again = find.clone();
        all.push(Binding::new(On::Event, name, "", move |f, a| {
            find(f, a).and_then(|(event, field)| Ok(f.read_value(&f.frame(event)?.fields[field])))
        }));
        all.push(Binding::new(On::Event, &format!("{name} = value"), "", move |f, a| {
            let ((event, field), value) = (find_again(f, a)?, a.get(1));
            if f.read_value(&f.frame(event)?.fields[field]) == *value {
                Ok(Value::None)
            } else {
                f.apply(Effect::Amend { event, field, value: value.clone() })
            }
        }));
    }
}

/// A verb or query is a method of its first field if that is a seat, and a plain function if not.
/// A query of one seat alone is a property.
fn callable(defs: &Defs, id: EventId, name: &str) -> Option<Binding> {
    let event = &defs.events[id];
    let is_query = match event.nature {
        Nature::Event => return None,
        Nature::Verb { .. } => false,
        Nature::Query(_) => true,
    };
    let on = if event.fields.iter().next().is_some_and(|field| field.2.ty == Type::Seat) {
        On::Seat
    } else {
        On::Free
    };
    let names = event
        .fields
        .names()
        .take(event.fields.len() - usize::from(is_query))
        .skip(usize::from(on == On::Seat));
    let params: Vec<String> = names.map(|name| format!("{name}?")).take(8).collect();
    let signature = if is_query && on == On::Seat && params.is_empty() {
        name.to_owned()
    } else {
        format!("{name}({})", params.join(", "))
    };
    Some(Binding::new(on, &signature, &event.text.en, move |flow, args| {
        let fields = game::fields(&flow.defs().events[id], args.values)?;
        if flow.program.scripts.is_none() {
            return fault("this cannot be done while the rules are loading");
        }
        if is_query { flow.query(id, fields) } else { flow.apply(Effect::Perform { verb: id, fields }) }
    }))
}
