-- Two CRC-32s: of the cells, and of the addresses. NULL in rows that format 1 stored.
ALTER TABLE rows ADD COLUMN checksum INTEGER;
