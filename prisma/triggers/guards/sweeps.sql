CALL allow_change('sweeps', '{sampled_at, error, topped_up}', 'OLD.sampled_at IS NULL');
CALL allow_change('sweeps', '{done_at}', 'NEW.done_at IS NOT NULL');
CALL guard_table('sweeps');
