CALL guard_table('sampling_revisions');
