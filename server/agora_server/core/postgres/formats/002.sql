CREATE FUNCTION count_key() RETURNS TRIGGER LANGUAGE plpgsql AS $$ BEGIN
    NEW.key_number = NEW.key_number + 1;
    RETURN NEW;
END $$;
CREATE TRIGGER key_replaced BEFORE UPDATE OF key_hash ON seats
    FOR EACH ROW EXECUTE FUNCTION count_key();
