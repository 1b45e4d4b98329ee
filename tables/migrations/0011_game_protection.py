import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0010_lone_working"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="camera",
            field=models.CharField(
                blank=True,
                db_default="",
                help_text="Its name in the video system. Rounds and findings show it.",
                max_length=40,
                verbose_name="Camera",
            ),
        ),
        migrations.AlterField(
            model_name="staff",
            name="roles",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(
                    choices=[
                        ("dealer", "Dealer"),
                        ("supervisor", "Supervisor"),
                        ("cashier", "Cashier"),
                        ("auditor", "Auditor"),
                        ("manager", "Manager"),
                        ("admin", "Admin"),
                        ("compliance", "Compliance officer"),
                        ("surveillance", "Surveillance"),
                    ],
                    max_length=12,
                ),
                default=list,
                size=None,
                verbose_name="Roles",
            ),
        ),
    ]
