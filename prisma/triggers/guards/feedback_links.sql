CALL guard_table('feedback_links');
