CALL allow_change('sampling_decisions', '{decided_at, sampling_revision_id, evaluator_version_id}', 'OLD.decided_at IS NULL');
CALL allow_delete('sampling_decisions', 'OLD.decided_at IS NULL');
CALL guard_table('sampling_decisions');
