from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0007_failover_and_alerts"),
    ]

    operations = [
        migrations.CreateModel(
            name="Edge",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("rules", models.JSONField()),
                ("share", models.FloatField(null=True)),
                ("asked", models.DateTimeField(auto_now_add=True)),
            ],
        ),
    ]
