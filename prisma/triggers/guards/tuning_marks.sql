CALL guard_table('tuning_marks');
