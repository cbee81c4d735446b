CALL guard_table('memory_episodes');
