from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0007_game_protection"),
    ]

    operations = [
        migrations.AddField(
            model_name="result",
            name="cashed",
            field=models.BigIntegerField(db_default=0),
        ),
        migrations.AddField(
            model_name="result",
            name="terminal_variance",
            field=models.BigIntegerField(null=True),
        ),
    ]
