CALL allow_change('backfills', '{cursor, decided, selected, sampled_at, error}', 'OLD.sampled_at IS NULL');
CALL allow_change('backfills', '{cancelled_at}', 'OLD.cancelled_at IS NULL');
CALL guard_table('backfills');
