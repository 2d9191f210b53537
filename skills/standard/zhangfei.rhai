skill("paoxiao").adds("slash_limit", 1000);
