CALL guard_table('scorer_answers');
