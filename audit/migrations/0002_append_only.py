from django.db import migrations


def guard(table: str) -> migrations.RunSQL:
    return migrations.RunSQL(
        f"""
        CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table}
            FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
        ALTER TABLE {table} ENABLE ALWAYS TRIGGER append_only;
        """
    )


class Migration(migrations.Migration):
    dependencies = [("audit", "0001_initial"), ("tables", "0002_append_only")]

    operations = [guard("audit_report"), guard("audit_segment")]
