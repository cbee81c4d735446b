CALL guard_table('sweep_batches');
