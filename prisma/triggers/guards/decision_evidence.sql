CALL allow_change('decision_evidence', '{content}', 'is_erasing() AND OLD.has_reasons');
CALL guard_table('decision_evidence');
