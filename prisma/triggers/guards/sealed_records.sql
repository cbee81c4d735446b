CALL guard_table('sealed_records');
