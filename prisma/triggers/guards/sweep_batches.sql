CALL allow_change('sweep_batches', '{is_grouped}', 'NEW.is_grouped');
CALL guard_table('sweep_batches');
