skill("paoxiao").adds("slash_limit", any_number);
