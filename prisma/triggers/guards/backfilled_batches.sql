CALL guard_table('backfilled_batches');
