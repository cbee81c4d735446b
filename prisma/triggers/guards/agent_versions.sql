CALL allow_change('agent_versions', '{manifest}', 'OLD.manifest IS NULL');
CALL guard_table('agent_versions');
