from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tables", "0014_setups_by_time")]

    operations = [
        migrations.RemoveField("table", name)
        for name in ("approve_stakes", "check_markers", "shift_takes_up_rules")
    ]
