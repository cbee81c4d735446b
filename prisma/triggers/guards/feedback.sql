CALL allow_change('feedback', '{state}', $$OLD.state <> 'expired'$$);
CALL allow_change('feedback', '{rationale, conversation_id, erased_at}', 'is_erasing() AND OLD.erased_at IS NULL');
CALL guard_table('feedback');
