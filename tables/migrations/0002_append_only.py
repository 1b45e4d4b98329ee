from django.db import migrations

# ENABLE ALWAYS keeps the trigger on under session_replication_role, which switches others off.
GUARD = """
    CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        RAISE EXCEPTION '% is append-only: % is refused', TG_TABLE_NAME, TG_OP
            USING ERRCODE = 'restrict_violation';
    END $$;

    CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON tables_event
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
    ALTER TABLE tables_event ENABLE ALWAYS TRIGGER append_only;
"""


class Migration(migrations.Migration):
    dependencies = [("tables", "0001_initial")]

    operations = [
        migrations.RunSQL([GUARD]),
        migrations.RunSQL("CREATE SEQUENCE tables_shift_id"),
    ]
