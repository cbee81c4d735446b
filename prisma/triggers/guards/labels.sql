CALL allow_change('labels', '{rationale}', 'is_erasing()');
CALL allow_change('labels', '{decides, request_id}', 'NOT OLD.decides AND OLD.request_id IS NOT NULL AND NEW.request_id IS NOT NULL');
CALL guard_table('labels');
