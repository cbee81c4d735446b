CALL allow_change('evaluation_prompts', '{content}', 'is_erasing()');
CALL allow_delete('evaluation_prompts', 'is_erasing()');
CALL guard_table('evaluation_prompts');
