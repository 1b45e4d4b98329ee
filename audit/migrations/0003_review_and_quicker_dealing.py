from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0002_append_only"),
    ]

    operations = [
        migrations.AddField(
            model_name="shift",
            name="unreviewed",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
    ]
