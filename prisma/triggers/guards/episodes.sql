CALL allow_change('episodes', '{rationale, input, output, vector}', 'is_erasing()');
CALL guard_table('episodes');
