-- As for `standings`.
ALTER TABLE tasks SET (
    autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500, vacuum_index_cleanup = on
);
