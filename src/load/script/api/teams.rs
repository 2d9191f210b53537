//! Teams.

use super::Native;
use crate::model::defs::{Effect, Mask};

pub(super) const SEAT: &[Native] = &[
    (sig!(team: Text), "The id of its team, or `\"\"`.", |f, a| {
        Ok(f.table.team(a.seat(0)?).map_or("".into(), |team| f.defs().teams.name(team).into()))
    }),
    (sig!(team = id: Text), "Puts it in a team in everyone's sight, or with `\"\"` in none.", |f, a| {
        let (seat, id) = (a.seat(0)?, a.text(1)?);
        let team = if id.is_empty() { None } else { Some(f.defs().teams.need("team", id)?) };
        if team == f.table.team(seat) { Ok(().into()) } else { f.apply(Effect::Join { seat, team }) }
    }),
    (sig!(partners: Seats), "The other living seats of its team, starting with the next.", |f, a| {
        let seat = a.seat(0)?;
        let partners = Mask(f.table.side(seat).0 & f.table.alive.0).without(Mask::of(seat));
        Ok(f.table.among(seat, partners).into())
    }),
    (sig!(rivals: Seats), "The living seats that are not on its side, starting with the next.", |f, a| {
        let seat = a.seat(0)?;
        Ok(f.table.among(seat, f.table.alive.without(f.table.side(seat))).into())
    }),
];
