//! The properties and methods that a game's own TOML gives its scripts.

use indexmap::IndexMap;

use super::cards::{face_of, physical};
use super::{Args, Binding, On, Param, ScriptType, Signature, Source, Style, game, skills};
use crate::engine::{Flow, Res, fault};
use crate::model::defs::{
    Defs, Effect, EventId, Holder, Id, Nature, Place, Scope, Seat, Slot, Value, Visibility,
};
use crate::model::diag::words;

fn property(name: &str, ty: ScriptType) -> Signature<'_> {
    Signature { style: Style::Property, name, params: &[], returns: ty, acts: false, is_fixed: false }
}

fn setter<'a>(name: &'a str, value: &'a Param) -> Signature<'a> {
    Signature {
        style: Style::Setter,
        name,
        params: std::slice::from_ref(value),
        returns: ScriptType::Nothing,
        acts: true,
        is_fixed: false,
    }
}

pub(super) fn bindings(defs: &Defs) -> Vec<Binding> {
    let mut all = Vec::new();
    let about = |slot: &Slot, lang| {
        if slot.text.en.is_empty() { &slot.name } else { &slot.text }.get(lang).to_owned()
    };
    for (index, name, option) in defs.options.iter() {
        all.push(
            Binding::new(On::Options, &property(name, (&option.ty).into()), "", move |f, _| {
                Ok(f.defs().options[index].value.clone())
            })
            .from(Source::Arguments)
            .described(|lang| about(option, lang)),
        );
    }
    for (index, name, attribute) in defs.attributes.iter() {
        all.push(
            Binding::new(On::Card, &property(name, (&attribute.ty).into()), "", move |f, a| {
                face_of(f, a, f.defs().attributes[index].value.clone(), |face| {
                    f.defs().kinds[face.kind].attributes[index].clone()
                })
            })
            .described(|lang| about(attribute, lang)),
        );
    }
    for (zone, name, def) in
        defs.zones.iter().filter(|(_, name, _)| !["hero", "role"].contains(&name.as_str()))
    {
        all.push(
            match def.shared {
                true => Binding::new(On::Table, &property(name, ScriptType::Zone), "", move |f, _| {
                    Ok(f.read_pile(Place::shared(zone)).into())
                }),
                false => Binding::new(On::Seat, &property(name, ScriptType::Zone), "", move |f, a| {
                    Ok(f.read_pile(Place { zone, seat: a.seat(0)? }).into())
                }),
            }
            .from(Source::Zone(zone))
            .described(|lang| words::doc_zone(def.name.get(lang)).say(lang)),
        );
    }
    for (_, name, zones) in defs.series.iter() {
        let (zones, on) = (zones.clone(), if defs.zones[zones[0]].shared { On::Table } else { On::Seat });
        let doc = words::doc_zones(name, zones.len());
        all.push(
            Binding::new(on, &property(name, ScriptType::Array), "", move |f, a| {
                f.charge_size(zones.len());
                let read = |&zone| f.read_pile(f.table.place(zone, a.get(0).seat())).into();
                Ok(zones.iter().map(read).collect::<Vec<Value>>().into())
            })
            .described(|lang| doc.say(lang)),
        );
    }
    for (var, name, def) in defs.vars.iter() {
        let on = match def.scope {
            Scope::Seat => On::Seat,
            Scope::Table => On::Table,
            Scope::Card => On::Card,
        };
        let value = Param::new("value", (&def.slot.ty).into());
        let source =
            if def.visible == Visibility::All { Source::Variable(def.index) } else { Source::Unknown };
        all.push(
            Binding::new(on, &property(name, value.ty.clone()), "", move |f, a| f.read_var(holder(a)?, var))
                .from(source)
                .described(|lang| about(&def.slot, lang)),
        );
        all.push(
            Binding::new(on, &setter(name, &value), "", move |f, a| {
                f.assign(holder(a)?, var, a.get(1)).map(Value::from)
            })
            .from(Source::Setter(var)),
        );
    }
    fields(defs, &mut all);
    for (id, name, _) in defs.events.iter() {
        all.extend(callable(defs, id, name));
    }
    for (rule, name, params) in defs.card_rules.iter() {
        let typed: Vec<Param> =
            params.iter().map(|param| Param::new(param, ScriptType::suggested_by(param))).collect();
        let signature = Signature {
            style: Style::Call,
            name,
            params: &typed,
            returns: ScriptType::Any,
            acts: false,
            is_fixed: false,
        };
        all.push(
            Binding::new(On::Card, &signature, "", move |f, a| {
                let face = a.card(0)?.map(|card| f.read_card(card)).transpose()?;
                let program = f.program.clone();
                match face.and_then(|face| program.logic.card_rules.get(rule)?[face.kind.index()].as_ref()) {
                    Some(handler) => a.with_copies(1, |args| f.call_under(&program, handler, args)),
                    None => Ok(Value::None),
                }
            })
            .described(|lang| words::doc_card_rule(name).say(lang)),
        );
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
        let mut types =
            places.iter().map(|&(event, field)| ScriptType::from(&defs.events[event].fields[field].ty));
        let ty = types.next().filter(|first| types.all(|other| other == *first));
        let value = Param::new("value", ty.unwrap_or(ScriptType::Any));
        let mut dense = [None; 256];
        for &(event, field) in &places {
            if let Some(place) = dense.get_mut(event.index()) {
                *place = field.try_into().ok();
            }
        }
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
        all.push(
            Binding::new(On::Event, &property(name, value.ty.clone()), "", move |f, a| {
                find(f, a).and_then(|(event, field)| Ok(f.read_of(event, &f.frame(event)?.fields[field])))
            })
            .from(Source::Field(dense.into())),
        );
        all.push(Binding::new(On::Event, &setter(name, &value), "", move |f, a| {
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
    let on = if event.starts_with_a_seat() { On::Seat } else { On::Free };
    let given = event
        .fields
        .iter()
        .take(event.fields.len() - usize::from(is_query))
        .skip(usize::from(on == On::Seat));
    let params: Vec<Param> = given
        .take(8)
        .map(|(_, name, slot)| Param { optional: true, ..Param::new(name, (&slot.ty).into()) })
        .collect();
    let returns =
        event.fields.get("value").filter(|_| is_query).map_or(ScriptType::Any, |value| (&value.ty).into());
    let style = if is_query && on == On::Seat && params.is_empty() { Style::Property } else { Style::Call };
    let signature = Signature { style, name, params: &params, returns, acts: !is_query, is_fixed: false };
    Some(
        Binding::new(on, &signature, "", move |flow, args| {
            if flow.program.scripts.is_none() {
                return fault(words::not_while_loading());
            }
            if is_query && flow.is_plain_query(id, args.values) {
                return flow.plain_query(id, args.values);
            }
            let fields = game::fields(&flow.defs().events[id], args.values)?;
            if is_query { flow.query(id, fields) } else { flow.apply(Effect::Perform { verb: id, fields }) }
        })
        .described(|lang| event.text.get(lang).to_owned()),
    )
}
