CALL guard_table('answering_models');
