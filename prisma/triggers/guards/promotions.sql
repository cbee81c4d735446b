CALL guard_table('promotions');
