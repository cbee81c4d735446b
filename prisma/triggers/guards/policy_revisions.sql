CALL guard_table('policy_revisions');
