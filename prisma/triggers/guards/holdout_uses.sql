CALL guard_table('holdout_uses');
