CALL allow_change('experiments', '{cancellation}', 'OLD.cancellation IS NULL');
CALL guard_table('experiments');
