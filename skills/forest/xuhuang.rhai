skill("duanliang").converts("black & (basic | equipment)", "supply_shortage");

skill("duanliang").adds("reach", 1).when(|me, q| q.card == "supply_shortage");
